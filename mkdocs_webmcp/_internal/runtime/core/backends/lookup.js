/** @import { Backend, Context, Success } from "../../types.d.ts" */

import { Refusal } from "../answer.js";
import { fetchJson } from "../fetch-json.js";
import { fold } from "../fold.js";
import { textsOf } from "../texts-of.js";

/**
 * @typedef {{ field: string, match: string, column: number }} Filter
 * @typedef {{ rows: string[][], folded?: string[][] }} Table
 * @typedef {{ name: string, label: string }} Column
 * @typedef {{ columns: Column[], filters: Filter[], limit: number, truths: string[] }} Lookup
 * @typedef {Success<Record<string, string>[]> & { total: number }} Rows
 */

/**
 * @param {Context} context
 * @returns {Promise<Table>}
 */
async function loadTable(context) {
  const { data, baseUrl, say } = context;
  // An encrypted page holds its own data, which must not lie beside it in the clear.
  if (typeof data !== "string") return /** @type {Table} */ (data);
  const url = new URL(data, baseUrl);
  return /** @type {Table} */ (await fetchJson(url, context).catch(() => {
    throw new Refusal(say("not_loaded", { url }));
  }));
}

/**
 * The cells without case or accents, and last all of them as one text.
 * @param {string[]} cells
 */
function foldRow(cells) {
  const folded = cells.map(fold);
  return [...folded, folded.join(" ")];
}

/**
 * @param {Filter} filter
 * @param {string[]} wanted
 * @param {string[]} truths
 * @returns {(cells: string[], folded: string[]) => boolean}
 */
function rowTest({ match, column }, wanted, truths) {
  const text = fold(wanted[0]).trim();
  const words = text.split(/\s+/);
  const choices = new Set(wanted);
  switch (match) {
    case "anywhere":
      return (_, folded) => words.every((word) => folded[folded.length - 1].includes(word));
    case "contains":
      return (_, folded) => folded[column].includes(text);
    case "number":
      return (cells) => cells[column] !== "" && Number(cells[column]) === Number(text);
    case "truth":
      return (_, folded) => truths.includes(folded[column]);
    default:
      return (cells) => choices.has(cells[column]);
  }
}

/** @type {Backend<Lookup, Rows>} */
export const runLookup = async ({ columns, filters, limit, truths }, values, context) => {
  const table = await loadTable(context);
  const folded = table.folded ??= table.rows.map(foldRow);
  const tests = filters.flatMap((filter) => {
    const wanted = textsOf(context.fields.find(({ name }) => name === filter.field), values);
    return wanted[0] ? [rowTest(filter, wanted, truths)] : [];
  });
  const found = table.rows.filter((cells, index) =>
    tests.every((fits) => fits(cells, folded[index]))
  );
  const result = found.slice(0, limit).map((cells) =>
    Object.fromEntries(cells.map((cell, column) => [columns[column].name, cell]))
  );
  return { status: "success", result, total: found.length };
};
