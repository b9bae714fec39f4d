// The one grammar of `when`, as `model/conditions.py` compiles it, and what follows from it for the
// fields and options that depend on the fields before them.

/** @import { Entries, Entry, FieldConditions, FieldSpec, Requirement, Say } from "../types.d.ts" */

import { captionOf, isBoolean, isList, isSame } from "./values.js";

/**
 * A field holds `any` of some values, where "" stands for an empty field, or `all` of them.
 * A condition holds if all the tests of one of its alternatives do.
 * @typedef {{ field: string, any?: unknown[], all?: unknown[], not?: boolean }} FieldTest
 * @typedef {FieldTest[][]} Condition
 */

/**
 * @param {Condition} condition
 * @param {(field: string) => unknown[] | undefined} heldBy A field's text, or its chosen options.
 */
export const holds = (condition, heldBy) =>
  condition.some((tests) =>
    tests.every(({ field, any, all, not = false }) => {
      const held = heldBy(field) ?? [];
      /** @param {unknown} wanted */
      const has = (wanted) =>
        wanted === ""
          ? !held[0]
          : held.some((item) => (typeof wanted === "number" ? Number(item) : item) === wanted);
      return not !== (all?.every(has) ?? any?.some(has));
    })
  );

/**
 * @typedef {object} Standing How one field stands, given the fields before it.
 * @property {FieldSpec} field
 * @property {Requirement} [own]
 * @property {boolean} isActive
 * @property {Map<unknown, Requirement>} conditional The options that have a condition, by value.
 * @property {Map<unknown, Requirement>} unavailable Those of them whose condition does not hold.
 * @property {Entry} held
 * @property {Entry} entry The same, with no unavailable option in it.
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
    const candidates = hasToMove ? [...field.initial, ...field.options ?? []] : held;
    const available = candidates.filter((value) => !unavailable.has(value));
    const entry = (hasToMove ? available.slice(0, 1) : available).filter(Boolean);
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

/** Past this many tries `wayOut` gives up, so that a click stays quick. */
const MAX_TRIES = 20_000;

/**
 * What one act of the person's could make of a field. Nobody can choose their text for them.
 * @param {Standing} standing
 * @returns {Entry[]}
 */
function otherEntries({ field, entry }) {
  const { options = [] } = field;
  if (isBoolean(field)) return [entry[0] ? [] : [options[0] ?? "on"]];
  if (!isList(field)) return options.filter((it) => it !== entry[0]).map((it) => it ? [it] : []);
  return options.map((toggled) => options.filter((it) => entry.includes(it) !== (it === toggled)));
}

/**
 * The fields that the last one depends on, however indirectly, and that one.
 * @param {Standing[]} standings
 */
function relevant(standings) {
  const names = new Set([standings.at(-1)?.field.name]);
  return standings.toReversed().filter(({ field, own, conditional }) => {
    if (!names.has(field.name)) return false;
    const tests = [...conditional.values(), own].flatMap((it) => it?.when.flat() ?? []);
    for (const test of tests) names.add(test.field);
    return true;
  }).reverse();
}

/**
 * Finds the fewest changes to a form's earlier choices that make an unavailable option available.
 * @param {Standing[]} standings From the first field up to the one that has the option.
 * @param {string} option
 * @returns {Entries | undefined} The changes, with the option chosen last.
 */
export function wayOut(standings, option) {
  const path = relevant(standings);
  /** @type {Entries} */
  const active = new Map();
  let tries = 0;
  /** @param {Requirement} [requirement] */
  const isMet = (requirement) => !requirement || holds(requirement.when, (it) => active.get(it));

  /** @type {(index: number, changesLeft: number) => [string, Entry][] | undefined} */
  function search(index, changesLeft) {
    const standing = path[index];
    const { field, own, conditional, entry } = standing;
    /** @param {unknown} value */
    const isAvailable = (value) => isMet(conditional.get(value));
    if (++tries > MAX_TRIES) return;
    if (index === path.length - 1) {
      const chosen = field.options?.filter((it) =>
        it === option || isList(field) && entry.includes(it) && isAvailable(it)
      );
      return isMet(own) && isAvailable(option) ? [[field.name, chosen ?? []]] : undefined;
    }
    active.delete(field.name);
    if (!isMet(own)) return search(index + 1, changesLeft);
    for (const tried of [entry, ...changesLeft ? otherEntries(standing) : []]) {
      if (!tried.every(isAvailable)) continue;
      active.set(field.name, tried);
      const isKept = isSame(tried, entry);
      const rest = search(index + 1, changesLeft - (isKept ? 0 : 1));
      if (rest) return isKept ? rest : [[field.name, tried], ...rest];
    }
  }

  for (let changes = 1; changes < path.length; changes++) {
    const found = search(0, changes);
    if (found) return new Map(found);
  }
}
