// Finds the rows that match, and what to try when none does. What a filter compares is worked out once
// for each table, so that a keystroke costs no more than one pass over texts that are ready.

/** @import { Backend, Context, FieldSpec, Say, Values } from "../../types.d.ts" */
/** @import { Cell, Column, Filter, Lookup, Matches, Miss, Rows, Table, Tree } from "./lookup.d.ts" */

import { Refusal } from "../answer.js";
import { closest, fold } from "../comparing.js";
import { fetchJson } from "../fetching.js";
import { captionOf, isBoolean, textsOf } from "../values.js";

const MIDNIGHT = "00:00:00.000";
const MOST_VALUES = 5;
const FEW_VALUES = 12;
const COMPARED_VALUES = 500;
const LONGEST_VALUE = 40;

/** @type {WeakMap<Table, Map<string, Cell[]>>} */
const comparedByTable = new WeakMap();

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
const mapCell = (cell, change) => typeof cell === "string" ? change(cell) : cell.map(change);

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
function readableText({ trees }, item) {
  const tree = ownValue(trees, item);
  return tree ? textOfTree(tree) : item;
}

/**
 * The same for texts that look the same.
 * @param {string} text
 */
const spelling = (text) => text.normalize().replace(/\s+/g, " ").trim();

/**
 * By way of upper case, in which `ß` is `SS`.
 * @param {string} text
 */
const choiceKey = (text) => spelling(text.normalize("NFKC")).toUpperCase().toLowerCase();

/** @param {string} text */
const searchable = (text) => fold(text).replace(/\s\s+|[^\S ]/g, " ").trim();

/**
 * A field's date or time, written as a column's `moments` are.
 * @param {string} text
 */
const withMilliseconds = (text) =>
  text.replace(/\d\d:.*/, (clock) => clock + MIDNIGHT.slice(clock.length));

/**
 * @param {Column} column
 * @param {(text: string) => string} change
 */
const eachText = (column, change) =>
  column.cells.map((cell) => mapCell(cell, (item) => change(readableText(column, item))));

/**
 * For each row, what the filter compares. `items` is for telling which cells equal a search.
 * @param {Table} table
 * @param {{ match: Filter["match"] | "items", column?: number }} filter
 * @returns {Cell[]}
 */
function compared(table, { match, column: number = 0 }) {
  const known = comparedByTable.get(table) ?? new Map();
  const key = `${match} ${number}`;
  const column = table.columns[number];
  const work = () => {
    switch (match) {
      case "anywhere": {
        const all = table.columns.map((_, column) =>
          compared(table, { match: "contains", column })
        );
        return column.cells.map((_, row) => all.map((texts) => texts[row]).join(" "));
      }
      case "contains":
        return compared(table, { match: "items", column: number })
          .map((cell) => typeof cell === "string" ? cell : cell.join(", "));
      case "items":
        return eachText(column, searchable);
      case "truth": {
        const truths = new Set(column.truths);
        return eachText(column, (text) => truths.has(text) ? "true" : "");
      }
      case "moment":
        return eachText(column, (text) => ownValue(column.moments, text) ?? "");
      case "number":
        return eachText(column, (text) => ownValue(column.numbers, text) ?? text.trim());
      default:
        return eachText(column, choiceKey);
    }
  };
  comparedByTable.set(table, known);
  if (!known.has(key)) known.set(key, work());
  return known.get(key);
}

/**
 * @param {Filter["match"]} match
 * @param {string[]} wanted
 * @returns {(text: string) => boolean}
 */
function textTest(match, wanted) {
  const folded = searchable(wanted[0]);
  const words = [...new Set(folded.split(" "))];
  const moment = withMilliseconds(wanted[0]);
  const keys = new Set(wanted.map(choiceKey));
  switch (match) {
    case "anywhere":
      return (text) => words.every((word) => text.includes(word));
    case "contains":
      return (text) => text.includes(folded);
    case "number":
      return (text) => text !== "" && Number(text) === Number(folded);
    case "moment":
      return (text) => text === moment;
    case "truth":
      return Boolean;
    default:
      return (text) => keys.has(text);
  }
}

