// Fills in the tree that `backends/template/filling.py` compiles.

/** @import { InstantBackend, Success } from "../../types.d.ts" */
/** @import { Condition } from "../conditions.js" */
/** @import { Quoting } from "./quoting.js" */

import { Refusal } from "../answer.js";
import { captionOf } from "../caption.js";
import { holds } from "../conditions.js";
import { textsOf } from "../texts-of.js";
import { quoted } from "./quoting.js";

/**
 * @typedef {{ field: string, split?: string }} Items `split` cuts a field's one text into items.
 * @typedef {Items & Quoting & { join?: string, list?: string[], empty?: string }} Slot
 *   `list` is what opens and what closes one. `empty` stands in for no value.
 * @typedef {{ when?: Condition, error?: boolean }} Branch
 * @typedef {Branch & { text: (string | Slot)[], each?: Items }} Passage
 * @typedef {Branch & { parts: (Passage | Group)[], join: string }} Group
 * @typedef {{ covered: string, listsChoices: boolean }} Coverage For choices that match no case.
 * @typedef {Coverage & { cases: (Passage | Group)[], language: string }} Template
 * @typedef {(field: string) => string[]} Held
 */

/**
 * @param {Items} items
 * @param {Held} held
 */
const itemsOf = ({ field, split }, held) =>
  split
    ? held(field).flatMap((text) => text.split(split)).map((item) => item.trim()).filter(Boolean)
    : held(field);

/**
 * @param {Slot} slot
 * @param {Held} held
 */
function fillIn(slot, held) {
  const items = itemsOf(slot, held);
  const { list, join, empty } = slot;
  if (list) return list[0] + items.map((item) => quoted(item, slot)).join(join) + list[1];
  return !items[0] && empty || quoted(items.join(join), slot);
}

/**
 * @param {Branch} branch
 * @param {Held} held
 */
const applies = ({ when }, held) => !when || holds(when, held);

/**
 * @param {Passage | Group} branch
 * @param {Held} held
 * @param {Held} [spelt] What stands in the text for each field, if not its values.
 * @returns {string[]} What it adds to the group around it: no text, one, or one for each item.
 */
function expand(branch, held, spelt = held) {
  if (!applies(branch, held)) return [];
  if ("parts" in branch) {
    const texts = branch.parts.flatMap((part) => expand(part, held));
    return texts.length ? [texts.join(branch.join)] : [];
  }
  const { text, each } = branch;
  return (each ? itemsOf(each, held) : [""]).map((item) =>
    text.map((piece) =>
      typeof piece === "string"
        ? piece
        : fillIn(piece, piece.field === each?.field ? () => [item] : spelt)
    ).join("")
  );
}

/** @type {InstantBackend<Template, Success<string>>} */
export const runTemplate = ({ cases, covered, listsChoices }, values, { fields, say }) => {
  /** @param {string} name */
  const fieldNamed = (name) => fields.find((field) => field.name === name);
  /** @type {Held} */
  const held = (name) => textsOf(fieldNamed(name), values);
  /** @type {Held} */
  const captions = (name) => held(name).map((value) => captionOf(fieldNamed(name), value));
  const chosen = cases.find((branch) => applies(branch, held));
  if (!chosen) {
    const advice = listsChoices ? " " + say("text_if", { condition: say("covered") }) : "";
    throw new Refusal(say("no_case", { cases: covered }), { forPerson: say("no_text") + advice });
  }
  const [text = ""] = expand(chosen, held);
  if (chosen.error) throw new Refusal(text, { forPerson: expand(chosen, held, captions)[0] });
  // Whichever part comes last, a copied command must not run the moment that it is pasted.
  return { status: "success", result: "parts" in chosen ? text.replace(/(?<!\n)\n+$/, "") : text };
};
