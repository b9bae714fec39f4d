// Links a form's fields to the page's content tabs. `page-choice.js` decides what all of them show.

/** @import { FieldSpec } from "../../types.d.ts" */
/** @import { Controller } from "../controller.js" */
/** @import { Origins } from "../types.d.ts" */

import { captionOf, isList } from "../../core/values.js";
import { areLinked } from "../picker/linked-tabs.js";
import { join, raise, RANKS, showKeeping } from "./page-choice.js";

export class LinkedField {
  #controller;
  #field;
  /** The label that it was last seen to hold. Any other is a new choice. */
  #known;
  /** A field may have to move away from a label, and is then not asked for it again. */
  #asked;
  #isFollowing = false;
  /** @type {(() => void) | undefined} The field follows once an agent's values have gone. */
  #postponed;

  /**
   * @param {Controller} controller
   * @param {FieldSpec} field
   * @param {AbortSignal} signal
   */
  constructor(controller, field, signal) {
    const { changes, config: { features }, host } = this.#controller = controller;
    this.#field = field;
    this.labels = (field.options ?? []).map((option) => option && captionOf(field, option));
    /** The groups of labels that name one system, such as "Linux" and "Unix". */
    this.namesakes = features?.namesakes?.[field.name] ?? [];
    /** It is a section's, and only says which tab is open. */
    this.isChoice = features?.choices?.includes(field.name);
    this.remembers = features?.remember?.includes(field.name) || areLinked();
    this.#known = this.#asked = this.label;
    changes.addEventListener("drawn", () => this.#notice(), { signal });
    // A click on what is chosen already changes no field, and yet other tabs may be open.
    host.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === field.name) this.#lead();
    }, { signal });
  }

  /** That of the person's own choice. An agent's value moves no tab. */
  get label() {
    const { name, initial } = this.#field;
    const [value] = this.#controller.call.layers.draft.get(name) ?? initial;
    return value ? captionOf(this.#field, value) : undefined;
  }

  /**
   * @param {string} label If it is no option, the field is emptied.
   * @param {boolean} isChosen
   * @param {boolean} isAtStart The reader has done nothing yet.
   */
  show(label, isChosen, isAtStart) {
    const controller = this.#controller;
    const isBusy = controller.call.layers.call.size;
    this.#postponed = isBusy ? () => this.show(label, isChosen, isAtStart) : undefined;
    if (isBusy || label === this.#asked && !isChosen) return;
    const option = this.#field.options?.[this.labels.indexOf(label)];
    const changes = new Map([[this.#field.name, option ? [option] : []]]);
    this.#isFollowing = true;
    if (isAtStart) controller.call.change(changes);
    else controller.change(changes, isChosen && !!option);
    this.#isFollowing = false;
    this.#asked = label;
    this.#known = this.label;
  }

  #notice() {
    if (this.#isFollowing) return;
    if (this.label !== this.#known) this.#lead();
    else this.#postponed?.();
  }

  #lead() {
    const label = this.#known = this.#asked = this.label;
    if (label) raise(label);
    showKeeping(this.#controller.host);
  }
}

/**
 * @param {Controller} controller
 * @param {AbortSignal} signal
 * @param {Origins} origins
 */
export function linkToTabs(controller, signal, origins) {
  const { choices = [], remember = [] } = controller.config.features ?? {};
  const linked = controller.specs.filter((field) =>
    choices.includes(field.name) ||
    remember.includes(field.name) && field.options && !isList(field) && areLinked()
  );
  join(
    linked.map((field) => {
      const origin = origins.get(field.name) ?? (controller.isUsed ? "given" : "default");
      const rank = origin === "given" ? undefined : RANKS[origin];
      return [new LinkedField(controller, field, signal), rank];
    }),
    signal,
  );
}