/**
 * @param {Cell} cell
 * @param {(text: string) => boolean} fits
 */
const hasItem = (cell, fits) => typeof cell === "string" ? fits(cell) : cell.some(fits);

/**
 * Case does not matter, unless it is all that tells two options apart, as with `-v` and `-V`.
 * @param {Column} column
 * @param {string[]} options
 * @param {string[]} wanted
 * @returns {((row: number) => boolean) | undefined} If there are such options.
 */
function caseTest(column, options, wanted) {
  const keys = new Set(wanted.map(choiceKey));
  const rivals = new Set(options.filter((option) => keys.has(choiceKey(option))).map(spelling));
  for (const text of wanted) rivals.delete(spelling(text));
  if (!rivals.size) return;
  return (row) =>
    hasItem(column.cells[row], (item) => {
      const text = readableText(column, item);
      return keys.has(choiceKey(text)) && !rivals.has(spelling(text));
    });
}

/**
 * Puts the rows with a cell that equals the text before those that only hold it.
 * @param {Table} table
 * @param {Filter} filter
 * @param {string} wanted Without case or accents.
 * @param {number[]} rows
 */
function exactFirst(table, { column }, wanted, rows) {
  const searched = (column === undefined ? [...table.columns.keys()] : [column])
    .map((column) => compared(table, { match: "items", column }));
  const isEqual = (/** @type {string} */ text) => text === wanted;
  const exact = new Set(rows.filter((row) => searched.some((it) => hasItem(it[row], isEqual))));
  return exact.size ? [...exact, ...rows.filter((row) => !exact.has(row))] : rows;
}

/**
 * @param {Table} table
 * @param {Lookup} lookup
 * @param {FieldSpec[]} fields
 * @param {Values} values
 * @returns {{ rows: number[], miss?: Miss }}
 */
function matchingRows(table, { filters }, fields, values) {
  let rows = table.columns[0].cells.map((_, row) => row);
  for (const filter of filters) {
    // Also while the field is empty, so that the first keystroke finds this done.
    const cells = compared(table, filter);
    const field = fields.find(({ name }) => name === filter.field);
    const wanted = textsOf(field, values);
    if (!wanted[0]) continue;
    const fits = textTest(filter.match, wanted);
    const before = rows;
    rows = rows.filter((row) => hasItem(cells[row], fits));
    const hasCase = caseTest(table.columns[filter.column ?? 0], field?.options ?? [], wanted);
    if (hasCase) rows = rows.filter(hasCase);
    if (field && before.length && !rows.length) {
      const near = nearValues(table, filter, searchable(wanted[0]), before);
      const all = fewValues(table, filter, before);
      return { rows, miss: { field, wanted, near, all } };
    }
  }
  // A search sorts last, and so counts for more than a text field.
  for (const kind of ["contains", "anywhere"]) {
    for (const filter of filters.filter(({ match }) => match === kind)) {
      const wanted = searchable(String(values[filter.field] ?? ""));
      if (wanted) rows = exactFirst(table, filter, wanted, rows);
    }
  }
  return { rows };
}

/**
 * All values that the filter could have matched, if they are few and short. Otherwise none.
 * @param {Table} table
 * @param {Filter} filter
 * @param {number[]} rows Those that the earlier filters have left.
 */
function fewValues(table, filter, rows) {
  const { match, column } = filter;
  if (column === undefined || match === "truth") return [];
  /** @type {Set<string>} */
  const values = new Set();
  const own = table.columns[column];
  const cells = /number|moment/.test(match) ? compared(table, filter) : own.cells;
  for (const row of rows) {
    for (const item of [cells[row]].flat()) {
      const value = asTyped(match, readableText(own, item).trim());
      if (value && (match !== "number" || !isNaN(Number(value)))) values.add(value);
      if (values.size > FEW_VALUES || value.length > LONGEST_VALUE) return [];
    }
  }
  return [...values];
}

/**
 * A field takes a time without its empty seconds.
 * @param {Filter["match"]} match
 * @param {string} value
 */
const asTyped = (match, value) => match === "moment" ? value.replace(/(:00)?\.000$/, "") : value;

