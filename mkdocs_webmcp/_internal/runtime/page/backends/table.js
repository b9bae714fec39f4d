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
  const { miss, rows, table: { numbers } } = matches;
  const answer = answerFrom(matches, settings, say);
  matchesBehind.set(answer, matches);
  const count = say("rows_left", { shown: rows.length, total: numbers?.length });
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
  /** @type {Element | undefined} It stays on view, even if a choice cannot be taken back. */
  let jumpedTo;

  /**
   * @param {Element | undefined} target
   * @returns {boolean} Whether the filter was in the way.
   */
  function clearWayTo(target) {
    if (!target || !isHiddenBy(host, target)) return false;
    jumpedTo = target;
    showAll(host);
    const filters = specs.filter(({ type }) => type !== "hidden");
    // The reader has not chosen this, so what they have asked us to remember stays.
    controller.change(new Map(filters.map(({ name }) => [name, []])), false);
    return true;
  }

  function followAddress() {
    if (clearWayTo(targetOf(location))) setTimeout(() => jumpedTo?.scrollIntoView());
  }

  controller.changes.addEventListener("drawn", () => {
    const before = shown;
    shown = matchesBehind.get(Object(display.result?.answer));
    if (shown === before) return;
    hideRows(host, shown, jumpedTo);
    // A default or a remembered choice may hide the row that the reader has come for.
    if (!before && !controller.isUsed) queueMicrotask(followAddress);
  }, { signal });
  controller.changes.addEventListener("chosen", () => jumpedTo = undefined, { signal });
  addEventListener("hashchange", followAddress, { signal });
  // No `hashchange` comes for a link to the present address, or with instant navigation.
  addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const link = target instanceof Element && target.closest("a");
    if (link && !(ctrlKey || metaKey || shiftKey)) clearWayTo(targetOf(link));
  }, { signal, capture: true });
  signal.addEventListener("abort", () => showAll(host));
}

provide("table", table);
provide("rows", followResults);
