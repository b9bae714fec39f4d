// Stands between a form's element and its call: tells the call what the person does, and carries
// out what the call decides.

/** @import { Entries, Entry, Problems } from "../types.d.ts" */
/** @import { Caller, Job, News } from "../core/call.d.ts" */
/** @import { Field } from "./field.js" */
/** @import { WebMCPForm } from "./form.js" */
/** @import { Drawn } from "./types.d.ts" */

import { failure, isFailure } from "../core/answer.js";
import { Call } from "../core/call.js";
import { isSame } from "../core/entries.js";
import { rulesFor } from "../core/rules.js";
import { valuesOf } from "../core/values.js";
import { markAsAgents } from "./agent-submit.js";
import { maskUnfinished } from "./mask.js";
import { prepareBackend, runBackend } from "./run-backend.js";
import { View } from "./view.js";

export class Controller {
  #host;
  /** @type {Job | undefined} */
  #latest;
  /** @type {(() => void)[]} */
  #unmaskers = [];
  #hadCallOnView = false;

  /** @param {WebMCPForm} host */
  constructor(host) {
    this.#host = host;
    this.config = host.config;
    this.specs = host.specs;
    this.say = host.say;
    this.rules = rulesFor(host.specs, host.config.features?.conditions ?? [], host.say);
    this.call = new Call(this);
    this.view = new View(host, this.call);
    this.#listen();
    prepareBackend(host);
  }

  /** Whether the fields hold an agent's values for the person to look at. */
  get hasCallOnView() {
    return !this.config.autosubmit && this.call.values.size > 0;
  }