/**
 * Values that the filter could have matched, the nearest first.
 * @param {Table} table
 * @param {Filter} filter
 * @param {string} wanted Without case or accents.
 * @param {number[]} rows Those that the earlier filters have left.
 * @returns {string[]}
 */
function nearValues(table, filter, wanted, rows) {
  const { match, column } = filter;
  if (match === "truth") return [];
  const cells = compared(table, filter);
  if (match === "number" || match === "moment") {
    const values = [...new Set(rows.flatMap((row) => cells[row]))].filter(Boolean);
    return nearestOnScale(match, wanted, values);
  }
  const searched = column === undefined ? table.columns : [table.columns[column]];
  const textsIn = (/** @type {number} */ row) =>
    searched.flatMap((own) => [own.cells[row]].flat().map((item) => readableText(own, item)));
  // A live table does this at each key, so the rows that hold half of the text go first.
  const middle = Math.ceil(wanted.length / 2);
  const halves = [wanted.slice(0, middle), wanted.slice(-middle)];
  const likely = rows.filter((row) => halves.some((half) => cells[row].includes(half)));
  const values = new Set();
  for (const row of likely.concat(rows).slice(0, COMPARED_VALUES)) {
    for (const text of textsIn(row)) {
      const isProse = match !== "choice" && text.length > LONGEST_VALUE;
      for (const value of isProse ? text.split(/\s+/) : [text]) values.add(value.trim());
    }
    if (values.size > COMPARED_VALUES) break;
  }
  values.delete("");
  const near = closest(wanted, [...values], (value) => [value]);
  // A choice is never mistyped, so any value that still has rows is of help.
  return (match === "choice" ? [...new Set([...near, ...values])] : near).slice(0, MOST_VALUES);
}

/**
 * @param {"number" | "moment"} match
 * @param {string} wanted
 * @param {string[]} values As a field takes them, but times have milliseconds.
 */
function nearestOnScale(match, wanted, values) {
  // The digits of a date or time, read as a decimal fraction, are in the order of time.
  const place = (/** @type {string} */ text) =>
    Number(match === "number" ? text : `0.${text.replace(/\D/g, "")}`);
  const target = place(wanted);
  return values
    .map((value) => ({ value, distance: Math.abs(place(value) - target) }))
    .filter(({ distance }) => distance >= 0)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_VALUES)
    .map(({ value }) => asTyped(match, value));
}

/**
 * @param {string} field
 * @param {Omit<Miss, "field">} miss
 * @param {Say} say
 */
function describeMiss(field, { wanted, near, all }, say) {
  const missed = say("no_match", { field, value: wanted.join(", ") });
  const isListed = all.length > near.length;
  // A full list of near values is a guess, which the whole list makes needless.
  const isNear = near.length && !(isListed && near.length === MOST_VALUES);
  return [
    missed,
    isNear && say("near_values", { values: near.join(", ") }),
    isListed && say("available", { options: all.join(", ") }),
  ].filter(Boolean).join(" ");
}

/**
 * People know a field and its options by their labels.
 * @param {Miss} miss
 * @param {Say} say
 */
export function inPeoplesWords({ field, ...miss }, say) {
  if (isBoolean(field)) return say("untick", { field: field.captions?.[0] ?? field.label });
  const [wanted, near, all] = [miss.wanted, miss.near, miss.all]
    .map((values) => values.map((value) => captionOf(field, value)));
  return describeMiss(field.label, { wanted, near, all }, say);
}

/**
 * A server may answer any URL with some JSON of its own.
 * @param {unknown} json
 */
const isTable = (json) => Array.isArray(/** @type {Table} */ (json)?.columns?.[0]?.cells);

/**
 * @param {Context} context
 * @returns {Promise<Table>}
 */
async function loadTable({ data, baseUrl, say, signal }) {
  // An encrypted page holds its own data, which must not lie beside it in the clear.
  if (typeof data !== "string") return /** @type {Table} */ (data);
  const url = new URL(data, baseUrl);
  return /** @type {Table} */ (await fetchJson(url, signal, isTable).catch(() => {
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
      // Every second piece is a link.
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
