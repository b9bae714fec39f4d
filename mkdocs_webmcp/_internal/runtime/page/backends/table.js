// Filters the page's own tables. `lookups/page_tables.py` has numbered their rows.
//
// It hides the rows that do not match, and the tables and subsections left empty. It only sets an
// attribute and moves nothing, so a script that sorts a table keeps working.

/** @import { Lookup, Matches } from "../../core/backends/lookup.d.ts" */
/** @import { Controller } from "../controller.js" */
/** @import { PageBackend } from "../types.d.ts" */

import { answerFrom, findMatches, inPeoplesWords } from "../../core/backends/lookup.js";
import { element } from "../element.js";
import { provide } from "../provide.js";

const FILTERED = "data-webmcp-filtered";
const IN_A_BOX = ":is(.tabbed-set,.admonition,details,table) *";
/** The last subsection runs on into the footnotes and what the theme puts under the content. */
const NEVER_HIDDEN = ".footnote,aside,form,webmcp-form,:has(webmcp-form)";
/** A browser takes half a second to lay out 5,000 rows, and the reader's next key would wait. */
const MOST_AT_ONCE = 1500;
const BATCH = 250;

/** @type {Map<Element, Set<Element>>} What each form hides. Two forms may filter one table. */
const hiddenBy = new Map();
let nextFrame = 0;

/**
 * @param {Set<Element>} holders This adds the element, and all that hold it.
 * @param {Element | null | undefined} node
 */
function addWithAncestors(holders, node) {
  for (; node && !holders.has(node); node = node.parentElement) holders.add(node);
}

/**
 * A heading, and the elements beside it up to the next heading of its level or a higher one.
 * @param {Element} heading
 */
function subsectionOf(heading) {
  const ends = ["h1", "h2", "h3", "h4", "h5", "h6"].slice(0, Number(heading.localName[1]));
  const parts = [heading];
  for (let next = heading.nextElementSibling; next; next = next.nextElementSibling) {
    const holdsEnd = next.localName !== "table" &&
      next.querySelector(`:is(${ends}):not(${IN_A_BOX})`);
    if (ends.includes(next.localName) || holdsEnd) break;
    parts.push(next);
  }
  return parts;
}

/** @param {number} mostAtOnce If more elements come back, each frame shows a batch, from the top. */
function draw(mostAtOnce) {
  cancelAnimationFrame(nextFrame);
  const sets = [...hiddenBy.values()];
  const returning = [...document.querySelectorAll(`[${FILTERED}]`)]
    .filter((node) => !sets.some((hidden) => hidden.has(node)));
  if (returning.length > mostAtOnce) {
    returning.length = BATCH;
    nextFrame = requestAnimationFrame(() => draw(mostAtOnce));
  }
  for (const node of returning) node.removeAttribute(FILTERED);
  for (const hidden of sets) for (const node of hidden) node.toggleAttribute(FILTERED, true);
}

/**
 * @param {Element} form
 * @param {Matches | undefined} matches
 * @param {Element} [spared] It shows, and so does what holds it.
 */
function hideRows(form, matches, spared) {
  const { rowNumbers = [], subsections = [] } = matches?.table ?? {};
  const own = new Set(rowNumbers);
  const left = new Set(matches?.rows.map((row) => rowNumbers[row]));
  /** @type {Set<Element>[]} */
  const [hidden, holdsAny, holdsShown] = [new Set(), new Set(), new Set()];
  addWithAncestors(holdsShown, spared);
  const content = form.closest(".md-content,[role=main],main") ?? document;
  for (const row of content.querySelectorAll("tr[data-webmcp-row]")) {
    const number = Number(row.getAttribute("data-webmcp-row"));
    if (!own.has(number)) continue;
    addWithAncestors(holdsAny, row.parentElement);
    if (left.has(number) || row.contains(form)) addWithAncestors(holdsShown, row.parentElement);
    else if (!holdsShown.has(row)) hidden.add(row);
  }
  const tables = [...holdsAny].filter((node) => node.localName === "table").map((it) => [it]);
  const headings = subsections.flatMap((id) => document.getElementById(id) ?? []);
  for (const parts of hidden.size ? [...tables, ...headings.map(subsectionOf)] : []) {
    if (!parts.some((it) => holdsAny.has(it)) || parts.some((it) => holdsShown.has(it))) continue;
    for (const part of parts) if (!part.matches(NEVER_HIDDEN)) hidden.add(part);
  }
  hiddenBy.set(form, hidden);
  draw(MOST_AT_ONCE);
}

