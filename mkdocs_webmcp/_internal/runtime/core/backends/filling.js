// Fills values into the texts that `backends/template/filling.py` compiles.

/** @import { Condition } from "../conditions.js" */
/** @import { Quoting } from "./quoting.js" */

import { holds } from "../conditions.js";
import { quoted } from "./quoting.js";

/**
 * @typedef {object} Items
 * @property {string} field
 * @property {string} [value] A variable's or a cell's, in place of a field's.
 * @property {string} [split] Cuts a field's one text into items.
 * @property {string} [column] Names the options' data to give instead.
 * @property {Record<string, Pieces[]>} [cells] That data, if it holds placeholders itself.
 * @property {boolean} [repeats] In an `each`, the text is repeated for every item of that data.
 *
 * @typedef {Items & Quoting & Layout & Demands & { kind?: string }} Slot
 * @typedef {{ plain?: boolean, needed?: boolean, optional?: boolean }} Demands
 *   Without a `needed` value the text would mean something else. A URL can do without `optional` ones.
 * @typedef {{ join?: string, list?: string[], empty?: string }} Layout
 *   `list` is what opens and what closes one. `empty` stands in for no value.
 * @typedef {[text: string, kind?: string]} Span `kind` is one of Pygments' class names.
 * @typedef {(string | Slot)[]} Pieces
 * @typedef {{ when?: Condition, text: (string | Span | Slot)[], each?: Items }} Passage
 * @typedef {{ when?: Condition, parts: (Passage | Group)[], join: string, first?: boolean }} Group
 * @typedef {object} Source
 * @property {(field: string) => string[]} held
 * @property {Record<string, Record<string, string[]>>} [columns] For each, the options' values.
 * @property {number} [round] Which of its items a slot that `repeats` gives.
 * @property {(slot: Slot, items: string[]) => void} [check] It is told of all that is filled in.
 */

/**
 * @param {Items} items
 * @param {Source} source
 * @returns {string[]}
 */
function itemsOf({ field, value, split, column, cells }, source) {
  if (value !== undefined) return [value];
  return source.held(field).flatMap((text) =>
    cells
      ? cells[text]?.map((pieces) => textOf(pieces, source)) ?? []
      : column
      ? source.columns?.[column][text] ?? []
      : split
      ? text.split(split).map((item) => item.trim()).filter(Boolean)
      : text
  ).filter((item) => item || !column);
}

/**
 * @param {Slot} slot
 * @param {Source} source
 */
export function fillIn(slot, source) {
  const { list, join, empty, repeats } = slot;
  const items = itemsOf(slot, source).filter((_, index) => !repeats || index === source.round);
  source.check?.(slot, items);
  if (list) return list[0] + items.map((item) => quoted(item, slot)).join(join) + list[1];
  return !items[0] && empty || quoted(items.join(join), slot);
}

/**
 * @param {Pieces} pieces
 * @param {Source} source
 * @returns {string}
 */
export const textOf = (pieces, source) =>
  pieces.map((piece) => typeof piece === "string" ? piece : fillIn(piece, source)).join("");

/**
 * @param {{ when?: Condition }} branch
 * @param {Source} source
 */
export const applies = ({ when }, { held }) => !when || holds(when, held);

/**
 * @template {Span | [...Span, ...unknown[]]} Filled
 * @param {Passage | Group} branch
 * @param {Source} source
 * @param {(slot: Slot, source: Source) => Filled} fill
 * @returns {(Span | Filled)[][]} What it adds to its group: no text, one, or one for each item.
 */
export function expand(branch, source, fill) {
  if (!applies(branch, source)) return [];
  if ("parts" in branch) {
    const given = branch.parts.map((part) => expand(part, source, fill));
    const texts = branch.first ? given.find((texts) => texts[0]) ?? [] : given.flat();
    const join = /** @type {Span} */ ([branch.join]);
    return texts[0] ? [texts.flatMap((spans) => [join, ...spans]).slice(1)] : [];
  }
  return (branch.each ? repetitions(branch, branch.each, source) : [source]).map((own) =>
    branch.text.map((piece) =>
      typeof piece === "string" ? [piece] : Array.isArray(piece) ? piece : fill(piece, own)
    )
  );
}

/**
 * What a repeated text is filled from, each time.
 * @param {Passage} passage
 * @param {Items} each
 * @param {Source} source
 * @returns {Source[]}
 */
const repetitions = ({ text }, each, source) =>
  itemsOf(each, source).flatMap((item) => {
    /** @type {Source} */
    const own = { ...source, held: (name) => name === each.field ? [item] : source.held(name) };
    const counts = /** @type {Slot[]} */ (text).map((it) =>
      it.repeats ? itemsOf(it, own).length : 1
    );
    return Array.from({ length: Math.max(1, ...counts) }, (_, round) => ({ ...own, round }));
  });
