// Filters the page's own tables. `backends/lookup/page_tables.py` has numbered their rows.

/** @import { Lookup, Matches } from "../../core/lookup/types.d.ts" */
/** @import { Controller } from "../controller.js" */
/** @import { PageBackend } from "../types.d.ts" */

import { answerFrom, findMatches } from "../../core/backends/lookup.js";
import { inPeoplesWords } from "../../core/lookup/filters.js";
import { hideRows, isHiddenBy, showAll } from "../content/hiding.js";
import { element } from "../element.js";
import { provide } from "../provide.js";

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
    if (!target || !isHiddenBy(host, target)) return false;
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