/**
 * Brings back all that the form has hidden, with no batches, since a jump is about to scroll.
 * @param {Element} form
 */
function showAll(form) {
  hiddenBy.delete(form);
  draw(Infinity);
}

/** @type {WeakMap<object, Matches>} An answer has only the first rows, and the page needs all. */
const matchesBehind = new WeakMap();

/** @type {PageBackend<Lookup>} */
async function table(settings, values, context) {
  const { say } = context;
  const matches = await findMatches(settings, values, context);
  const { miss, rows, table: { rowNumbers } } = matches;
  const answer = answerFrom(matches, settings, say);
  matchesBehind.set(answer, matches);
  const count = say("rows_left", { shown: rows.length, total: rowNumbers?.length });
  const summary = miss ? `${count} ${inPeoplesWords(miss, say)}` : count;
  return { answer, show: () => ({ nodes: [element("div", [summary])], summary }) };
}

/**
 * The element of this page that an address leads to.
 * @param {{ origin: string, pathname: string, hash: string }} address
 */
function targetOf({ origin, pathname, hash }) {
  if (origin + pathname !== location.origin + location.pathname) return;
  // `decodeURIComponent` throws at a stray percent sign, which an id may have.
  const id = hash.slice(1).replace(/(%[\da-f]{2})+/gi, (bytes) => {
    return new URLSearchParams(`id=${bytes}`).get("id") ?? bytes;
  });
  return document.getElementById(id) ?? document.getElementsByName(id)[0];
}

/**
 * Keeps the tables in step with the reader's result. With none, as for a faulty value, all rows show.
 * @param {Controller} controller
 * @param {AbortSignal} signal
 */
function followResults(controller, signal) {
  const { call: { display }, host, specs } = controller;
  /** @type {Matches | undefined} */
  let shown;
  /** @type {Element | undefined} Where the reader has jumped, perhaps before the result had come. */
  let target;
  /** @type {Element | undefined} It stays on view, even if a choice cannot be taken back. */
  let spared;

  /** @returns {boolean} Whether the filter was in the way. */
  function clearWay() {
    const hidden = [...hiddenBy.get(host) ?? []];
    if (!hidden.some((node) => node.contains(target ?? null))) return false;
    spared = target;
    showAll(host);
    const filters = specs.filter(({ type }) => type !== "hidden");
    // The reader has not chosen this, so what they have asked us to remember stays.
    controller.change(new Map(filters.map(({ name }) => [name, []])), false);
    return true;
  }

  /** The browser has tried to scroll already, and found nothing there. */
  function jumpAgain() {
    if (clearWay()) setTimeout(() => spared?.scrollIntoView());
  }

  controller.changes.addEventListener("drawn", () => {
    const before = shown;
    shown = matchesBehind.get(Object(display.result?.answer));
    if (shown === before) return;
    hideRows(host, shown, spared);
    // A default or a remembered choice may hide the row that the reader has come for.
    if (!before && !controller.isUsed) target ??= targetOf(location);
    queueMicrotask(() => {
      jumpAgain();
      if (shown) target = undefined;
    });
  }, { signal });
  controller.changes.addEventListener("chosen", () => target = spared = undefined, { signal });
  addEventListener("hashchange", () => {
    target = targetOf(location);
    jumpAgain();
  }, { signal });
  // No `hashchange` comes for a link to the present address, or with instant navigation.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    target = targetOf(link);
    clearWay();
  }, { signal, capture: true });
  signal.addEventListener("abort", () => showAll(host));
}

provide("table", table);
provide("rows", followResults);
