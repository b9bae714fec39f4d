// <webmcp-form>: the life of a call, from an agent's fill to the answer.
//
// A field named `action`, `reset` or `elements` shadows that member of its form. So this element
// does the querying, and the form's own methods are called through their prototypes.

/** @import { Config, Failure, Submission } from "../types.d.ts" */

import { context, formsAreNative, hasOpenCall, onTool, responder } from "./webmcp.js";
import { Draft } from "./draft.js";
import { fieldsIn } from "./field.js";
import { failure, run } from "./run.js";
import { View } from "./view.js";

export class WebMCPForm extends HTMLElement {
  /** @type {Config} */
  config = JSON.parse(this.dataset.config ?? "");
  form = /** @type {HTMLFormElement} */ (this.querySelector("form"));
  fields = fieldsIn(this);
  draft = new Draft(this);
  /** Aborts when the element leaves the page. */
  presence = new AbortController();

  #view = new View(this);
  /** Counts calls, so that a late answer can tell that it is no longer wanted. */
  #turn = 0;
  /** @type {{ answer: Promise<unknown>, controller: AbortController } | undefined} */
  #work;
  /** @type {Failure | undefined} */
  #refusal;

  constructor() {
    super();
    const { draft, fields } = this;
    // The browser's own validation would reject the agent's call, where we want to answer it.
    Reflect.set(HTMLFormElement.prototype, "noValidate", true, this.form);
    this.addEventListener("submit", (event) => this.#onSubmit(event), true);
    this.addEventListener("click", (event) => this.#onClick(event));
    this.addEventListener("input", (event) => {
      const field = fields.find((field) => field.name === Object(event.target).name);
      field?.showError("");
      field?.showReading();
      if (field) draft.changed(field);
    });
    // A real reset would drop the agent's call unanswered, and choose a select's first option.
    this.addEventListener("reset", (event) => {
      event.preventDefault();
      if (this.#waiting) this.#refuse(failure(this.say("declined")));
      for (const field of fields) draft.discard(field);
    });
    this.addEventListener("focusout", (event) => {
      if (!this.contains(/** @type {Node} */ (event.relatedTarget))) draft.park();
    });
    // After a fill the focus is on the button, where a theme's "n" and "p" would leave the page.
    this.addEventListener("keydown", (event) => {
      if (event.key?.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    });
    for (const field of fields) {
      // A select without a blank option starts on its first, which nobody chose.
      if (Object(field.control).selectedIndex === 0 && !hasOpenCall(this)) draft.discard(field);
      field.showReading();
    }
    if (hasOpenCall(this)) this.activated();
  }

  async connectedCallback() {
    const { signal } = this.presence = new AbortController();
    if (context && !formsAreNative) (await import("./register.js")).registerForm(this, signal);
  }

  disconnectedCallback() {
    this.presence.abort();
  }

  get #waiting() {
    return this.dataset.state === "waiting";
  }

  get working() {
    return this.dataset.state === "working";
  }

  /** @type {Submission<unknown>["say"]} */
  say = (key, values = {}) =>
    this.config.strings[key].replace(/{(\w+)}/g, (all, name) => String(values[name] ?? all));

  /**
   * @param {boolean} [agentsOnly] Overlooks what is missing and only the person can give.
   * @returns {[string, string][]}
   */
  problems(agentsOnly) {
    return this.fields.filter((field) => !agentsOnly || !field.isLeftToPerson)
      .map((field) => /** @type {[string, string]} */ ([field.name, field.problem(this.say)]))
      .filter((problem) => problem[1]);
  }

  /** An agent has filled in the form. With autosubmit, the submit has been here already. */
  activated() {
    if (this.config.autosubmit || this.working) return;
    this.#begin();
    const problems = this.problems(true);
    if (problems[0]) return this.#refuse(failure(this.say("invalid"), problems));
    this.#view.state("waiting", this.say("confirm", { button: this.#view.button.textContent }));
  }

  /** The agent has withdrawn its call. */
  cancelled() {
    const { working, config } = this;
    if (!this.#waiting && !working) return;
    if (!working || config.autosubmit) this.draft.restore();
    this.#turn++;
    const unsure = working && !config.readOnly ? " " + this.say("advice") : "";
    if (working) this.#work?.controller.abort();
    this.#view.state("cancelled", this.say("cancelled") + unsure);
    this.#emit("cancelled", { by: "agent" });
    this.draft.park();
  }

  #begin() {
    this.#turn++;
    this.draft.filledByAgent();
    this.#view.state("");
    this.#view.bringIntoView(!this.config.autosubmit);
    this.#emit("activated");
  }

  /**
   * Only a submit can carry an answer. `#onSubmit` lets nobody else see this one.
   * @param {Failure} answer
   */
  #refuse(answer) {
    this.#refusal = answer;
    HTMLFormElement.prototype.requestSubmit.call(this.form);
    this.#refusal = undefined;
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const view = this.#view;
    const button = Element.prototype.closest.call(event.target, "button");
    if (button === view.cancel) {
      this.#refuse(failure(this.say("declined")));
      view.button.focus();
    } else if (button === view.button) {
      // Held back: the second half of a double click, and faults that the person can mend while
      // the agent goes on waiting.
      const fault = event.detail < 2 && view.problems(this.problems());
      if (fault) fault.control.focus();
      if (fault || event.detail > 1) event.preventDefault();
    }
  }

  /**
   * Runs before the author's listeners, which see valid and confirmed submits only.
   * @param {Event} event
   */
  #onSubmit(event) {
    const { autosubmit, navigates } = this.config;
    const respond = responder(event);
    const repeated = this.working && !(respond && autosubmit);
    const confirmed = this.#waiting && !this.#refusal;
    if (respond && !repeated && !confirmed && !this.#refusal) this.#begin();

    const problems = this.problems();
    const refusal = this.#refusal ?? (problems[0] && failure(this.say("invalid"), problems));
    if (repeated || refusal) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (repeated) return respond?.(Object(this.#work).answer);
      if (!respond && !this.#refusal) return this.#view.problems(problems);
      if (!confirmed) this.draft.restore();
      if (refusal.fields) {
        this.#view.answer(refusal, []);
        this.#emit("result", { agentInvoked: true, answer: refusal });
      } else {
        this.#view.state("cancelled", refusal.error);
        this.#emit("cancelled", { by: "person" });
      }
      return respond?.(this.draft.park().then(() => refusal));
    }

    this.#view.state("");
    // Added now, this listener comes after all of the author's.
    addEventListener("submit", (last) => {
      if (last !== event || event.defaultPrevented || (navigates && !respond)) return;
      event.preventDefault();
      const turn = ++this.#turn;
      const answer = this.#submit(!!respond, turn);
      // The browser would give a replaced call's answer to the call that replaced it.
      respond?.(
        answer.then((value) => turn < this.#turn ? new Promise(() => {}) : value),
      );
    }, { once: true });
  }

  /**
   * @param {boolean} agentInvoked
   * @param {number} turn
   */
  #submit(agentInvoked, turn) {
    const { config, draft, fields, form, say } = this;
    const unattended = agentInvoked && config.autosubmit;
    const controller = new AbortController();
    const held = fields.map((field) => field.read());
    const sent = fields.map((field) => /** @type {[string, string]} */ ([field.label, field.text]))
      .filter((pair) => pair[1]);
    const values = Object.fromEntries(
      fields.map((field) => [field.name, field.value]).filter((pair) => pair[1] !== undefined),
    );
    /** @type {Submission<unknown>} */
    const submission = {
      settings: config.settings,
      config,
      values,
      formData: new FormData(form),
      fields,
      form,
      agentInvoked,
      signal: controller.signal,
      say,
    };
    // The next call may come before this one is answered.
    if (unattended) fields.forEach((field) => field.write(field.initial));

    const answer = run(submission, controller).then(async (answer) => {
      if (turn === this.#turn) {
        const succeeded = this.#view.answer(answer, sent, submission.display);
        if (unattended) draft.restore();
        // A person's search stays, to be refined. So does anything typed since the submit.
        else if (succeeded && (agentInvoked || !config.readOnly)) {
          fields.forEach((field, index) => field.holds(held[index]) && draft.discard(field));
        }
      }
      this.#emit("result", { agentInvoked, values, answer });
      await draft.park();
      return answer;
    });
    this.#work = { answer, controller };
    this.#view.state("working", say("working"));
    this.#emit("submitted", { agentInvoked, values });
    return answer;
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  #emit(type, detail) {
    const init = { bubbles: true, detail: { name: this.config.name, ...detail } };
    EventTarget.prototype.dispatchEvent.call(this.form, new CustomEvent("webmcp:" + type, init));
  }
}

/** @param {string} name */
export const formNamed = (name) =>
  [...document.querySelectorAll("webmcp-form")].map((node) => /** @type {WebMCPForm} */ (node))
    .find((node) => node.config.name === name);

if (!customElements.get("webmcp-form")) {
  customElements.define("webmcp-form", WebMCPForm);
  // Both events also come for calls that the browser refused, or has replaced by a newer one.
  onTool("activated", (name) => {
    const element = formNamed(name);
    if (element && hasOpenCall(element)) element.activated();
  });
  onTool("cancel", (name) => {
    const element = formNamed(name);
    if (element && !hasOpenCall(element)) element.cancelled();
  });
}
