// Stands between a form and its `Call`: tells the call what the person and the agents do, and runs
// the back end for it.
//
// A field named `action`, `reset` or `elements` shadows that member of its form. So the host
// element does the querying, and the form's own methods are called through their prototypes.

/** @import { Caller, Entries, Job, Problems, Values } from "../types.d.ts" */
/** @import { WebMCPForm } from "./form.js" */
/** @import { NativeWay } from "./native.js" */
/** @import { Parts } from "./types.d.ts" */

import { failure, speaker } from "../core/answer.js";
import { Call } from "../core/call.js";
import { readGiven, rulesFor } from "../core/rules.js";
import { isList, isSame, trimmed, valuesOf } from "../core/values.js";
import { fieldsIn } from "./field.js";
import { runBackend } from "./outcome.js";
import { callByScript, registerByScript } from "./scripted.js";
import { reveal } from "./tabs.js";
import { aimedAt, isBusy, isInTextBox, keepingPlace, TypingRun } from "./typing.js";
import { View } from "./view.js";
import { formsAreNative, markSubmit, onModelContext } from "./webmcp.js";

export class Controller {
  /** @type {NativeWay | undefined} Set while the browser itself offers the form to agents. */
  native;
  /** @type {(mayDetach?: boolean) => void} Registers the form by script from now on. */
  leaveNative = () => {};
  /** While true, the submit event is our own. */
  isSubmitting = false;
  /** The person has changed a field. */
  isUsed = false;
  /** Aborts when the element leaves the page. */
  presence = AbortSignal.abort();
  /**
   * Fires `changed` when the person may have changed the draft, `chosen` with what they chose, and
   * `drawn` after anything at all.
   */
  changes = new EventTarget();
  /** The form has lost the attribute that registers it natively, and so stays with the script. */
  #isScripted = false;
  /** The person has changed their draft since a call's values were last on view. */
  #isDraftLatest = false;
  /** The agent has withdrawn its values in the present run of typing. */
  #isWithdrawn = false;
  #picker;
  #NativeWay;

  /**
   * @param {WebMCPForm} host
   * @param {Parts} parts
   */
  constructor(host, parts) {
    const { backend, texts, picker } = parts;
    const { config } = host;
    this.host = host;
    this.config = config;
    this.backend = backend;
    this.#NativeWay = parts.native;
    this.form = /** @type {HTMLFormElement} */ (host.querySelector("form"));
    this.button = this.find("[type=submit]");
    const say = speaker({ ...texts, ...config.strings });
    /** @type {typeof say} */
    this.say = (key, values) => say(key, { button: this.button.textContent, ...values });
    this.fields = fieldsIn(host);
    this.specs = this.fields.map((field) => field.spec);
    this.rules = rulesFor(this.specs, config.features?.conditions ?? [], say);
    this.call = new Call(this);
    this.typing = new TypingRun(() => {
      this.#isWithdrawn = false;
      this.draw();
    });
    this.view = new View(this, parts);
    this.#picker = picker?.(this, parts);
    // The browser's own validation would reject the agent's call, where we want to answer it.
    Reflect.set(HTMLFormElement.prototype, "noValidate", true, this.form);
    // A click on a label or a help text then leaves the focus in the form.
    host.tabIndex = -1;
    this.#listen();
  }

