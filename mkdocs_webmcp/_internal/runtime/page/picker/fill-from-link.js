// Anyone can write a link. So its values are checked as an agent's are, and it submits nothing.

/** @import { Entries, Entry, FieldSpec } from "../../types.d.ts" */
/** @import { Standing } from "../../core/dependencies.js" */
/** @import { Controller } from "../controller.js" */

import { activeEntries, staysChosen } from "../../core/dependencies.js";
import { isPlainWords } from "../../core/plain.js";
import { isBoolean, isList, isSame } from "../../core/values.js";

/** Control and formatting characters, which could hide a part of a command from its reader. */
const INVISIBLE = /[^\P{Cc}\n\r\t]|[\u202a-\u202e\u2066-\u2069]/u;

/** A copied link lists under this name the fields whose values it cannot carry. */
export const LEFT_OUT = "left-out";

/**
 * @param {URLSearchParams} parameters
 * @param {string} name
 */
export const isNamed = (parameters, name) => parameters.has(name) || parameters.has(LEFT_OUT, name);

/** @param {FieldSpec} field Whether its value is chosen, and not typed. */
export const isChosen = ({ options, type }) => !!options || /checkbox|range|color/.test(type);

/**
 * Whether a link may put this in the field. A command gets no syntax from one, whatever reads it.
 * @param {Controller} controller
 * @param {FieldSpec} field
 * @param {Entry} entry
 */
export function canCarry({ config: { features } }, { name, initial }, entry) {
  const isHarmless = !features?.inCommands?.includes(name) || isSame(entry, initial) ||
    entry.every((text) => isPlainWords(String(text)));
  return isHarmless && !!features?.share?.includes(name);
}

/**
 * Whether a copied link names the field, with its value or as left out.
 * @param {Standing} standing
 */
export const isLinked = ({ field, isActive }) =>
  isActive && !field.forAgents && !/hidden|password|file/.test(field.type);

/**
 * @param {Controller} controller
 * @param {FieldSpec} field
 * @param {string[]} written The parameter's values.
 * @returns {Entry | undefined} Undefined if they do not fit the field.
 */
function entryFrom({ rules }, field, written) {
  const texts = [...new Set(written)].filter(Boolean);
  // A link can do no more than a person, and the check of a template's quoting counts on that.
  if (!texts[0]) return staysChosen(field) || /range|color/.test(field.type) ? undefined : [];
  if (texts.some((text) => INVISIBLE.test(text))) return undefined;
  const isTick = isBoolean(field) && (field.options ?? ["on", "yes"]).includes(texts[0]);
  return rules.validEntry(field, isTick || (isList(field) || texts[1] ? texts : texts[0]));
}

/**
 * @param {Controller} controller
 * @param {URLSearchParams} parameters
 * @param {Entries} fromLink What the last link put in the fields. This adds to it.
 * @param {boolean} isAtLoad
 */
export function fillFromLink(controller, parameters, fromLink, isAtLoad) {
  const { call, config, fields, rules, say } = controller;
  const { entries } = call.layers;
  /** @param {Entries} changes */
  const standingsWith = (changes) => rules.standings(new Map([...entries, ...changes]));
  /** @type {Entries} */
  const wanted = new Map();
  const named = fields.filter(({ name, box }) => box && isNamed(parameters, name));
  for (const { name, spec } of named) {
    const entry = parameters.has(name) && entryFrom(controller, spec, parameters.getAll(name));
    if (entry) wanted.set(name, entry);
  }
  // A copied link names every field, and means its whole result. In a form that only reads, it may
  // therefore take the place of typed text. Other links leave that alone.
  const isWhole = standingsWith(wanted).filter(isLinked)
    .every(({ field }) => isNamed(parameters, field.name));
  const replacesText = isWhole && config.readOnly && !/link|issue/.test(config.kind) && !isAtLoad;
  for (const { name, spec } of named) {
    const held = entries.get(name);
    const isTyped = !isChosen(spec) && held?.[0] && !isSame(held, spec.initial) &&
      !isSame(held, fromLink.get(name));
    const mayFill = canCarry(controller, spec, wanted.get(name) ?? []) && !call.layers.call.size &&
      (!isTyped || replacesText);
    if (!mayFill && !isSame(wanted.get(name), held)) wanted.delete(name);
  }

  // A value for a field that stays hidden, or an unavailable option, would wait there unseen.
  const sent = activeEntries(standingsWith(wanted));
  /** @type {Entries} */
  const changes = new Map();
  const ignored = [];
  for (const { name, spec } of named) {
    const entry = wanted.get(name);
    const kept = entry?.filter((value) => sent.get(name)?.includes(value));
    if (kept && (kept[0] || !entry?.[0])) {
      fromLink.set(name, kept);
      if (!isSame(kept, entries.get(name))) changes.set(name, kept);
    }
    if (!kept || kept.length !== entry?.length) ignored.push(spec.label);
  }
  if (changes.size) call.change(changes);
  if (ignored[0]) call.note({ text: say("link_ignored", { fields: ignored.join(", ") }) });
}
