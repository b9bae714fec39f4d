/** @import { Column, Lookup, Matches, Tree } from "../../core/backends/lookup.d.ts" */
/** @import { Say } from "../../types.d.ts" */
/** @import { PageBackend, Shown } from "../types.d.ts" */

import { answerFrom, findMatches, inPeoplesWords, ownValue } from "../../core/backends/lookup.js";
import { element } from "../element.js";
import { provide } from "../provide.js";

const UNWRAPPED_LENGTH = 16;

/**
 * @param {string | undefined} href
 * @param {(Node | string)[]} nodes
 */
const linked = (href, nodes) => href ? [element("a", nodes, { href })] : nodes;

/**
 * @param {Tree} tree
 * @param {(href: string) => string} urlOf
 * @returns {(Node | string)[]}
 */
const treeNodes = (tree, urlOf) =>
  tree.flatMap((node) => {
    if (typeof node === "string") return [node];
    const children = treeNodes(node.children, urlOf);
    return node.href ? linked(urlOf(node.href), children) : [element(node.tag, children)];
  });

/**
 * @param {Column} column
 * @param {number} row
 * @param {Matches["urlOf"]} urlOf
 */
function tableCell({ cells, links, trees, targets }, row, urlOf) {
  const link = links?.[row];
  const items = [cells[row]].flat().map((item, index) => {
    const url = urlOf(Array.isArray(link) ? link[index] : link);
    // A link cannot hold another.
    const innerUrl = (/** @type {string} */ href) => url ? "" : urlOf(ownValue(targets, href));
    return item &&
      element("bdi", linked(url, treeNodes(ownValue(trees, item) ?? [item], innerUrl)));
  });
  const cell = element("td", items.filter(Boolean).flatMap((item) => [", ", item]).slice(1));
  cell.classList.toggle("webmcp-long", Number(cell.textContent?.length) > UNWRAPPED_LENGTH);
  return cell;
}

/**
 * @param {Matches} matches
 * @param {Lookup} lookup
 * @param {Say} say
 * @returns {Shown}
 */
function showTable({ table, rows, skipped, urlOf, miss }, { columns, limit }, say) {
  const total = rows.length;
  if (!total) {
    const summary = miss ? inPeoplesWords(miss, say) : say("no_results");
    return { nodes: [element("div", [summary], { className: "webmcp-narrowed" })], summary };
  }
  const headings = columns.map(({ label }) =>
    element("th", [element("bdi", [label])], { scope: "col" })
  );
  const count = element("span");
  const body = element("tbody");
  const parts = [element("caption", [count]), element("thead", [element("tr", headings)]), body];
  const scroller = element("div", [element("table", parts, { className: "webmcp-table" })], {
    className: "webmcp-scroll",
    role: "group",
    tabIndex: 0,
  });
  const button = element("button", [say("show_more")], { type: "button" });
  const spoken = element("span", [], { className: "webmcp-spoken", ariaLive: "polite" });
  let end = skipped;

  function addRows() {
    const added = rows.slice(end, end + limit).map((row) =>
      element("tr", columns.map((_, number) => tableCell(table.columns[number], row, urlOf)))
    );
    for (const row of added) body.append(row);
    end += added.length;
    const shown = skipped && end > skipped ? `${skipped + 1}–${end}` : end - skipped;
    const summary = scroller.ariaLabel = count.textContent = say("rows", { shown, total });
    if (end >= total) button.remove();
    return { summary, first: added[0] };
  }

  const whole = element("div", [scroller, button, spoken], { className: "webmcp-rows" });
  whole.classList.toggle("webmcp-narrowed", total < table.columns[0].cells.length);
  button.addEventListener("click", () => {
    const { summary, first } = addRows();
    spoken.textContent = summary;
    // Reading goes on where the new rows start, and the button may be gone.
    first.tabIndex = -1;
    first.focus();
  });
  return { nodes: [whole], summary: addRows().summary };
}

/** @type {PageBackend<Lookup>} */
async function lookup(settings, values, context) {
  const matches = await findMatches(settings, values, context);
  // A person cannot see, or clear, an offset that a failed call has left in the form.
  if (!context.agentInvoked) matches.skipped = 0;
  // People can go on past the rows of the answer, so the table gets all the matches.
  const show = () => showTable(matches, settings, context.say);
  return { answer: answerFrom(matches, settings, context.say), show };
}

provide("lookup", lookup);
