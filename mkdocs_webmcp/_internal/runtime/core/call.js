// The life of a form that a person and an agent share. docs/calls.md gives the rules.
//
// A `Call` owns all of a form's state. The page tells it what happens, and draws what it holds.

/** @import { Caller, Entries, Host, Job, Look, Note, Outcome, Problems, Request, State } from "../types.d.ts" */

import { failure, isFailure } from "./answer.js";
import { Display } from "./display.js";
import { Layers } from "./layers.js";
import { withStandIns } from "./secrets.js";
import { isList, isSame, typedValue, valuesOf } from "./values.js";

/**
 * What may happen in each state. `fill` is a call that the person has to confirm, and `serve` is
 * one with autosubmit.
 * @type {Record<State, string[]>}
 */
export const ALLOWED = {
  idle: ["fill", "serve", "submit"],
  offered: ["fill", "review", "submit", "drop"],
  waiting: ["fill", "submit", "drop"],
  edited: ["submit", "drop"],
  serving: ["submit"],
  reading: ["serve", "submit"],
  sending: ["serve"],
  kept: ["fill", "submit", "drop"],
  mending: ["submit", "drop"],
};

export class Call {
  /** @type {Request | undefined} The call that waits for a submit. */
  request;
  /** @type {Set<Job>} Calls with autosubmit may overlap each other, and the person's own submit. */
  jobs = new Set();
  /** @type {Job | undefined} */
  #latest;
  /** The person has changed a call, so no other call may replace it. */
  #isEdited = false;
  #host;
  /** Gets the news of an agent's call that the person is not to see. Nobody draws it. */
  #unseen;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.display = new Display(host.say);
    this.#unseen = new Display(host.say);
    this.layers = new Layers(host, (note) => this.display.note = note);
    // The defaults may rule one another out, which is no news to the reader.
    this.display.note = { text: "" };
  }

  /** @returns {State} */
  get state() {
    const stage = this.request?.stage;
    if (stage === "serving" || stage === "offered") return stage;
    const own = this.#personsJob;
    if (own) return this.#mayGiveWay(own) ? "reading" : "sending";
    const isInUse = this.#isEdited || this.#host.isPersonInForm;
    if (stage) return isInUse ? "edited" : "waiting";
    if (this.layers.call.size) return isInUse ? "mending" : "kept";
    return "idle";
  }

  get #personsJob() {
    return [...this.jobs].find((job) => job.by === "person");
  }

  /** A call that only reads takes no result from a person who is waiting for it or using it. */
  get #agentsDisplay() {
    const { config, isPersonInResult } = this.#host;
    const isInUse = isPersonInResult || this.#personsJob;
    const isPageTheResult = /section|table/.test(config.kind);
    return isPageTheResult || config.autosubmit && config.readOnly && isInUse
      ? this.#unseen
      : this.display;
  }

  /** @param {string} event */
  allows(event) {
    return ALLOWED[this.state].includes(event);
  }

  /** Whether an agent waits for an answer. */
  get hasAgent() {
    return !!this.request || [...this.jobs].some((job) => job.caller);
  }

  /**
   * The person has changed these fields.
   * @param {Entries} changes
   */
  change(changes) {
    const { display, layers } = this;
    const isWaiting = this.request?.stage === "waiting";
    this.#isEdited ||= isWaiting || [...changes.keys()].some((name) => layers.call.has(name));
    layers.change(changes, isWaiting);
    for (const field of this.#host.specs.filter(({ name }) => changes.has(name))) {
      display.markLength(field, changes.get(field.name));
    }
    this.#outdate();
  }

  /** @param {Note} note */
  note(note) {
    this.display.note = note;
    this.#host.draw();
  }

  /**
   * An agent calls. With autosubmit, `submit` must follow if the call is taken. Otherwise, if the
   * person is in the form, the values wait out of sight until `review`.
   * @param {Entries} given
   * @param {Caller} caller
   * @returns {boolean} Whether the call is taken. If not, it has its answer.
   */
  fill(given, caller) {
    const host = this.#host;
    const { isPersonInForm } = host;
    const { layers } = this;
    const { autosubmit } = host.config;
    if (!this.allows(autosubmit ? "serve" : "fill")) {
      host.draw();
      caller(failure("The form is busy with an earlier request. Call again when that has ended."));
      return false;
    }
    // Only a form that sends has the text `unsent`.
    const unsent = host.say("unsent") && " Nothing was sent.";
    if (this.request) this.#drop(failure(`A newer call replaced this one.${unsent}`));

    const stage = autosubmit ? "serving" : isPersonInForm ? "offered" : "waiting";
    const kept = layers.call;
    // The page's own scripts may find fault with the values, and can only see them in the fields.
    if (stage !== "offered") layers.call = autosubmit ? layers.overDefaults(given) : given;
    host.draw();
    host.emit("activated");
    const ofScripts = stage === "offered" ? [] : host.controlProblems(true);
    const problems = this.problemsIn(given, !autosubmit, ofScripts);
    if (problems[0]) {
      const answer = failure(host.say("invalid"), problems);
      layers.call = kept;
      this.#agentsDisplay.tell("error", host.say("agent_failed"));
      host.draw();
      host.emit("result", { agentInvoked: true, answer });
      caller(answer);
      return false;
    }
    this.request = { caller, given, stage };
    if (!autosubmit) this.#present(this.request);
    return true;
  }

  /** The person asks to see the values of a call that was offered. */
  review() {
    if (this.request?.stage !== "offered") return;
    this.request.stage = "waiting";
    this.#present(this.request);
  }

  /**
   * What is wrong with an agent's values. The draft has no part in it, and so cannot leak.
   * @param {Entries} given
   * @param {boolean} willBeConfirmed
   * @param {Problems} ofScripts
   */
  problemsIn(given, willBeConfirmed, ofScripts = []) {
    const ofRules = this.#host.rules.problems(this.layers.overDefaults(given), given);
    return [...new Map([...ofRules, ...ofScripts])]
      .filter(([name]) => !(willBeConfirmed && this.#isLeftToPerson(name, given)));
  }

  /**
   * Marks what is wrong with the values that the person is about to send.
   * @returns {boolean} Whether nothing is.
   */
  check() {
    this.display.faults = this.#personsProblems();
    this.#host.draw();
    return !this.display.faults.size;
  }

  /** The person is about to send their own entry, without having looked at the offered call. */
  passOver() {
    const did = this.#host.say("unsent") ? "sent" : "used";
    const told = `The person ${did} their own entry instead. None of your values were ${did}.`;
    this.#drop(failure(told));
    this.display.tell("");
    this.#host.draw();
    this.#host.emit("cancelled", { by: "person" });
  }

  /**
   * The person submits or confirms, or a call with autosubmit goes on. The values are valid.
   * @param {Promise<unknown>} [ownAnswer] If the page's author has taken over.
   */
  submit(ownAnswer) {
    const { request } = this;
    const isServed = request?.stage === "serving";
    this.request = undefined;
    const display = isServed ? this.#agentsDisplay : this.display;
    display.replace("working", this.#host.say("working"));
    this.#start(isServed ? "agent" : "person", display, request, ownAnswer);
    // Nobody has to check these values, so the person gets the form back at once.
    if (isServed) this.layers.call = new Map();
    this.#host.draw();
  }

  /** A live form works out its result for what the fields hold now. */
  refresh() {
    const problems = this.#personsProblems();
    this.#stopLatest();
    this.#latest = undefined;
    if (problems.size) this.display.explain(problems, this.#host.specs, this.layers.sent);
    else {
      this.display.isStale = true;
      this.#start("live", this.display);
    }
    this.#host.draw();
  }

  /**
   * A live form's run takes so long that the old result must go.
   * @param {Job} job
   */
  admitDelay(job) {
    if (!this.jobs.has(job)) return;
    this.display.putInstead(this.#host.say("working"));
    this.#host.draw();
  }

  /** The person turns a call down, or gives up what a failed one left. */
  cancel() {
    const host = this.#host;
    const { request } = this;
    if (!this.allows("drop")) return;
    this.#drop(failure(host.say("declined")));
    this.#tellOfEnd(request, request ? "cancelled" : "", request && host.say("you_cancelled"));
    host.draw();
    if (request) host.emit("cancelled", { by: "person" });
  }

  /** A script or a reset button empties the form. In a call, that spares the draft underneath. */
  reset() {
    const { layers } = this;
    const isInCall = this.request || layers.call.size ||
      [...this.jobs].some((job) => job.hasAgentsValues);
    if (!isInCall) layers.draft.clear();
    this.cancel();
    if (!this.request) layers.showCall();
    this.display.faults.clear();
    this.#outdate();
  }

  /** @param {Caller} caller */
  withdraw(caller) {
    const host = this.#host;
    const answer = failure(host.say("cancelled"));
    const job = [...this.jobs].find((job) => job.caller === caller);
    const { request } = this;
    if (job) {
      job.controller.abort();
      this.#settle(job);
      caller(answer);
    } else if (caller === request?.caller && this.allows("drop")) this.#drop(answer);
    else return;
    const advice = job && !host.config.readOnly ? ` ${host.say("advice")}` : "";
    this.#tellOfEnd(request, "cancelled", answer.error + advice, job?.display);
    if (!job && request?.stage === "waiting") host.guardDraft();
    host.draw();
    host.emit("cancelled", { by: "agent" });
  }

  /** @param {Request} request */
  #present({ stage, given }) {
    const { say } = this.#host;
    this.#isEdited = false;
    this.layers.showCall(stage === "offered" ? undefined : given);
    // The person's own result and their fields' marks stay true for as long as the form is theirs.
    if (stage === "offered") this.display.tell("waiting", say("offered"));
    else this.display.replace("waiting", say("confirm"));
    this.#host.draw();
  }

  /**
   * A call that was only offered has changed nothing, so the person's own result stays.
   * @param {Request | undefined} request
   * @param {Look} look
   * @param {string} [notice]
   */
  #tellOfEnd(request, look, notice, display = this.display) {
    if (request?.stage === "offered") display.tell(look, notice);
    else display.replace(look, notice);
  }

  #personsProblems() {
    const host = this.#host;
    return new Map([...host.rules.problems(this.layers.entries), ...host.controlProblems(false)]);
  }

  /** The fields have changed, so what was built from them is no longer true. */
  #outdate() {
    const { config } = this.#host;
    if (config.features?.live) return this.refresh();
    this.display.outdate(config.readOnly);
    this.#host.draw();
  }

  /** @param {Job} job A newer run may replace one that only reads, and that no agent waits for. */
  #mayGiveWay(job) {
    return !job.caller && this.#host.config.readOnly;
  }

  #stopLatest() {
    const job = this.#latest;
    if (job && this.#mayGiveWay(job) && this.jobs.delete(job)) job.controller.abort();
  }

  /**
   * @param {Job["by"]} by
   * @param {Display} display
   * @param {Request} [request]
   * @param {Promise<unknown>} [ownAnswer]
   */
  #start(by, display, request, ownAnswer) {
    const { entries, sent, call } = this.layers;
    /** @type {Job} */
    const job = {
      by,
      display,
      caller: request?.caller,
      entries,
      sent,
      told: request ? withStandIns(this.#host.specs, sent, request.given) : sent,
      ownAnswer,
      hasAgentsValues: !!(request || call.size),
      edited: request ? this.#edits(request.given, sent) : {},
      controller: new AbortController(),
    };
    // A call that the person will not see leaves their own run alone.
    if (display === this.display) {
      this.#stopLatest();
      this.#latest = job;
    }
    this.jobs.add(job);
    this.#host.send(job).then((outcome) => this.#finish(job, outcome));
  }

  /**
   * @param {Job} job
   * @param {Outcome} outcome
   */
  #finish(job, outcome) {
    const host = this.#host;
    const { layers } = this;
    const { caller, display, edited, sent } = job;
    const { readOnly } = host.config;
    if (!this.jobs.has(job)) return;
    const told = outcome.forAgent ?? outcome.answer;
    const answer = outcome.verbatim || !Object.keys(edited)[0]
      ? told
      : { .../** @type {object} */ (told), edited };
    const failed = isFailure(answer);
    // A person's own search stays, to be refined.
    if (!failed && job.by === "person" && (caller || !readOnly)) {
      layers.clearSent(sent, job.hasAgentsValues);
    }
    this.#settle(job, failed);

    const hasChanged = !job.hasAgentsValues &&
      [...layers.entries].some(([name, entry]) => !isSame(entry, job.entries.get(name)));
    const isShown = !job.ownAnswer && !(readOnly && (job !== this.#latest || hasChanged));
    if (isShown) display.show(outcome, job);
    else if (!this.jobs.size && display.look === "working") display.replace("");
    host.draw();
    if (isShown && job.by === "person") host.scrollToOutcome();
    const values = valuesOf(host.specs, job.told);
    if (!job.ownAnswer) host.emit("result", { agentInvoked: !!caller, values, answer });
    caller?.(answer);
  }

  /**
   * Of a call's values, those stay that have to be sent again, or that the person has typed in
   * since the submit.
   * @param {Job} job
   * @param {boolean} [failed]
   */
  #settle(job, failed) {
    const { layers } = this;
    const typedSince = [...layers.call].filter(([name, now]) =>
      !isSame(now, job.entries.get(name))
    );
    if (!failed && job.by === "person") layers.showCall(new Map(typedSince));
    this.jobs.delete(job);
    this.#isEdited = !!typedSince[0];
  }

  /** @param {unknown} answer For the agent that waits, if there is one. */
  #drop(answer) {
    const { request } = this;
    this.request = undefined;
    this.layers.showCall();
    request?.caller(answer);
  }

  /**
   * An agent cannot give a file, a password or a consent, and need not repeat the draft. The
   * person answers for those when they confirm.
   * @param {string} name
   * @param {Entries} given
   */
  #isLeftToPerson(name, given) {
    const field = this.#host.specs.find((field) => field.name === name);
    if (!field || given.get(name)?.[0]) return false;
    const isPersonal = /file|password|checkbox/.test(field.type) && !isList(field);
    return isPersonal || !given.has(name) && !!this.layers.draft.get(name)?.[0];
  }

  /**
   * What is sent in place of, or besides, the values that the agent asked for.
   * @param {Entries} given
   * @param {Entries} sent
   */
  #edits(given, sent) {
    const { specs, rules } = this.#host;
    const asked = rules.sent(this.layers.overDefaults(given));
    return Object.fromEntries(
      specs.filter(({ name }) => !isSame(sent.get(name), asked.get(name))).map((field) => [
        field.name,
        /password|file/.test(field.type) ||
        (typedValue(field, sent.get(field.name)) ?? (isList(field) ? [] : "")),
      ]),
    );
  }
}
