// Fields and options that depend on the fields before them.

/** @import { Entries, FieldConditions, FieldSpec, Requirement, Say } from "../types.d.ts" */

import { holds } from "./conditions.js";
import { captionOf, isSame } from "./values.js";

/**
 * @typedef {object} Standing How one field stands, given the fields before it.
 * @property {FieldSpec} field
 * @property {Requirement} [own]
 * @property {boolean} isActive
 * @property {Map<unknown, Requirement>} conditional The options that have a condition, by value.
 * @property {Map<unknown, Requirement>} unavailable Those of them whose condition does not hold.
 * @property {(string | File)[]} held
 * @property {(string | File)[]} entry The same, with no unavailable option in it.
 */

/**
 * Nobody can take back a single choice that starts out made, unless a blank option lets them.
 * @param {FieldSpec} field
 */
export const staysChosen = ({ type, multiple, initial, options }) =>
  /radio|select/.test(type) && !multiple && initial[0] && !options?.includes("");

/**
 * @param {FieldSpec[]} fields
 * @param {FieldConditions[]} conditions
 * @param {Entries} entries
 * @returns {Standing[]}
 */
export function standings(fields, conditions, entries) {
  /** @type {Entries} */
  const active = new Map();
  /** @param {Requirement} requirement */
  const isMet = ({ when }) => holds(when, (name) => active.get(name));
  return fields.map((field) => {
    const { own, options = [] } = conditions.find(({ name }) => name === field.name) ?? {};
    const isActive = !own || isMet(own);
    /** @type {Standing["unavailable"]} */
    const unavailable = new Map(options.filter((option) => isActive && !isMet(option[1])));
    const held = entries.get(field.name) ?? [];
    const hasToMove = held[0]
      ? unavailable.has(held[0]) && !field.multiple && field.type !== "checkboxes"
      // It was emptied while none of its options was available.
      : staysChosen(field);
    const entry = (hasToMove ? [...field.initial, ...field.options ?? []] : held)
      .filter((value) => !unavailable.has(value)).slice(0, hasToMove ? 1 : undefined)
      .filter(Boolean);
    if (isActive) active.set(field.name, entry);
    return { field, own, isActive, conditional: new Map(options), unavailable, held, entry };
  });
}

/**
 * What a back end gets: nothing from a field that does not apply.
 * @param {Standing[]} all
 * @returns {Entries}
 */
export const activeEntries = (all) =>
  new Map(all.map(({ field, isActive, entry }) => [field.name, isActive ? entry : []]));

/**
 * Tells a person why they cannot have an option.
 * @param {Standing} standing
 * @param {unknown} value
 * @param {Say} say
 */
export function whyUnavailable({ field, unavailable }, value, say) {
  const condition = unavailable.get(value)?.forPerson;
  return say(condition ? "option_if" : "unavailable", {
    option: captionOf(field, value),
    condition,
  });
}

/**
 * Tells a person which of their choices had to move, and why.
 * @param {Standing[]} all
 * @param {Say} say
 */
export function noteOnMoves(all, say) {
  const moved = all.filter(({ held, entry }) => !isSame(held, entry));
  const sentences = moved.flatMap((standing) => {
    const { field, held, entry } = standing;
    const reasons = held.filter((value) => !entry.includes(value) && value)
      .map((value) => whyUnavailable(standing, value, say));
    const value = entry[0] && !held.includes(entry[0]) && captionOf(field, entry[0]);
    return value ? [...reasons, say("moved", { field: field.label, value })] : reasons;
  });
  return { text: sentences.join(" "), field: moved[0]?.field.name };
}
