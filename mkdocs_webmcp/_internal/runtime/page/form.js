// <webmcp-form>: all that a page loads for a form that nobody has used yet. It keeps track of what
// the fields hold, and passes what happens to the form's controller. That loads when a person or an
// agent first comes near, and until then events wait here in their order.
//
// A field named `action`, `reset` or `elements` shadows that member of its form. So this element
// does the querying, and the form's own methods are called through their prototypes.

/** @import { Config, Entries, Entry, Failure } from "../types.d.ts" */
/** @import { Caller } from "../core/call.d.ts" */
/** @import { Controller } from "./controller.js" */
/** @import { ActiveFeatures } from "./features/start.js" */
/** @import { Field } from "./field.js" */

import { attempt } from "../core/attempt.js";
import { isSame } from "../core/entries.js";
import { speaker } from "../core/say.js";
import { fieldsIn } from "./field.js";
import { guardFocus } from "./focus.js";
import { packDraft, unpackDraft } from "./history.js";
import { load } from "./load.js";
import { NativeWay } from "./native.js";
import { formsAreNative, hasOpenCall, modelContext, warnIfTurnedOff } from "./webmcp.js";

/**
 * @typedef {{ run(controller: Controller): void, fail?(answer: Failure): true | void }} Task
 *   One without `fail` does not start the loading. If that fails, a task waits for the next
 *   attempt unless its `fail` gives it up by returning nothing.
 */

export class WebMCPForm extends HTMLElement {
  /** For `history.js`. */
  static formAssociated = true;

  /** @type {Config} */
  config = JSON.parse(this.dataset.config ?? "");
  say = speaker(this.config.strings);
  form = /** @type {HTMLFormElement} */ (this.querySelector("form"));
  button = this.find("[type=submit]");
  status = this.find(".webmcp-status");
  fields = fieldsIn(this);
  specs = this.fields.map((field) => field.spec);
  /** @type {ActiveFeatures | undefined} Conditions, `live` and `share`, once they have loaded. */
  features;
  /** @type {Controller | undefined} */
  controller;
  /** While true, input events are our own. */
  isWriting = false;
  /** While true, the submit event is our own. */
  isSubmitting = false;
  /** The fields come from the history, as after Back. */
  isRestored = false;
  /** Aborts when the element leaves the page. */
  presence = new AbortController();

  #native = formsAreNative ? new NativeWay(this) : undefined;
  /** @type {Task[]} */
  #tasks = [];
  #isLoading = false;
  /** @type {Promise<Failure | undefined> | undefined} */
  #featuresLoaded;
  #internals = this.attachInternals();
  /** @type {string | undefined} The draft from the history, until the page has loaded. */
  #restored;

