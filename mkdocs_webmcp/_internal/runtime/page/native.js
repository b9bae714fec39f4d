// The way in for Chromium's own calls. Chromium writes into the fields and says nothing of it, moves
// the focus, and takes an answer only through a submit event. This turns all that into a plain call
// with its values, and puts the focus and the page back where they were.
//
// No script could put back an open list, half a date, a composition or the steps to undo. So the form
// goes over to script before a call can meet any of those.

/** @import { Caller } from "../types.d.ts" */
/** @import { Controller } from "./controller.js" */
/** @import { Field } from "./field.js" */

import { isSame } from "../core/values.js";
import { provide } from "./provide.js";
import { focusedElement, isBusy, isInTextBox } from "./typing.js";
import { hasOpenCall, onTool, responder, warnIfTurnedOff } from "./webmcp.js";

// A mark tells a value that an agent gave from one that was in the form anyway.
//
// Chromium does not say which parameters a call had, and fires no event for a value that it leaves
// as it is. But after a write a control stops following its default. So we make each control's value
// its default, and reset it.

/** @param {Field} field A browser calls a text too long only if a person has typed it. */
function wasTyped({ control }) {
  control.setAttribute("maxlength", "0");
  const { tooLong } = control.validity;
  control.removeAttribute("maxlength");
  return tooLong;
}

/**
 * @param {Field} field
 * @param {unknown[]} entry
 */
function setDefault(field, entry) {
  for (const choice of field.choices ?? []) {
    choice.toggleAttribute(field.on, entry.includes(choice.value));
  }
  const text = String(entry[0] ?? "");
  if (!field.choices && field.control.defaultValue !== text) field.control.defaultValue = text;
}

/**
 * A field that cannot be marked counts as left out, so that nothing of the person's can leak.
 * @param {Field} field
 */
function mark(field) {
  const { control, controls } = field;
  const entry = field.read();
  // Steps count from the default, so a new default could change the tool's schema.
  const changesSchema = control.validity.stepMismatch || control.type === "number" && !entry[0];
  if (/file|hidden/.test(control.type) || changesSchema) return;

  setDefault(field, entry);
  // Resetting their own form would end an open call, so the controls visit another.
  const other = document.body.appendChild(document.createElement("form"));
  other.id = "webmcp--reset";
  for (const part of controls) part.setAttribute("form", other.id);
  HTMLFormElement.prototype.reset.call(other);
  for (const part of controls) part.removeAttribute("form");
  other.remove();
  // A reset makes a select choose its first option.
  if (field.read()[0] !== entry[0]) field.write(entry);
  field.isMarked = true;
}

/** @param {Field} field */
function wasWritten(field) {
  if (!field.isMarked) return false;
  if (field.on === "selected") {
    const entry = field.read();
    const stays = field.chosen?.some((option) => {
      // Without a default, a select falls back to its first enabled option, maybe this very one.
      option.disabled = true;
      option.removeAttribute("selected");
      const stays = Reflect.get(option, "selected");
      option.disabled = false;
      return stays;
    });
    field.write(entry);
    return stays;
  }
  return field.controls.some((control) => {
    // A copy has the same traces, and can be changed without disturbing the person.
    const copy = /** @type {HTMLInputElement} */ (control.cloneNode(true));
    const state = () => field.choices ? copy.checked : copy.value;
    if (!field.choices) copy.setAttribute("type", "text");
    const before = state();
    copy.toggleAttribute("checked");
    if (!field.choices) copy.defaultValue += "x";
    return state() === before;
  });
}

/**
 * @typedef {object} OpenCall
 * @property {Caller} caller
 * @property {Promise<unknown>} answer
 * @property {true} [isAnswered]
 * @property {true} [isAttached] A submit event has handed the promise to the browser.
 */

/** @type {EventTarget | null} Unlike an event's `relatedTarget`, it may be inside a shadow root. */
let lastBlurred = null;
addEventListener("focusout", (event) => lastBlurred = event.composedPath()[0], true);

/** After any of these, the person may be somewhere else. */
const MOVES = ["focusin", "focusout", "keydown", "click", "input", "compositionstart"];

