/** @import { Submission } from "../../types.d.ts" */

import { fetchJson } from "../fetch-json.js";
import { fold } from "../fold.js";
import { Refusal } from "../../page/run.js";
import { resultStyles } from "../../page/styles.js";
import { element } from "../../page/view.js";

/**
 * @typedef {{ field: string, match: string, column: number }} Filter
 * @typedef {{ names: string[], headings: string[], rows: string[][], folded?: string[][] }} Table
 * @typedef {Submission<{ filters: Filter[], limit: number, truths: string[] }>} LookupSubmission
 */

/**
 * @param {LookupSubmission} submission
 * @returns {Promise<Table>}
 */
async function loadTable({ config: { data }, say }) {
  // An encrypted page holds its own data, which must not lie beside it in the clear.
  if (typeof data !== "string") return /** @type {Table} */ (data);
  const url = new URL(data, document.baseURI);
  return /** @type {Table} */ (await fetchJson(url).catch(() => {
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
 * @param {unknown} value
 * @param {string[]} truths
 * @returns {(cells: string[], folded: string[]) => boolean}
 */
function test({ match, column }, value, truths) {
  const text = fold(String(value)).trim();
  const words = text.split(/\s+/);
  const choices = new Set([value].flat());
  switch (match) {
    case "anywhere":
      return (_, folded) => words.every((word) => folded[folded.length - 1].includes(word));
    case "contains":
      return (_, folded) => folded[column].includes(text);
    case "number":
      return (cells) => cells[column] !== "" && Number(cells[column]) === value;
    case "truth":
      return (_, folded) => truths.includes(folded[column]);
    default:
      return (cells) => choices.has(cells[column]);
  }
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 * @param {string} caption
 */
function scrollingTable(headings, rows, caption) {
  /** @type {(cells: string[], name: "th" | "td") => Node} */
  const row = (cells, name) =>
    element("tr", cells.map((cell) => element(name, [element("bdi", [cell])])));
  const table = element("table", [
    element("caption", [caption]),
    element("thead", [row(headings, "th")]),
    element("tbody", rows.map((cells) => row(cells, "td"))),
  ]);
  table.className = "webmcp-table";
  const scroller = { className: "webmcp-scroll", role: "group", ariaLabel: caption, tabIndex: 0 };
  return Object.assign(element("div", [table]), scroller);
}

/** @param {LookupSubmission} submission */
export default async function lookup(submission) {
  const { settings: { filters, limit, truths }, formData, say } = submission;
  const [table] = await Promise.all([loadTable(submission), resultStyles()]);
  const folded = table.folded ??= table.rows.map(foldRow);
  const tests = filters.filter(({ field }) => formData.get(field)).map((filter) => {
    const value = submission.values[filter.field];
    // A choice with one option is a boolean in the schema.
    return test(filter, value === true ? formData.get(filter.field) : value, truths);
  });
  const found = table.rows.filter((cells, index) =>
    tests.every((fits) => fits(cells, folded[index]))
  );
  const shown = found.slice(0, limit);

  const caption = say("rows", { shown: shown.length, total: found.length });
  submission.display = found.length
    ? scrollingTable(table.headings, shown, caption)
    : element("div", [say("no_results")]);
  const result = shown.map((cells) =>
    Object.fromEntries(cells.map((cell, column) => [table.names[column], cell]))
  );
  return { status: "success", result, total: found.length };
}
