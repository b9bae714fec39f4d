// The way in for Chromium's own calls. Chromium writes into the fields and says nothing of it, takes
// an answer only through a submit event, and moves the focus. This turns that into a call
// with its values, its withdrawal, or a change by the person.

/** @import { Entries } from "../types.d.ts" */
/** @import { Caller } from "../core/call.d.ts" */
/** @import { Field } from "./field.js" */
/** @import { WebMCPForm } from "./form.js" */

import { isSame } from "../core/entries.js";
import { mark, marks, wasTyped, wasWritten } from "./marks.js";
import { hasOpenCall, onTool, responder } from "./webmcp.js";

/** @type {EventTarget | null} Unlike an event's `relatedTarget`, it may be inside a shadow root. */
let lastBlurred = null;
addEventListener("focusout", (event) => [lastBlurred] = event.composedPath(), true);

export class NativeWay {
  /** @type {Set<Field>} Changed in this task: by an agent if a call follows, else by the person. */
  undecided = new Set();
  #host;
  /** @type {{ caller: Caller, answer: Promise<unknown>, isAnswered?: true, isAttached?: true } | undefined} */
  #open;
  /** @type {Field | undefined} A reset would spoil what is half written here, such as `1.` */
  #midWord;
  /** @type {{ from: EventTarget | null, top: number } | undefined} In the task that focuses the button. */
  #jump;

  /** @param {WebMCPForm} host */
  constructor(host) {
    this.#host = host;
    host.button.addEventListener("focusin", ({ relatedTarget }) => {
      this.#jump = { from: relatedTarget && lastBlurred, top: scrollY };
      setTimeout(() => this.#jump = undefined);
    });
    for (const type of ["keydown", "input", "click", "focusout", "compositionend"]) {
      host.addEventListener(type, (event) => this.#touched(event), true);
    }
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const host = this.#host;
    const { name, autosubmit } = host.config;
    // Both events also come for calls that the browser refused, or has replaced by a newer one.
    onTool("activated", (tool) => tool === name && !autosubmit && this.#activated(), signal);
    onTool("cancel", (tool) => {
      const open = this.#open;
      if (tool !== name || !open || hasOpenCall(host)) return;
      this.#open = undefined;
      host.control({ run: ({ call }) => call.withdraw(open.caller) });
    }, signal);
  }

  /** Takes up a call that came before this script. */
  takeUpOpenCall() {
    const { fields } = this.#host;
    for (const field of fields) {
      if (!isSame(field.read(), field.known) && !wasTyped(field)) this.undecided.add(field);
    }
    this.#activated();
  }

  /** @param {Field} field It holds something else now. */
  unmark(field) {
    marks.delete(field);
  }

  markFields() {
    for (const field of this.#host.fields) {
      const isSettled = field !== this.#midWord && !this.undecided.has(field) && !field.isMasked;
      if (isSettled && !marks.has(field)) mark(field);
    }
  }

  /** @param {Event} event */
  submitted(event) {
    const host = this.#host;
    const respond = responder(event);
    if (!respond) return host.submitted(event);
    // While a call is open, the browser takes every submit for the agent's.
    const isNewCall = host.config.autosubmit && !host.isSubmitting;
    if (isNewCall) this.#fill(this.#given());
    const open = this.#open;
    const keepOpen = () => {
      event.preventDefault();
      if (!open) return;
      open.isAttached = true;
      respond(open.answer);
    };
    if (!open?.isAnswered) return host.submitted(event, keepOpen, isNewCall);
    keepOpen();
    event.stopImmediatePropagation();
  }

  /** @param {Event} event */
  #touched(event) {
    const host = this.#host;
    const field = host.fields.find(({ controls }) => controls.some((it) => it === event.target));
    if (!field || host.isWriting) return;
    if (event.type === "keydown") {
      // The first digits of a date give no input event.
      if (/date|time|month|week/.test(field.spec.type)) this.#midWord = field;
      return;
    }
    const isTyped = event instanceof InputEvent && event.isTrusted;
    if (event.type === "input") {
      // A click on a box has told us already.
      const isNews = !isSame(field.read(), field.known);
      const isNumeric = /number|date|time|month|week/.test(field.spec.type);
      const { isComposing, data } = /** @type {InputEvent} */ (event);
      const isHalfWritten = isComposing || isNumeric && event.isTrusted && !/\d$/.test(data ?? "");
      this.#midWord = isHalfWritten && field.control.matches(":focus") ? field : undefined;
      if (isNews && !isTyped) this.undecided.add(field);
      marks.delete(field);
    } else if (event.type !== "click") this.#midWord = undefined;
    // Later, since other listeners may still write to the field.
    setTimeout(() => {
      this.undecided.delete(field);
      marks.delete(field);
      host.notice();
    });
  }

  #activated() {
    const host = this.#host;
    if (!hasOpenCall(host) || !host.button.matches(":enabled:not([form])")) return;
    const given = this.#given();
    const jump = this.#jump;
    // A call that the browser refuses neither writes nor moves the focus. A window in the
    // background gets no focus events.
    const hasJumped = jump || !document.hasFocus() && document.activeElement === host.button;
    const isOlderCall = this.#open && !this.#open.isAnswered && !given.size && !hasJumped;
    if (isOlderCall) return this.markFields();
    this.#fill(given, jump?.from);
    // The browser has scrolled to the button, away from someone who types on.
    if (jump && document.activeElement !== host.status) {
      scrollTo({ top: jump.top, behavior: "instant" });
    }
  }

  #given() {
    const { fields } = this.#host;
    const written = fields.filter((field) =>
      this.undecided.has(field) || isSame(field.read(), field.known) && wasWritten(field)
    );
    this.undecided.clear();
    for (const field of fields) marks.delete(field);
    if (written.some((field) => field === this.#midWord)) this.#midWord = undefined;
    return new Map(written.map((field) => [field.name, field.read()]));
  }

  /**
   * @param {Entries} given
   * @param {EventTarget | null} [focused] Where the person was.
   */
  #fill(given, focused) {
    const host = this.#host;
    const { promise, resolve } = Promise.withResolvers();
    /** @type {Caller} */
    const caller = (answer) => {
      // The browser would give a replaced call's answer to the call that replaced it.
      if (this.#open?.caller !== caller) return;
      this.#open.isAnswered = true;
      resolve(answer);
      // Unless a submit has taken the promise along already, one must do so now.
      if (!this.#open.isAttached && hasOpenCall(host) && !host.config.autosubmit) {
        host.requestSubmit();
      }
    };
    this.#open = { caller, answer: promise };
    host.fill(given, caller, focused);
  }
}