  constructor() {
    super();
    const native = this.#native;
    // The browser's own validation would reject the agent's call, where we want to answer it.
    Reflect.set(HTMLFormElement.prototype, "noValidate", true, this.form);
    this.addEventListener("submit", (event) => (native ?? this).submitted(event), true);
    for (const type of ["input", "click"]) {
      this.addEventListener(type, () => this.isWriting || this.notice());
    }
    for (const type of ["focusin", "pointerdown"]) {
      this.addEventListener(type, () => this.#loadController());
    }
    // A real reset would drop an agent's call unanswered, and choose a select's first option.
    this.addEventListener("reset", (event) => {
      event.preventDefault();
      this.control({ run: (controller) => controller.reset(), fail() {} });
    });
    // The second half of a double click may come after a quick answer.
    this.button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
    // Otherwise a theme's shortcuts, such as "n" and "p", would leave the page.
    this.addEventListener("keydown", (event) => {
      if (event.key?.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    });

    if (hasOpenCall(this)) native?.takeUpOpenCall();
    for (const field of this.fields) {
      // A select without a blank option starts on its first, which nobody chose.
      if (Reflect.get(field.control, "selectedIndex") === 0 && !field.known[0]) field.write([]);
    }
    this.notice();
  }

  connectedCallback() {
    const { signal } = this.presence = new AbortController();
    if (this.config.features) this.#loadFeatures();
    // A browser restores a form, as after Back, once the page has loaded.
    addEventListener("pageshow", () => {
      if (this.#restored) unpackDraft(this.fields, this.#restored);
      this.#restored = undefined;
      this.notice();
    }, { signal });
    if (this.#native) return this.#native.listen(signal);
    let isRegistered = false;
    const register = async () => {
      if (isRegistered || !modelContext()) return;
      isRegistered = true;
      // A polyfill's own handling of forms loses the answer to a real click. Without this
      // attribute it lets go of the form, and of the tool's name.
      Element.prototype.removeAttribute.call(this.form, "tooldescription");
      isRegistered = !await this.load(
        import.meta.resolve("./register.js"),
        (registerForm) => registerForm(this, signal),
      );
    };
    register();
    // A polyfill may come at any time, and does not say so. We look before the person types.
    for (const type of ["load", "keydown", "pointerdown"]) {
      addEventListener(type, register, { signal, capture: true });
    }
  }

  /** @param {string} state */
  formStateRestoreCallback(state) {
    this.#restored = state;
    this.isRestored = true;
  }

  disconnectedCallback() {
    this.presence.abort();
  }

  /**
   * A stand-in if the form has no such part.
   * @param {string} selector
   */
  find(selector) {
    return /** @type {HTMLButtonElement} */ (
      this.querySelector(selector) ?? document.createElement("button")
    );
  }

  /** @param {Task} task */
  control(task) {
    if (this.controller) return task.run(this.controller);
    this.#tasks.push(task);
    if (task.fail) this.#loadController();
  }

  /** Passes on each change that the person, their browser or a script has made. */
  takeChanges() {
    let hasChanged = false;
    for (const field of this.fields) {
      const entry = field.read();
      const isNews = field.spec.type !== "hidden" && !isSame(entry, field.known);
      if (!isNews || this.#native?.undecided.has(field)) continue;
      hasChanged = true;
      field.known = entry;
      field.rememberCaret();
      this.#native?.unmark(field);
      this.control({ run: (controller) => controller.change(field, entry) });
    }
    if (hasChanged) this.features?.changed();
  }

  notice() {
    this.takeChanges();
    this.controller ? this.controller.draw() : this.show(new Map());
  }

  /**
   * Writes these entries into their fields.
   * @param {Entries} entries
   */
  show(entries) {
    this.isWriting = true;
    for (const field of this.fields) {
      const { control } = field;
      const entry = entries.get(field.name) ?? field.known;
      if (control.type !== "hidden" && !isSame(entry, field.known)) {
        field.write(field.known = entry);
        this.#native?.unmark(field);
        // Other scripts on the page may depend on the field.
        for (const type of ["input", "change"]) {
          control.dispatchEvent(new Event(type, { bubbles: true }));
        }
      }
      field.box?.querySelector(".webmcp-reading")?.replaceChildren(control.value);
    }
    this.isWriting = false;
    this.features?.shown();
    this.#native?.markFields();
    // Without a controller the fields hold the draft, unless a call waits for one.
    if (this.controller || !this.#tasks.some((task) => task.fail)) {
      const draft = this.controller?.call.draft ?? this.#known();
      this.#internals.setFormValue(null, packDraft(this.fields, draft));
    }
  }

  /**
   * An agent calls. A browser may have written its values into the fields already.
   * @param {Entries} given
   * @param {Caller} caller
   * @param {EventTarget | null} [focused] Where the person was before the call.
   */
  fill(given, caller, focused = document.activeElement) {
    /** @type {Entries} */
    const before = new Map();
    for (const field of this.fields.filter(({ name }) => given.has(name) && this.#native)) {
      before.set(field.name, field.known);
      field.known = field.read();
    }
    const { autosubmit } = this.config;
    const isBusy = !autosubmit && this.controller && !this.controller.call.allows("fill");
    const goesOnTyping = isBusy || guardFocus(this, focused);
    this.takeChanges();
    this.control({
      run: (controller) => controller.fill(given, caller, goesOnTyping),
      fail: (answer) => {
        caller(answer);
        // As after any failed send, values that need confirming stay, to be sent again.
        if (!autosubmit) return true;
        this.button.disabled = false;
      },
    });
    if (autosubmit && !this.controller) {
      // The person gets the form back. Their submit would pass for another call.
      this.show(before);
      this.button.disabled = true;
    }
    this.#native?.markFields();
  }

  /**
   * @param {Event} event
   * @param {() => void} hold Keeps the browser from acting on the submit.
   * @param {boolean} [comesWithCall] If so, `fill` repeats it.
   */
  submitted(event, hold = () => event.preventDefault(), comesWithCall) {
    this.notice();
    if (this.controller) return this.controller.submitted(event, hold);
    hold();
    event.stopImmediatePropagation();
    const seen = this.#known();
    // A call that was refused or withdrawn meanwhile leaves other values than the person saw.
    const run = () => {
      this.notice();
      if (this.fields.every(({ name, known }) => isSame(known, seen.get(name)))) {
        this.requestSubmit();
      }
    };
    if (!comesWithCall) this.control({ run, fail() {} });
  }

  requestSubmit() {
    this.isSubmitting = true;
    HTMLFormElement.prototype.requestSubmit.call(this.form);
    this.isSubmitting = false;
  }

  #known() {
    return new Map(this.fields.map(({ name, known }) => [name, known]));
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  emit(type, detail) {
    const init = { bubbles: true, detail: { name: this.config.name, ...detail } };
    EventTarget.prototype.dispatchEvent.call(this.form, new CustomEvent("webmcp:" + type, init));
  }

  async #loadFeatures() {
    const failure = await (this.#featuresLoaded ??= this.load(
      this.config.kind === "template"
        ? import.meta.resolve("./features/of-template.js")
        : import.meta.resolve("./features/of-any-form.js"),
      (start) => start(this),
    ));
    if (failure) this.#featuresLoaded = undefined;
    return failure;
  }

  async #loadController() {
    if (this.controller || this.#isLoading) return;
    this.#isLoading = true;
    // A call that skipped the conditions would get a wrong answer.
    let failure = this.config.features && await this.#loadFeatures();
    failure ??= await this.load(import.meta.resolve("./controller.js"), (create) => {
      const controller = this.controller = create(this);
      for (const task of this.#tasks.splice(0)) task.run(controller);
      this.notice();
    });
    this.#isLoading = false;
    if (!failure) return;
    // Backwards, so that the oldest values are the last to be put back.
    this.#tasks = this.#tasks.reverse().filter((task) => !task.fail || task.fail(failure))
      .reverse();
  }

  /**
   * @param {string} url
   * @param {(exported: CallableFunction) => void} use
   * @returns {Promise<Failure | undefined>} The person has been told of it.
   */
  async load(url, use) {
    const { say } = this;
    const clock = new AbortController();
    const { answer } = await attempt(
      async () => ({ answer: await load(url, { say, signal: clock.signal }) }),
      clock,
      say,
    );
    if (typeof answer === "function") return void use(answer);
    const error = say("not_loaded", { url });
    this.dataset.state = "error";
    this.status.textContent = error;
    return { status: "error", error };
  }
}

if (formsAreNative) warnIfTurnedOff();
if (!customElements.get("webmcp-form")) customElements.define("webmcp-form", WebMCPForm);
