// The life of a form that a person and an agent share. docs/calls.md gives the rules.
//
// What the form shows is three layers: the defaults, the person's draft over them, and the values
// of a call on top. No value ever moves from one layer to another, so none can leak.

/** @import { Entries, Entry, Outcome } from "../types.d.ts" */
/** @import { Caller, Host, Job, State } from "./call.d.ts" */

import { failure, isFailure } from "./answer.js";
import { isSame } from "./entries.js";
import { withRangeNote } from "./range-note.js";
import { defaultsOf, isList, typedValue } from "./values.js";

/**
 * What may happen in each state, and where it leads. `fill` is a call that the person has to
 * confirm, and `serve` one with autosubmit.
 * @type {Record<State, Record<string, State | undefined>>}
 */
export const TRANSITIONS = {
  idle: { fill: "waiting", serve: "serving", submit: "sending" },
  waiting: { fill: "waiting", edit: "edited", submit: "sending", drop: "idle" },
  edited: { submit: "sending", drop: "idle" },
  serving: { submit: "sending" },
  sending: { serve: "serving", end: "idle", keep: "kept" },
  kept: { fill: "waiting", edit: "mending", submit: "sending", drop: "idle" },
  mending: { submit: "sending", drop: "idle" },
};

export class Call {
  /** @type {State} */
  state = "idle";
  /** @type {Entries} What the person has typed outside any call. */
  draft = new Map();
  /** @type {Entries} The agent's values, with the person's edits to them. */
  values = new Map();
  /** @type {Caller | undefined} The agent that waits for a submit. */
  caller;
  /** @type {Set<Job>} More than one only if calls with autosubmit overlap. */
  jobs = new Set();
  /** @type {Entries} What the waiting agent passed. */
  #given = new Map();
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** What the fields hold. */
  get entries() {
    return this.#overDefaults(this.draft, this.values);
  }

  /** @param {string} event */
  allows(event) {
    return TRANSITIONS[this.state][event];
  }

  /**
   * The person has changed a field.
   * @param {string} name
   * @param {Entry} entry
   */
  change(name, entry) {
    const belongsToCall = this.values.has(name);
    (belongsToCall ? this.values : this.draft).set(name, entry);
    if (belongsToCall || this.caller) this.#move("edit");
  }

  /** Choices that have become unavailable stay moved: in a call, for as long as that lasts. */
  keepMoves() {
    const { entries } = this;
    const layer = this.values.size ? this.values : this.draft;
    for (const [name, entry] of this.#host.rules.shown(entries)) {
      if (!isSame(entry, entries.get(name))) layer.set(name, entry);
    }
  }

  /**
   * An agent calls. With autosubmit, `submit` must follow if the call is taken.
   * @param {Entries} given
   * @param {Caller} caller
   * @returns {boolean} Whether the call is taken. If not, it has its answer.
   */
  fill(given, caller) {
    const host = this.#host;
    const { autosubmit } = host.config;
    const event = autosubmit ? "serve" : "fill";
    if (!this.allows(event)) {
      host.draw();
      caller(failure("The form is busy with an earlier request. Call again when that has ended."));
      return false;
    }
    if (this.caller) this.#drop(failure("A newer call replaced this one. Nothing was sent."));

    const before = this.values;
    this.values = autosubmit ? this.#overDefaults(given) : new Map(given);
    host.draw();
    host.emit("activated");
    const problems = this.problemsIn(given, !autosubmit);
    if (problems[0]) {
      const answer = failure(host.say("invalid"), problems);
      this.values = before;
      host.draw();
      host.tell("refused");
      host.emit("result", { agentInvoked: true, answer });
      caller(answer);
      return false;
    }
    this.caller = caller;
    this.#given = given;
    this.#move(event);
    host.draw();
    if (!autosubmit) host.tell("waiting");
    return true;
  }

