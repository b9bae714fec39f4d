// The row with Review and Cancel, for a call that came while the person was in the form.

/** @import { Controller } from "./controller.js" */

import { element } from "./element.js";
import { provide } from "./provide.js";

export class Offer {
  #row = element("div", [], { className: "webmcp-offer" });
  /** Keeps the place of Cancel while that stands beside Review. */
  #cancelsPlace = new Comment();
  #shown = new AbortController();
  #review;
  #controller;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#review = element("button", [controller.say("review")], {
      type: "button",
      className: "webmcp-review",
      onclick() {
        controller.notice();
        controller.call.review();
        controller.typing.end();
        controller.view.status.focus();
      },
    });
  }

  draw() {
    const { call, form, typing, view: { cancel } } = this.#controller;
    const review = this.#review;
    const isShown = call.state === "offered";
    review.tabIndex = cancel.tabIndex = isShown && typing.isOn ? -1 : 0;
    if (isShown === !!this.#row.parentNode) return;
    if (!isShown) {
      this.#shown.abort();
      this.#cancelsPlace.replaceWith(cancel);
      return this.#row.remove();
    }
    // These come before the fields, so that Tab never leads to them. The styles show them last.
    cancel.replaceWith(this.#cancelsPlace);
    this.#row.append(review, cancel);
    Element.prototype.prepend.call(form, this.#row);
    const options = { signal: (this.#shown = new AbortController()).signal, capture: true };
    for (const type of ["scroll", "resize", "focusin"]) {
      for (const target of [globalThis, visualViewport]) {
        target?.addEventListener(type, () => this.keepOnScreen(), options);
      }
    }
  }

  /**
   * The notice's own place may be below the screen, or behind a phone's keyboard. It then floats
   * over the form, clear of the submit button and of the fields with the focus and the pointer.
   */
  keepOnScreen() {
    const row = this.#row;
    // The row must not jump away under a click on one of its buttons.
    if (row.isConnected && row.matches(":has(:hover,:active)")) return;
    const parts = [this.#controller.view.status, row];
    for (const part of parts) part.removeAttribute("style");
    if (!row.isConnected || !visualViewport) return;
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const [{ top }, { bottom }] = boxes;
    const { offsetTop, height } = visualViewport;
    let lift = offsetTop + height - bottom;
    if (lift >= 0) return;
    const inUse = [
      document.activeElement?.closest(".webmcp-field"),
      ...row.parentElement?.querySelectorAll(".webmcp-field:hover,.webmcp-buttons") ?? [],
    ].flatMap((part) => part?.getBoundingClientRect() ?? []);
    if (inUse.some((box) => box.bottom > top + lift && box.top < bottom + lift)) {
      lift = Math.max(Math.min(...inUse.map((box) => box.top)) - bottom, offsetTop - top);
    }
    boxes.forEach(({ x, y, width }, index) => {
      const part = parts[index];
      part.style.cssText =
        `position:fixed;top:0;z-index:9999;box-sizing:border-box;width:${width}px`;
      const now = part.getBoundingClientRect();
      part.style.translate = `${x - now.x}px ${y + lift - now.y}px`;
    });
  }
}

provide("offer", Offer);
