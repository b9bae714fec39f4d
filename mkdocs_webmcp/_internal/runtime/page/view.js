// Draws a `Call`. Nothing else writes to a form's fields, notice or result.

/** @import { Standing } from "../core/conditions.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Field } from "./field.js" */
/** @import { Drawn, Parts } from "./types.d.ts" */

import { staysChosen, whyUnavailable } from "../core/conditions.js";
import { isSame } from "../core/values.js";
import { element, isolated } from "./element.js";

/** A screen reader hears a live result only if no further key comes within this time. */
const PAUSE_BEFORE_SPEAKING_MS = 800;

const liveRegion = () => element("div", [], { className: "webmcp-spoken", ariaLive: "polite" });

export class View {
  /** While true, input events are our own. */
  isWriting = false;
  #controller;
  /** @type {Map<Element, unknown[]>} What each part was last drawn from. */
  #drawnFrom = new Map();
  note = element("div", [], { className: "webmcp-note" });
  /** The note moves from field to field, and a screen reader follows only a region that stays. */
  #spokenNote = liveRegion();
  #spokenResult = liveRegion();
  /** @type {Map<Field, HTMLElement>} A browser gives no way to take back a radio button's choice. */
  #clearButtons = new Map();
  #offer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #speaking;

  /**
   * @param {Controller} controller
   * @param {Parts} parts
   */
  constructor(controller, { offer: Offer }) {
    this.#controller = controller;
    this.status = controller.find(".webmcp-status");
    this.result = controller.find(".webmcp-result");
    this.cancel = controller.find(".webmcp-cancel");
    this.#offer = Offer && new Offer(controller);
    this.result.tabIndex = -1;
    this.result.after(this.note);
    controller.host.append(this.#spokenNote, this.#spokenResult);
    for (const field of controller.fields) {
      const { spec, box } = field;
      if (spec.type !== "radio" || spec.required || staysChosen(spec)) continue;
      const button = element("button", [controller.say("clear")], {
        type: "button",
        className: "webmcp-clear",
        onclick() {
          // The button goes with the choice, so the focus needs a new place.
          field.control.focus();
          controller.change(new Map([[field.name, []]]));
        },
      });
      this.#clearButtons.set(field, button);
      box?.append(button);
    }
  }

  draw() {
    const { call, fields, host, rules } = this.#controller;
    const focused = document.activeElement;
    const hadFocus = host.contains(focused);
    const standings = rules.standings(call.layers.entries);
    this.isWriting = true;
    fields.forEach((field, index) => this.#drawField(field, standings[index]));
    this.isWriting = false;
    this.#drawButtons();
    this.#drawNotice();
    this.#drawNote();
    this.#drawResult();
    host.dataset.state = call.display.look;
    host.toggleAttribute("data-agent", call.hasAgent);
    this.#offer?.keepOnScreen();
    // The browser would drop the focus of a part that has gone, and the person's place with it.
    if (hadFocus && (!focused?.isConnected || focused.closest("[hidden],:disabled"))) {
      const isResultNews = call.display.look === "success" && this.result.firstChild;
      (isResultNews ? this.result : this.status).focus({ preventScroll: true });
    }
  }

  /** Takes the person to the first field that is marked as faulty. */
  focusFault() {
    const { call, fields } = this.#controller;
    const field = fields.find(({ name }) => call.display.faults.has(name));
    field?.control.focus({ preventScroll: true });
    // The box's scroll margin keeps its label and its message clear of a theme's fixed header.
    field?.box?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Field} field
   * @param {Standing} standing
   */
  #drawField(field, standing) {
    const { call, isLent, say } = this.#controller;
    const { control, box, choices = [] } = field;
    const { own, isActive, unavailable, entry } = standing;
    if (control.type !== "hidden" && !isSame(entry, field.known)) {
      if (isLent) field.lend(entry);
      else field.write(entry);
      field.know(entry);
      // Other scripts on the page may depend on the field.
      for (const type of ["input", "change"]) {
        control.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }
    // Nobody sees such values. A change to what is hidden or disabled could still shut an open list.
    if (isLent) return;
    // To disable or remove a control would change the tool's schema, and end an open call.
    if (own) box?.toggleAttribute("hidden", !isActive);
    box?.removeAttribute("data-inactive");
    for (const choice of choices) {
      const isUnavailable = unavailable.has(choice.value);
      if (!isUnavailable && !choice.title) continue;
      choice.title = isUnavailable ? whyUnavailable(standing, choice.value, say) : "";
      // The schema lists a disabled option all the same.
      if (choice instanceof HTMLOptionElement) choice.disabled = isUnavailable;
      else choice.ariaDisabled = isUnavailable ? "true" : null;
    }
    this.#clearButtons.get(field)?.toggleAttribute("hidden", !entry[0]);
    const fault = call.display.faults.get(field.name) ?? "";
    const error = box?.querySelector(".webmcp-error");
    this.#put(error, [fault]);
    error?.toggleAttribute("hidden", !fault);
    control.ariaInvalid = fault ? "true" : null;
    this.#put(box?.querySelector(".webmcp-reading"), [control.value]);
  }

  #drawButtons() {
    const { button, call, native } = this.#controller;
    const mayCancel = call.allows("drop");
    this.#offer?.draw();
    this.cancel.hidden = !mayCancel;
    // Chromium refuses a call while the form has no enabled submit button. One that belongs to no
    // form does not count, and can still be clicked.
    button.disabled = call.state === "sending";
    const keepsOut = native && mayCancel && (!call.allows("fill") || native.isPersonAtRisk);
    button.toggleAttribute("form", !!keepsOut);
  }

  #drawNotice() {
    const { call, config, say } = this.#controller;
    const { notice, look } = call.display;
    // In a live form, only an agent's call leaves a notice.
    const leadsBack = config.features?.live && notice && look !== "working";
    const backButton = () =>
      element("button", [say("my_result")], {
        type: "button",
        onclick: () => {
          this.status.focus();
          call.refresh();
        },
      });
    this.#put(
      this.status,
      [notice, leadsBack],
      () => [...this.#marked(notice), leadsBack ? backButton() : ""],
    );
  }