  #listen() {
    const { call, view } = this;
    const host = this.#host;
    const { button, status } = host;
    host.addEventListener("click", (event) => {
      const clicked = Element.prototype.closest.call(event.target, "button");
      if (clicked === view.cancel) call.cancel();
      // `View` may have taken the button from its form, to keep other calls out.
      if (clicked === button && !event.defaultPrevented) button.removeAttribute("form");
    });
    // The browser may keep the page for Back, but no agent waits that long.
    addEventListener("pagehide", () => call.cancel(), { signal: host.presence.signal });
    host.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (key === "Tab" && target === status && call.caller && !event.shiftKey) {
        event.preventDefault();
        button.focus();
      }
      const submits = key === "Enter" && !event.isComposing &&
        target instanceof HTMLInputElement && !target.files;
      // The browser looks for a submit button that belongs to the form.
      if (submits && button.hasAttribute("form")) {
        event.preventDefault();
        button.click();
      }
    });
  }

  /**
   * @param {Field} field
   * @param {Entry} entry
   */
  change(field, entry) {
    const { maxlength: max } = field.spec;
    const isTooLong = String(entry[0] ?? "").length > Number(max);
    this.view.markField(field, isTooLong ? this.say("max_length", { max }) : "");
    this.call.change(field.name, entry);
    // A live form replaces its result by itself.
    if (!this.config.features?.live) this.view.outdate();
  }

  reset() {
    this.#host.takeChanges();
    this.call.reset();
    this.view.markProblems([]);
    this.view.outdate();
    this.#host.features?.changed();
  }

  /**
   * @param {Entries} given
   * @param {Caller} caller
   * @param {boolean} goesOnTyping The person does, and so the page does not scroll.
   */
  fill(given, caller, goesOnTyping) {
    const isTaken = this.call.fill(given, caller);
    this.view.bringIntoView(goesOnTyping);
    // This does nothing if the browser's own submit is under way.
    if (isTaken && this.config.autosubmit) this.#host.requestSubmit();
  }

  /**
   * Runs before the author's listeners, which see valid and confirmed submits only.
   * @param {Event} event
   * @param {() => void} hold Keeps the browser from acting on the submit.
   */
  submitted(event, hold) {
    const { call } = this;
    const { caller } = call;
    const needsCheck = call.allows("submit") && call.state !== "serving";
    const faulty = needsCheck && this.view.markProblems(this.problems(call.entries));
    if (faulty || !call.allows("submit")) {
      hold();
      event.stopImmediatePropagation();
      if (faulty) faulty.control.focus();
      return;
    }

    /** @param {Promise<unknown>} [ownAnswer] */
    const take = (ownAnswer) => {
      if (call.caller !== caller) return;
      if (event.eventPhase) hold();
      call.submit(ownAnswer);
    };
    if (caller) {
      markAsAgents(event, (answer) => take(Promise.resolve(answer)));
      const noAnswer = failure("The page took the submit, but gave no answer.");
      setTimeout(take, 0, Promise.resolve(noAnswer));
    }
    // Added now, this listener comes after all of the author's.
    addEventListener("submit", (last) => {
      if (last === event && !event.defaultPrevented && (caller || !this.config.navigates)) take();
    }, { once: true });
  }

  /**
   * The rules' problems, and those that only a control knows of.
   * @param {Entries} entries
   * @param {Entries} [given]
   * @returns {Problems}
   */
  problems(entries, given) {
    const problems = new Map(this.rules.problems(entries, given));
    for (const { name, control, box } of this.#host.fields) {
      const { badInput, customError } = control.validity;
      if (box?.hasAttribute("hidden")) continue;
      if (badInput && !given) problems.set(name, this.say("incomplete"));
      if (customError) problems.set(name, control.validationMessage);
    }
    return [...problems];
  }

  draw() {
    this.#moveChoices();
    const shown = this.rules.shown(this.call.entries);
    const isServing = this.config.autosubmit && this.call.values.size;
    for (const unmask of this.#unmaskers.splice(0)) unmask();
    if (isServing) this.#unmaskers = maskUnfinished(this.#host.fields, shown);
    this.#host.show(shown);
    this.view.drawButtons();
  }

  /** In a call, and as it ends. At other times the features do it. */
  #moveChoices() {
    const { features } = this.#host;
    const hasEnded = this.#hadCallOnView && !this.hasCallOnView;
    this.#hadCallOnView = this.hasCallOnView;
    if (!features || !(this.hasCallOnView || hasEnded)) return;
    const moves = features.movesIn(this.call.entries);
    this.call.keepMoves();
    if (moves || hasEnded) features.note(moves);
  }

  /** @param {Job} job */
  async send(job) {
    this.#latest = job;
    this.view.notify("working", this.say("working"));
    const running = runBackend(this.#host, job);
    if (!job.ownAnswer) this.emit("submitted", this.#detailOf(job));
    const outcome = await running;
    this.#host.takeChanges();
    return outcome;
  }

  /**
   * @param {Job} job
   * @param {Drawn} drawn
   */
  show(job, drawn) {
    const { call, view } = this;
    const { answer } = drawn;
    if (job.ownAnswer) return view.notify("");
    const isOutdated = !job.hasAgentsValues &&
      [...call.entries].some(([name, entry]) => !isSame(entry, job.entries.get(name)));
    if (this.config.readOnly && (job !== this.#latest || isOutdated)) {
      if (!call.jobs.size && this.#host.dataset.state === "working") view.notify("");
    } else {
      if (!isFailure(answer)) view.showResult(drawn);
      else view.showFailure(answer, drawn.message ?? answer.error, job.isUnattended);
      view.scrollToOutcome(!job.isUnattended);
    }
    this.emit("result", { ...this.#detailOf(job), answer });
  }

  /** @param {News} news */
  tell(news) {
    this.view.tell(news);
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  emit(type, detail) {
    this.#host.emit(type, detail);
  }

  /** @param {Job} job */
  #detailOf(job) {
    return { agentInvoked: !!job.caller, values: valuesOf(this.specs, job.sent) };
  }
}

export default (/** @type {WebMCPForm} */ host) => new Controller(host);
