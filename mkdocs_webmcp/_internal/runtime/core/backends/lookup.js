/** @import { Backend, Context, Say } from "../../types.d.ts" */
/** @import { Cell, Lookup, Matches, Rows, Table } from "../lookup/types.d.ts" */

import { Refusal } from "../answer.js";
import { fetchJson } from "../fetch-json.js";
import { describeMiss, mapCell, matchingRows, ownValue } from "../lookup/filters.js";

/**
 * A server may answer any URL with some JSON of its own.
 * @param {unknown} json
 */
const isTable = (json) => Array.isArray(/** @type {Table} */ (json)?.columns?.[0]?.cells);

/**
 * @param {Context} context
 * @returns {Promise<Table>}
 */
async function loadTable(context) {
  const { data, baseUrl, say } = context;
  // An encrypted page holds its own data, which must not lie beside it in the clear.
  if (typeof data !== "string") return /** @type {Table} */ (data);
  const url = new URL(data, baseUrl);
  return /** @type {Table} */ (await fetchJson(url, context, isTable).catch(() => {
    throw new Refusal(say("not_loaded", { url }), { forPerson: say("not_started") });
  }));
}

/** @type {Backend<Lookup, Matches>} */
export const findMatches = async (lookup, values, context) => {
  const table = await loadTable(context);
  const { baseUrl, fields } = context;
  const root = new URL(lookup.root, baseUrl).href;
  return {
    table,
    ...matchingRows(table, lookup, fields, values),
    skipped: Number(lookup.offset && values[lookup.offset] || 0),
    urlOf(link = "") {
      const base = /^[#?]/.test(link) ? baseUrl : root;
      return link && URL.canParse(link, base) ? new URL(link, base).href : "";
    },
  };
};

/**
 * @param {Matches} matches
 * @param {Lookup} lookup
 * @param {number} row
 */
function rowInAnswer({ table, urlOf }, { columns }, row) {
  /** @type {[string, Cell][]} */
  const entries = [];
  for (const [number, { name }] of columns.entries()) {
    const { cells, links, targets, markdown } = table.columns[number];
    if (markdown) {
      const pieces = markdown[row]?.split("\0").map((it, n) => n % 2 && urlOf(it) || it);
      if (pieces) entries.push([name, pieces.join("")]);
      continue;
    }
    /** A link to a Markdown source file would lead an agent nowhere. */
    const withUrls = (/** @type {string} */ item) =>
      item.replace(/(?<=\]\()[^\s:)]+(?=[\s)])/g, (href) => urlOf(ownValue(targets, href)) || href);
    entries.push([name, targets ? mapCell(cells[row], withUrls) : cells[row]]);
    const urls = mapCell(links?.[row] ?? "", urlOf);
    if ([urls].flat().some(Boolean)) entries.push([`${name}_url`, urls]);
  }
  return Object.fromEntries(entries);
}

/**
 * @param {Matches} matches
 * @param {Lookup} lookup
 * @param {Say} say
 * @returns {Rows}
 */
export function answerFrom(matches, lookup, say) {
  const { rows, skipped, miss } = matches;
  const end = skipped + lookup.limit;
  return {
    status: "success",
    result: rows.slice(skipped, end).map((row) => rowInAnswer(matches, lookup, row)),
    total: rows.length,
    ...miss && { note: describeMiss(miss.field.name, miss, say) },
    ...end < rows.length && { [`next_${lookup.offset}`]: end },
  };
}

/** @type {Backend<Lookup, Rows>} */
export const runLookup = async (lookup, values, context) =>
  answerFrom(await findMatches(lookup, values, context), lookup, context.say);
