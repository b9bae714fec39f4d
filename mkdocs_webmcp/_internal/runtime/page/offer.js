// The row with Review and Cancel, for a call that came while the person was in the form.

/** @import { View } from "./view.js" */

import { element } from "./element.js";

export class Offer {
  #row = element("div", [], { className: "webmcp-offer" });
  /** Keeps the place of Cancel while that stands beside Review. */
  #cancelsPlace = new Comment();
  #shown = new AbortController();
  #form;
  #view;

  /**
   * @param {HTMLFormElement} form
   * @param {View} view
   */
  constructor(form, view) {
    this.#form = form;
    this.#view = view;
  }

  /** @param {boolean} isShown */
  toggle(isShown) {
    const { cancel, review, status } = this.#view;
    if (isShown === !!this.#row.parentNode) return;
    if (!isShown) {
      this.#shown.abort();
      this.#cancelsPlace.replaceWith(cancel);
      this.#row.remove();
      return void (status.style.translate = "");
    }
    // These come before the fields, so that Tab never leads to them. The styles show them last.
    cancel.replaceWith(this.#cancelsPlace);
    this.#row.append(review, cancel);
    Element.prototype.prepend.call(this.#form, this.#row);
    const options = { signal: (this.#shown = new AbortController()).signal, capture: true };
    for (const type of ["scroll", "resize", "focusin"]) {
      for (const target of [globalThis, visualViewport]) {
        target?.addEventListener(type, () => this.keepOnScreen(), options);
      }
    }
  }

  /**
   * The notice's own place may be below the screen, or behind a phone's keyboard. It is then lifted
   * over the form, clear of the field that the person is in.
   */
  keepOnScreen() {
    const row = this.#row;
    const { status } = this.#view;
    // The row must not jump away under a click on one of its buttons.
    if (!row.isConnected || row.matches(":has(:hover,:active)") || !visualViewport) return;
    status.style.translate = row.style.translate = "";
    const { top } = status.getBoundingClientRect();
    const { bottom } = row.getBoundingClientRect();
    const { offsetTop, height } = visualViewport;
    let lift = Math.min(0, offsetTop + height - bottom);
    const used = document.activeElement?.closest(".webmcp-field,.webmcp-buttons");
    const field = used?.getBoundingClientRect();
    if (field && field.bottom > top + lift && field.top < bottom + lift) {
      lift = Math.max(field.top - bottom, offsetTop - top);
    }
    status.style.translate = row.style.translate = `0 ${lift}px`;
  }
}
