// What the person sees of a call: the notice, the buttons and the result.

/** @import { Failure, Problems } from "../types.d.ts" */
/** @import { Call } from "../core/call.js" */
/** @import { News } from "../core/call.d.ts" */
/** @import { Field } from "./field.js" */
/** @import { WebMCPForm } from "./form.js" */
/** @import { Drawn } from "./types.d.ts" */

import { element } from "./element.js";
import { isForTyping } from "./focus.js";

/** @typedef {"" | "waiting" | "working" | "success" | "error" | "cancelled"} Look */

/** @type {Record<News, [look: Look, ...texts: string[]]>} */
const NOTICES = {
  waiting: ["waiting", "confirm"],
  refused: ["error", "agent_failed"],
  declined: ["cancelled", "you_cancelled"],
  dropped: [""],
  withdrawn: ["cancelled", "cancelled"],
  interrupted: ["cancelled", "cancelled", "advice"],
};

export class View {
  #host;
  #call;
  /** @type {string | undefined} The message of the receipt on view, until it moves into it. */
  #receiptMessage;
  #hasReceipt = false;

  /**
   * @param {WebMCPForm} host
   * @param {Call} call
   */
  constructor(host, call) {
    this.#host = host;
    this.#call = call;
    this.cancel = host.find(".webmcp-cancel");
    this.result = host.find(".webmcp-result");
    this.announcer = host.appendChild(
      element("div", [], { className: "webmcp-spoken", ariaLive: "polite" }),
    );
    // An earlier attempt to load this module may have left its message. A live result has none.
    if (host.dataset.state === "error" && host.status.textContent) this.#say("");
  }

  drawButtons() {
    const call = this.#call;
    const { button, status } = this.#host;
    const { cancel } = this;
    const isSending = call.state === "sending";
    const mayCancel = !!call.allows("drop");
    if (document.activeElement === (isSending ? button : !mayCancel && cancel)) status.focus();
    cancel.hidden = !mayCancel;
    // Chromium refuses a call while the form has no enabled submit button. One that belongs to no
    // form does not count, and can still be clicked.
    button.disabled = isSending;
    button.toggleAttribute("form", mayCancel && !call.allows("fill"));
    const hasAgent = call.caller || [...call.jobs].some((job) => job.caller);
    this.#host.toggleAttribute("data-agent", !!hasAgent);
  }

  /** @param {News} news */
  tell(news) {
    const [look, ...keys] = NOTICES[news];
    const texts = keys.map((key) => this.#host.say(key, { button: this.#host.button.textContent }));
    // A refused call has changed nothing that is on view.
    (news === "refused" ? this.#say : this.notify).call(this, look, texts.join(" "));
  }

  /**
   * Whatever was shown goes, apart from a receipt.
   * @param {Look} look
   * @param {string} [message]
   */
  notify(look, message) {
    this.#say(look, message);
    if (!this.#hasReceipt) this.result.replaceChildren();
    this.markProblems([]);
  }

  /** @param {Drawn} drawn A success. */
  showResult({ message, nodes = [], summary = "", isReceipt = false }) {
    this.notify("success", message);
    this.result.replaceChildren(...nodes);
    this.announcer.textContent = message ? "" : summary;
    this.#hasReceipt = isReceipt;
    this.#receiptMessage = isReceipt ? message : undefined;
  }

  /**
   * @param {Failure} answer
   * @param {string} message
   * @param {boolean} isUnattended The fields then hold the person's values, and not the faulty ones.
   */
  showFailure({ fields }, message, isUnattended) {
    const byAgent = `${this.#host.say("agent_failed")} ${fields ? "" : message}`.trim();
    this.notify("error", isUnattended ? byAgent : message);
    if (!isUnattended) this.markProblems(Object.entries(fields ?? {}));
  }

  /** A field has changed, so what was built from the fields is no longer true. */
  outdate() {
    const { dataset, config } = this.#host;
    if (!this.#hasReceipt) this.result.replaceChildren();
    const isAboutFields = dataset.state === "error" ? config.readOnly : !this.#hasReceipt;
    if (/success|error/.test(dataset.state ?? "") && isAboutFields) this.#say("");
  }

  /**
   * @param {Field} field
   * @param {string} message Empty to clear it.
   */
  markField({ box, control }, message) {
    const error = box?.querySelector(".webmcp-error");
    error?.replaceChildren(message);
    error?.toggleAttribute("hidden", !message);
    control.ariaInvalid = message ? "true" : null;
  }

  /**
   * @param {Problems} problems
   * @returns The first field that has one.
   */
  markProblems(problems) {
    const messages = new Map(problems);
    for (const field of this.#host.fields) this.markField(field, messages.get(field.name) ?? "");
    return this.#host.fields.find((field) => messages.has(field.name));
  }

  /** @param {boolean} goesOnTyping The person does, and must keep seeing where. */
  async bringIntoView(goesOnTyping) {
    const host = this.#host;
    const isWaiting = this.#call.state === "waiting";
    if (!host.checkVisibility()) {
      (await import("./reveal.js").catch(console.error))?.reveal(host);
      if (isWaiting && !goesOnTyping) host.status.focus();
    }
    if (!goesOnTyping) (isWaiting ? host.status : host).scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isOwn The outcome of the person's own submit. */
  scrollToOutcome(isOwn) {
    const focused = document.activeElement;
    if (isForTyping(focused) && !(isOwn && this.#host.contains(focused))) return;
    for (const part of [this.result, this.#host.status]) part.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Look} look
   * @param {string} [message]
   */
  #say(look, message = "") {
    const host = this.#host;
    if (this.#receiptMessage) {
      this.result.prepend(element("p", [host.say("earlier", { message: this.#receiptMessage })]));
    }
    this.#receiptMessage = undefined;
    host.dataset.state = look;
    this.#host.status.textContent = message;
    this.announcer.textContent = "";
  }
}