  /** @param {string} text A row's note is drawn with its links and emphasis. */
  #marked(text) {
    const { nodes, message } = /** @type {Drawn} */ (this.#controller.call.display.failure ?? {});
    return text === message && nodes || isolated(text);
  }

  /** A note that gives the reason for an option stands under its field, and any other at the end. */
  #drawNote() {
    const { call, fields } = this.#controller;
    const { text, field, action } = call.display.note;
    const box = fields.find(({ name }) => name === field)?.box;
    if (box && this.note.parentNode !== box) box.append(this.note);
    if (!box && this.result.nextSibling !== this.note) this.result.after(this.note);
    const button = () =>
      action
        ? element("button", isolated(action.label), { type: "button", onclick: action.run })
        : "";
    this.#put(this.note, [text, action], () => [text, button()]);
    this.#put(this.#spokenNote, [text]);
  }

  #drawResult() {
    const { call, config, say } = this.#controller;
    const { result, isEarlier, instead, isStale, notice, failure } = call.display;
    const { nodes = [], message, summary = "" } = /** @type {Drawn} */ (result ?? {});
    this.result.inert = isStale;
    const isNew = this.#put(this.result, [result, isEarlier, instead, failure], () => [
      instead && element("p", this.#marked(instead), { className: "webmcp-instead" }),
      isEarlier && message ? element("p", isolated(say("earlier", { message }))) : "",
      ...nodes,
    ]);
    if (!isNew) return;
    const isLive = config.features?.live;
    // A live form shows its first result unasked, and does not read that out.
    const words = notice || isLive && !this.#controller.isUsed ? "" : instead || summary;
    clearTimeout(this.#speaking);
    this.#spokenResult.replaceChildren();
    const delay = isLive ? PAUSE_BEFORE_SPEAKING_MS : 0;
    if (words) this.#speaking = setTimeout(() => this.#spokenResult.append(words), delay);
  }

  /**
   * Fills a part anew only if what it is made from has changed. Otherwise a screen reader would
   * repeat it, and a selection in it would be lost.
   * @param {Element | null | undefined} part
   * @param {unknown[]} sources
   * @param {() => (Node | string)[]} content By default, the sources are its text.
   */
  #put(part, sources, content = () => sources.map(String)) {
    if (!part || isSame(sources, this.#drawnFrom.get(part))) return false;
    this.#drawnFrom.set(part, sources);
    part.replaceChildren(...content().filter(Boolean).flatMap(isolated));
    return true;
  }
}