  /** @param {AbortSignal} presence */
  connect(presence) {
    this.presence = presence;
    this.typing.listen(presence);
    // The browser may keep the page for Back, but no agent waits that long.
    addEventListener("pagehide", () => this.call.cancel(), { signal: presence });
    const look = onModelContext((signal) => {
      const whileNative = new AbortController();
      this.leaveNative = (mayDetach) => {
        whileNative.abort();
        this.native = undefined;
        this.#isScripted = true;
        registerByScript(this, signal, mayDetach);
      };
      if (this.#isScripted || !formsAreNative()) return this.leaveNative();
      // Detaching the form would drop the focus of someone who has started on it already.
      if (!this.#NativeWay) return this.leaveNative(!this.host.contains(document.activeElement));
      this.native = new this.#NativeWay(this, AbortSignal.any([signal, whileNative.signal]));
      this.native.start();
    }, presence);
    // A polyfill that comes while nobody acts would offer the form with the person's draft in it.
    const timer = setInterval(look, 1000);
    presence.addEventListener("abort", () => clearInterval(timer));
    this.notice();
    this.#picker?.connect(presence);
  }

  /**
   * The form itself puts the focus on its notice. That counts only while the person has a draft.
   * @returns {boolean}
   */
  get isPersonInForm() {
    const focused = document.activeElement;
    if (aimedAt === this.button) return true;
    return focused === this.view.status || focused === this.view.result
      ? this.#isDraftLatest && this.call.layers.hasUnsentDraft
      : this.host.contains(focused);
  }

  get isPersonInResult() {
    const part = document.activeElement?.closest(".webmcp-result,.webmcp-share");
    return !!part && this.host.contains(part) && isBusy();
  }

  /** Whether the fields hold the values of a call with autosubmit. */
  get isLent() {
    return this.config.autosubmit && this.call.layers.call.size > 0;
  }

  /**
   * Gives a stand-in if a theme's partial has no such part.
   * @param {string} selector
   */
  find(selector) {
    return /** @type {HTMLButtonElement} */ (
      this.host.querySelector(selector) ?? document.createElement("button")
    );
  }

  #listen() {
    const { host, button, call, view } = this;
    host.addEventListener("submit", (event) => (this.native ?? this).submitted(event), true);
    // A real reset would drop an agent's call unanswered, and choose a select's first option.
    host.addEventListener("reset", (event) => {
      event.preventDefault();
      this.notice();
      call.reset();
      this.changes.dispatchEvent(new Event("changed"));
    });
    for (const type of ["input", "click"]) {
      host.addEventListener(type, () => view.isWriting || this.notice());
    }
    host.addEventListener("formdata", (event) => {
      this.#tidy(/** @type {FormDataEvent} */ (event).formData);
    }, true);
    host.addEventListener("keydown", (event) => this.#pressed(event));
    host.addEventListener("click", (event) => {
      if (!button.contains(/** @type {Node} */ (event.target))) return;
      // The second half of a double click may come after a quick answer.
      if (event.detail > 1) event.preventDefault();
      // The view may have taken the button from its form, to keep other calls out.
      if (!event.defaultPrevented) button.removeAttribute("form");
    });
    // The native way has to know in advance whether to keep a second call out.
    for (const type of ["pointermove", "pointerout"]) {
      button.addEventListener(type, () => this.native && call.request && this.draw());
    }
    view.cancel.addEventListener("click", () => call.cancel());
  }

  /**
   * Even in a submit that is left to the browser, a field that does not apply sends nothing, and
   * text goes without stray spaces. A field that is lent to a call sends that call's value.
   * @param {FormData} data
   */
  #tidy(data) {
    for (const { field, isActive, entry } of this.rules.standings(this.call.layers.entries)) {
      const { name } = field;
      const counted = trimmed(field, entry);
      const held = this.isLent && field.type !== "file" ? data.getAll(name).filter(Boolean) : entry;
      if (!isActive) data.delete(name);
      else if (isSame(counted, held)) continue;
      else if (!isList(field)) data.set(name, counted[0] ?? "");
      else {
        data.delete(name);
        for (const value of counted) data.append(name, value);
      }
    }
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const { key, target } = event;
    const { button, call } = this;
    // Otherwise a theme's shortcuts, such as "n" and "p", would leave the page.
    if (key?.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    const isOnNotice = target === this.view.status && call.request?.stage === "waiting";
    if (key === "Tab" && isOnNotice && !event.shiftKey) {
      event.preventDefault();
      button.focus();
    }
    const isEnter = key === "Enter" && !event.isComposing &&
      target instanceof HTMLInputElement && !target.files;
    // On Enter the browser looks for a submit button that belongs to the form, and may find none.
    const isLive = this.config.features?.live;
    if (isEnter && (isLive || button.hasAttribute("form"))) {
      event.preventDefault();
      if (isLive) call.refresh();
      else button.click();
    }
  }

  /**
   * Passes on each change that the person, their browser or a script has made to the fields.
   * @param {boolean} [isChosen] False if the browser has put back an earlier state.
   */
  notice(isChosen) {
    if (!this.#takeChanges(isChosen)) this.draw();
  }

  /** @param {boolean} [isChosen] */
  #takeChanges(isChosen) {
    /** @type {Entries} */
    const changes = new Map();
    for (const field of this.fields) {
      const entry = field.read();
      const isNews = field.spec.type !== "hidden" && !isSame(entry, field.known);
      if (!isNews || this.native?.undecided.has(field)) continue;
      field.know(entry);
      field.rememberCaret();
      changes.set(field.name, entry);
    }
    if (changes.size) this.change(changes, isChosen);
    return !!changes.size;
  }

  /**
   * @param {Entries} changes
   * @param {boolean} isChosen Whether the person has made them here and now.
   */
  change(changes, isChosen = true) {
    this.isUsed = this.#isDraftLatest = true;
    this.call.change(changes);
    if (isChosen) this.changes.dispatchEvent(new CustomEvent("chosen", { detail: changes }));
    this.changes.dispatchEvent(new Event("changed"));
  }

  /**
   * An agent calls. Only a call that shows its values and waits may move the focus or the page.
   * @param {Entries} given
   * @param {Caller} caller
   */
  fill(given, caller) {
    const { call, host, view } = this;
    this.#takeChanges();
    if (!call.fill(given, caller)) return;
    // This does nothing if the browser's own submit is under way.
    if (this.config.autosubmit) return this.requestSubmit();
    this.typing.start();
    this.draw();
    if (call.state === "offered") return;
    const isElsewhere = isBusy() && !host.contains(document.activeElement);
    // To open the form's tab could shut the one that the person is in.
    if (!(isElsewhere && document.activeElement?.closest(".tabbed-set"))) {
      keepingPlace(() => reveal(host));
    }
    if (isElsewhere) return;
    view.status.focus();
    view.status.scrollIntoView({ block: "nearest" });
  }

  /**
   * For the inspector, where the browser has no WebMCP.
   * @param {Values} input
   */
  simulate(input) {
    return callByScript(this, input);
  }

  /**
   * For `verify`: why a call would be refused, without making it.
   * @param {Values} input
   */
  problemsOfCall(input) {
    const { given, problems } = readGiven(this.specs, input);
    return problems[0] ? problems : this.call.problemsIn(given, true);
  }

  /**
   * Runs before the author's listeners, which see valid and confirmed submits only.
   * @param {Event} event
   * @param {() => void} hold Keeps the browser from acting on the submit.
   */
  submitted(event, hold = () => event.preventDefault()) {
    const { call } = this;
    this.notice();
    if (!this.#mayGoOn()) {
      hold();
      return event.stopImmediatePropagation();
    }
    const { request } = call;
    /** @param {Promise<unknown>} [ownAnswer] */
    const take = (ownAnswer) => {
      if (call.request !== request) return;
      // The browser can be held back only while the event is still under way.
      if (event.eventPhase) hold();
      call.submit(ownAnswer);
    };
    markSubmit(event, request && ((answer) => take(Promise.resolve(answer))));
    // The agent needs an answer even if a listener of the author's stops the event and gives none.
    if (request) {
      const noAnswer = failure("The page took the submit, but gave no answer.");
      setTimeout(take, 0, Promise.resolve(noAnswer));
    }
    // Added now, this listener comes after all of the author's.
    addEventListener("submit", (last) => {
      const isOurs = request || !this.config.navigates;
      if (last === event && !event.defaultPrevented && isOurs) take();
    }, { once: true });
  }

  /** Whether a submit may go on. If not, this does what has to happen instead. */
  #mayGoOn() {
    const { call } = this;
    const { state } = call;
    if (state === "serving") return true;
    if (!call.allows("submit")) return false;
    const isWaiting = call.request?.stage === "waiting";
    if (this.typing.isOn && (isWaiting || this.#isWithdrawn)) {
      call.note({ text: this.say(isWaiting ? "typed_on" : "unsent") });
      return false;
    }
    if (!call.check()) {
      this.view.focusFault();
      return false;
    }
    if (state !== "offered") return true;
    // Chromium needs this submit to answer the agent, so the person's entry goes with a second one.
    call.passOver();
    setTimeout(() => call.request?.stage === "waiting" || this.requestSubmit(this.button));
    return false;
  }

  /** @param {HTMLButtonElement} [submitter] */
  requestSubmit(submitter) {
    this.isSubmitting = true;
    HTMLFormElement.prototype.requestSubmit.call(this.form, submitter?.form ? submitter : null);
    this.isSubmitting = false;
  }

  /**
   * @param {boolean} areAgents Whether the values are an agent's, which are never half written.
   * @returns {Problems}
   */
  controlProblems(areAgents) {
    const standings = this.rules.standings(this.call.layers.entries);
    return this.fields.flatMap(({ name, control }, index) => {
      const { badInput, customError } = control.validity;
      if (!standings[index].isActive) return [];
      if (customError) return [[name, control.validationMessage]];
      return badInput && !areAgents ? [[name, this.say("incomplete")]] : [];
    });
  }

  draw() {
    const showsCall = this.call.layers.call.size && !this.isLent;
    if (showsCall) this.#isDraftLatest = false;
    const isAgentsDoing = showsCall || this.call.hasAgent || this.host.hasAttribute("data-agent");
    if (isAgentsDoing) keepingPlace(() => this.view.draw());
    else this.view.draw();
    this.native?.keepUp();
    this.changes.dispatchEvent(new Event("drawn"));
  }

  /** @param {Job} job */
  run(job) {
    return runBackend(this, job);
  }

  /** @param {Job} job */
  async send(job) {
    const run = () => {
      const running = this.run(job);
      const detail = { agentInvoked: !!job.caller, values: valuesOf(this.specs, job.told) };
      if (!job.ownAnswer) this.emit("submitted", detail);
      return running;
    };
    const live = job.by === "live" && this.#picker?.live;
    const outcome = await (live ? live.schedule(job, run) : run());
    // A handler may have written to the fields.
    this.#takeChanges();
    return outcome;
  }

  guardDraft() {
    this.typing.start();
    this.#isWithdrawn = this.typing.isOn;
  }

  scrollToOutcome() {
    if (isInTextBox() && !this.host.contains(document.activeElement)) return;
    const { result, status } = this.view;
    for (const part of [result, status]) part.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  emit(type, detail) {
    const init = { bubbles: true, detail: { name: this.config.name, ...detail } };
    EventTarget.prototype.dispatchEvent.call(this.form, new CustomEvent("webmcp:" + type, init));
  }
}