  /**
   * What is wrong with an agent's values. The draft has no part in it, and so cannot leak.
   * @param {Entries} given
   * @param {boolean} willBeConfirmed
   */
  problemsIn(given, willBeConfirmed) {
    return this.#host.problems(this.#overDefaults(given), given)
      .filter(([name]) => !(willBeConfirmed && this.#isLeftToPerson(name, given)));
  }

  /**
   * The person submits or confirms, or a call with autosubmit goes on. The values are valid.
   * @param {Promise<unknown>} [ownAnswer] If the page's author has taken over.
   */
  submit(ownAnswer) {
    const host = this.#host;
    const { caller, entries } = this;
    const sent = host.rules.sent(entries);
    /** @type {Job} */
    const job = {
      caller,
      entries,
      sent,
      ownAnswer,
      given: caller ? this.#given : new Map(),
      isUnattended: this.state === "serving",
      hasAgentsValues: !!(caller || this.values.size),
      edited: caller ? this.#edits(sent) : {},
      controller: new AbortController(),
    };
    this.caller = undefined;
    this.jobs.add(job);
    this.#move("submit");
    host.send(job).then((outcome) => this.#finish(job, outcome));
    // Nobody has to check these values, so the person gets the form back at once.
    if (job.isUnattended) this.values = new Map();
    host.draw();
  }

  /** The person turns a call down, or gives up what a failed one left. */
  cancel() {
    const host = this.#host;
    const { caller } = this;
    if (!this.allows("drop")) return;
    this.#drop(failure(host.say("declined")));
    host.tell(caller ? "declined" : "dropped");
    if (caller) host.emit("cancelled", { by: "person" });
  }

  /** A script or a reset button empties the form. In a call, that spares the draft underneath. */
  reset() {
    const isInCall = this.caller || this.values.size ||
      [...this.jobs].some((job) => job.hasAgentsValues);
    if (!isInCall) this.draft.clear();
    this.cancel();
    if (!this.caller) this.values = new Map();
    this.#host.draw();
  }

  /** @param {Caller} caller */
  withdraw(caller) {
    const host = this.#host;
    const answer = failure(host.say("cancelled"));
    const job = [...this.jobs].find((job) => job.caller === caller);
    if (job) {
      job.controller.abort();
      this.#settle(job);
      caller(answer);
    } else if (caller === this.caller && this.allows("drop")) this.#drop(answer);
    else return;
    host.tell(job && !host.config.readOnly ? "interrupted" : "withdrawn");
    host.emit("cancelled", { by: "agent" });
  }

  /**
   * @param {Job} job
   * @param {Outcome} outcome
   */
  #finish(job, outcome) {
    const host = this.#host;
    const { caller, edited } = job;
    if (!this.jobs.has(job)) return;
    if (!outcome.verbatim) {
      const hasEdits = Object.keys(edited).length > 0;
      const answer = { .../** @type {object} */ (outcome.answer), ...hasEdits && { edited } };
      outcome.answer = withRangeNote(answer, host.specs, job.given, host.say);
    }
    const failed = isFailure(outcome.answer);
    // A person's own search stays, to be refined.
    if (!failed && !job.isUnattended && (caller || !host.config.readOnly)) this.#clearSent(job);
    this.#settle(job, failed);
    host.show(job, outcome);
    caller?.(outcome.answer);
  }

  /**
   * Clears the draft of what was sent, but for a field without which unsent text would be hidden.
   * @param {Job} job
   */
  #clearSent({ sent }) {
    const { draft } = this;
    const unsentOnView = () => {
      const active = this.#host.rules.sent(this.#overDefaults(draft));
      return [...draft].filter(([name, entry]) =>
        entry[0] && !isSame(entry, sent.get(name)) && isSame(entry, active.get(name))
      ).map(([name]) => name);
    };
    const before = unsentOnView();
    for (const [name, entry] of [...draft]) {
      if (!isSame(entry, sent.get(name))) continue;
      draft.delete(name);
      const after = before[0] ? unsentOnView() : [];
      if (before.some((unsent) => !after.includes(unsent))) draft.set(name, entry);
    }
  }

  /**
   * Of a call's values, those stay that have to be sent again, or that the person has typed in
   * since the submit.
   * @param {Job} job
   * @param {boolean} [failed]
   */
  #settle(job, failed) {
    const typedSince = [...this.values].filter(([name, now]) =>
      !isSame(now, job.entries.get(name))
    );
    if (!failed) this.values = new Map(typedSince);
    this.jobs.delete(job);
    if (!this.jobs.size) this.#move(this.values.size ? "keep" : "end");
    if (typedSince[0]) this.#move("edit");
    this.#host.draw();
  }

  /** @param {unknown} answer For the agent that waits, if there is one. */
  #drop(answer) {
    const { caller } = this;
    this.caller = undefined;
    this.values = new Map();
    this.#move("drop");
    this.#host.draw();
    caller?.(answer);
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
    return isPersonal || !given.has(name) && !!this.draft.get(name)?.[0];
  }

  /**
   * What is sent in place of, or besides, the values that the agent asked for.
   * @param {Entries} sent
   */
  #edits(sent) {
    const { specs, rules } = this.#host;
    const asked = rules.sent(this.#overDefaults(this.#given));
    return Object.fromEntries(
      specs.filter(({ name }) => !isSame(sent.get(name), asked.get(name))).map((field) => [
        field.name,
        /password|file/.test(field.type) ||
        (typedValue(field, sent.get(field.name)) ?? (isList(field) ? [] : "")),
      ]),
    );
  }

  /** @param {Entries[]} layers */
  #overDefaults(...layers) {
    return new Map([defaultsOf(this.#host.specs), ...layers].flatMap((layer) => [...layer]));
  }

  /** @param {string} event One that the table does not list leaves the state as it is. */
  #move(event) {
    this.state = this.allows(event) ?? this.state;
  }
}