export class NativeWay {
  /** @type {Set<Field>} Changed in this task: by an agent if a call follows, else by the person. */
  undecided = new Set();
  #controller;
  /** @type {OpenCall | undefined} */
  #open;
  /** The person has started on something that Chromium's next call could spoil. */
  #mustLeave = false;
  /** @type {{ from?: EventTarget | null, top: number } | undefined} Where the person was. */
  #place;
  /** The person has clicked the button, so the submit that comes next is theirs. */
  #isClicked = false;
  /** @type {Event | undefined} The person's latest key or click. */
  #act;

  /**
   * @param {Controller} controller
   * @param {AbortSignal} signal
   */
  constructor(controller, signal) {
    const { button, call, config, host } = this.#controller = controller;
    button.addEventListener("focusin", ({ relatedTarget }) => {
      this.#keepPlace().from = relatedTarget && lastBlurred;
    }, { signal });
    button.addEventListener("click", () => {
      this.#isClicked = true;
      setTimeout(() => this.#isClicked = false);
    }, { signal });
    // On the window, since a listener further in may stop the event.
    for (const type of MOVES) {
      addEventListener(type, (event) => this.#touched(event), { signal, capture: true });
    }
    addEventListener("blur", (event) => this.#touched(event), { signal });
    // Chromium ends the call of a form that leaves the page, and fires no event for that.
    signal.addEventListener("abort", () => {
      const caller = call.request?.caller;
      if (caller && caller === this.#open?.caller) call.withdraw(caller);
    });
    // Both events also come for calls that the browser refused, or has replaced by a newer one.
    onTool("activated", (name) => name === config.name && this.#activated(), signal);
    onTool("cancel", (name) => {
      const open = this.#open;
      if (name !== config.name || !open || hasOpenCall(host)) return;
      this.#open = undefined;
      call.withdraw(open.caller);
    }, signal);
  }

  /** Takes up a call that came before this script. */
  start() {
    const { button, fields, host } = this.#controller;
    warnIfTurnedOff();
    if (!hasOpenCall(host)) return;
    // Chromium has put the focus there, and not the person.
    button.blur();
    for (const field of fields) {
      if (!isSame(field.read(), field.known) && !wasTyped(field)) this.undecided.add(field);
    }
    this.#activated();
  }

  /** Prepares for the next call, after each drawing. To leave the native way would end an open one. */
  keepUp() {
    const controller = this.#controller;
    this.#mustLeave ||= this.isPersonAtRisk;
    const isInCall = hasOpenCall(controller.host) || this.undecided.size;
    if (this.#mustLeave && !isInCall) return controller.leaveNative();
    // A mark would spoil the person's work too. Chromium refuses calls while they are in the form.
    if (controller.isLent || this.#open && controller.button.hasAttribute("form")) return;
    for (const field of controller.fields) {
      if (!field.isMarked && !this.undecided.has(field)) mark(field);
    }
  }

  /** @returns {boolean} Whether a call by Chromium could spoil what the person is doing now. */
  get isPersonAtRisk() {
    const { config, host, isPersonInForm } = this.#controller;
    const focused = focusedElement();
    const isInField = isInTextBox() && !focused.matches("[type=radio],[type=checkbox]");
    if (host.contains(focused)) {
      // Someone who only goes to confirm a call has started on nothing of their own.
      return isInField || isPersonInForm && !config.autosubmit && !hasOpenCall(host);
    }
    // Chromium may take the focus for a moment. Only a text's caret comes back, and only in a
    // window that gets focus events.
    const hasCaret = focused.isContentEditable || Reflect.get(focused, "selectionStart") != null;
    return !config.autosubmit && (isInField && !hasCaret || !document.hasFocus() && isBusy());
  }

  /** @param {Event} event */
  submitted(event) {
    const controller = this.#controller;
    const respond = responder(event);
    // A submit in the middle of a key or a click comes from a listener of the author's.
    const isPersons = this.#isClicked || !!this.#act?.eventPhase;
    this.#isClicked = false;
    if (!respond) return controller.submitted(event);
    // While a call is open, the browser takes every submit for the agent's.
    if (controller.config.autosubmit && !controller.isSubmitting && !isPersons) this.#fill();
    const open = this.#open;
    const keepOpen = () => {
      event.preventDefault();
      if (!open) return;
      open.isAttached = true;
      respond(open.answer);
    };
    if (!open?.isAnswered) return controller.submitted(event, keepOpen);
    keepOpen();
    event.stopImmediatePropagation();
  }

  /** Notes where the page stands, for the length of this task. */
  #keepPlace() {
    setTimeout(() => {
      this.#place = undefined;
      this.#controller.button.inert = false;
    });
    return this.#place ??= { top: scrollY };
  }

  /** @param {Event} event */
  #touched(event) {
    const controller = this.#controller;
    const { fields, view } = controller;
    if (/key|click/.test(event.type)) this.#act = event;
    const field = fields.find(({ controls }) => controls.some((it) => it === event.target));
    if (view.isWriting) return;
    this.#mustLeave ||= event.type === "compositionstart" && !controller.config.autosubmit;
    if (field && event.type === "input") this.#written(field, event);
    // By then it is clear whether Chromium or the person has moved the focus.
    setTimeout(() => {
      if (field) {
        this.undecided.delete(field);
        // Other listeners may have written to the field, and any write spoils its mark.
        field.isMarked = false;
      }
      if (field || this.#mustLeave || /focus|blur/.test(event.type)) controller.notice();
    });
  }

  /**
   * @param {Field} field
   * @param {Event} input
   */
  #written(field, input) {
    const { button, config } = this.#controller;
    field.isMarked = false;
    const isTyped = input instanceof InputEvent && input.isTrusted;
    // For a box, the controller has taken the change from the click that came before this event.
    if (isTyped || isSame(field.read(), field.known)) return;
    this.undecided.add(field);
    const hasFocus = field.controls.some((control) => control.matches(":focus"));
    if (input.isTrusted && !hasFocus && !config.autosubmit) {
      // Chromium is filling in the form. It cannot move the focus to a button that is inert.
      this.#keepPlace();
      button.inert = true;
    }
  }

  #activated() {
    const { button, config, host } = this.#controller;
    const place = this.#place;
    button.inert = false;
    if (config.autosubmit || !hasOpenCall(host) || !button.matches(":enabled:not([form])")) return;
    // A window in the background gets no focus events.
    const hasMoved = place || !document.hasFocus() && document.activeElement === button;
    if (place?.from instanceof HTMLElement) place.from.focus({ preventScroll: true });
    else if (hasMoved && document.activeElement === button) button.blur();
    if (place) scrollTo({ top: place.top, behavior: "instant" });
    // A call that the browser refuses writes and moves nothing, and the one before it stays open.
    this.#fill(!hasMoved && !!this.#open && !this.#open.isAnswered);
  }

  /** @param {boolean} [needsValues] If so, and no field has been written, no new call has come. */
  #fill(needsValues) {
    const controller = this.#controller;
    const { config, fields, host } = controller;
    const written = fields.filter((field) =>
      this.undecided.has(field) || isSame(field.read(), field.known) && wasWritten(field)
    );
    this.undecided.clear();
    for (const field of fields) field.isMarked = false;
    if (needsValues && !written[0]) return this.keepUp();
    for (const field of written) field.know(field.read());
    const given = new Map(written.map((field) => [field.name, field.known]));

    const { promise, resolve } = Promise.withResolvers();
    /** @type {Caller} */
    const caller = (answer) => {
      // The browser would give a replaced call's answer to the call that replaced it.
      if (this.#open?.caller !== caller) return;
      this.#open.isAnswered = true;
      resolve(answer);
      // Once Chromium has the answer, the form is free to go over to script.
      setTimeout(() => this.#mustLeave && controller.notice());
      // Chromium takes an answer only from a submit event. If there has been none, we cause one.
      if (!this.#open.isAttached && hasOpenCall(host) && !config.autosubmit) {
        controller.requestSubmit();
      }
    };
    this.#open = { caller, answer: promise };
    controller.fill(given, caller);
  }
}

provide("native", NativeWay);
