/** @import { Cell, Column, Tree } from "./types.d.ts" */

/**
 * A cell may read `constructor`, which every object has.
 * @template Value
 * @param {Record<string, Value> | undefined} record
 * @param {string} key
 */
export const ownValue = (record, key) =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/**
 * @param {Cell} cell
 * @param {(item: string) => string} change
 * @returns {Cell}
 */
export const mapCell = (cell, change) => typeof cell === "string" ? change(cell) : cell.map(change);

/**
 * @param {Tree} tree
 * @returns {string}
 */
const textOfTree = (tree) =>
  tree.map((node) => typeof node === "string" ? node : textOfTree(node.children)).join("");

/**
 * An item as people read it.
 * @param {Column} column
 * @param {string} item
 */
export function readableText({ trees }, item) {
  const tree = ownValue(trees, item);
  return tree ? textOfTree(tree) : item;
}
