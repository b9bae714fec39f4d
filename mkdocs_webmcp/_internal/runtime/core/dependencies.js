// Fields and options that depend on the fields before them.

/** @import { Entries, FieldConditions, FieldSpec, Requirement } from "../types.d.ts" */

import { holds } from "./conditions.js";

/**
 * @typedef {object} Standing How one field stands, given the fields before it.
 * @property {FieldSpec} field
 * @property {Requirement} [own]
 * @property {boolean} isActive
 * @property {Map<unknown, Requirement>} unavailable By the option's value.
 * @property {(string | File)[]} entry With no unavailable option in it.
 */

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
    const hasToMove = unavailable.has(held[0]) && !field.multiple && field.type !== "checkboxes";
    const entry = (hasToMove ? [...field.initial, ...field.options ?? []] : held)
      .filter((value) => value && !unavailable.has(value)).slice(0, hasToMove ? 1 : undefined);
    if (isActive) active.set(field.name, entry);
    return { field, own, isActive, unavailable, entry };
  });
}

/**
 * What a back end gets: nothing from a field that does not apply.
 * @param {Standing[]} all
 * @returns {Entries}
 */
export const activeEntries = (all) =>
  new Map(all.map(({ field, isActive, entry }) => [field.name, isActive ? entry : []]));
