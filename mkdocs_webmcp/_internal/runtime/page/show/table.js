/** @import { Lookup, Rows } from "../../core/backends/lookup.js" */
/** @import { Show } from "../types.d.ts" */

import { element } from "../element.js";

/**
 * @param {string[]} cells
 * @param {"th" | "td"} name
 */
const tableRow = (cells, name) =>
  element("tr", cells.map((cell) => element(name, [element("bdi", [cell])])));

/** @type {Show<Lookup, Rows>} */
export const showTable = ({ result, total }, { columns }, { say }) => {
  if (!total) return { nodes: [element("div", [say("no_results")])], summary: say("no_results") };
  const summary = say("rows", { shown: result.length, total });
  const table = element("table", [
    element("caption", [summary]),
    element("thead", [tableRow(columns.map(({ label }) => label), "th")]),
    element("tbody", result.map((row) => tableRow(columns.map(({ name }) => row[name]), "td"))),
  ], { className: "webmcp-table" });
  const scroller = { className: "webmcp-scroll", role: "group", ariaLabel: summary, tabIndex: 0 };
  return { nodes: [element("div", [table], scroller)], summary };
};
