/** @import { Field } from "./field.js" */
/** @import { WebMCPForm } from "./form.js" */

import { formsAreNative, hasOpenCall } from "./webmcp.js";

/**
 * What the person typed, as opposed to what an agent filled in. The first must never be lost, and
 * the second must never reach another call.
 * @extends {Map<Field, string[]>}
 */
export class Draft extends Map {
  #element;
  /** @type {Set<Field>} */
  #justChanged = new Set();
  /** @type {(() => Field[]) | undefined} */
  #unpark;

  /** @param {WebMCPForm} element */
  constructor(element) {
    super();
    this.#element = element;
  }

  /**
   * An agent's input events look like a person's, but `filledByAgent` follows in the same task.
   * @param {Field} field
   */
  changed(field) {
    this.#justChanged.add(field);
    setTimeout(() => this.#justChanged.delete(field) && this.set(field, field.read()));
  }

  filledByAgent() {
    this.#justChanged.clear();
    for (const field of this.unpark()) field.write(this.base(field));
  }

  /**
   * What a field holds for an agent that leaves it out. A person who confirms sees their own draft;
   * with autosubmit it would go unnoticed into the agent's answer.
   * @param {Field} field
   */
  base(field) {
    return !this.#element.config.autosubmit && this.get(field) || field.initial;
  }

  restore() {
    for (const field of this.#element.fields) field.write(this.get(field) ?? field.initial);
  }

  /** @param {Field} field */
  discard(field) {
    this.delete(field);
    field.write(field.initial);
  }

  /** Keeps values that stay on view from slipping into an agent's next call. */
  async park() {
    const element = this.#element;
    const needed = () =>
      formsAreNative && element.fields.some((field) => !field.holds(this.base(field)));
    const leftovers = needed() && await import("./leftovers.js").catch(() => {});
    // Parking resets the form, which would cancel a call whose answer is still on its way.
    setTimeout(() => {
      if (!leftovers || hasOpenCall(element)) return;
      this.unpark();
      this.#unpark = leftovers.park(element);
    });
  }

  /** @returns {Field[]} The fields that nobody has written to since they were parked. */
  unpark() {
    const untouched = this.#unpark?.() ?? [];
    this.#unpark = undefined;
    return untouched;
  }
}
