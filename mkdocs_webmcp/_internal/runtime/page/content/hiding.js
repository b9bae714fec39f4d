// Hides the rows that a `table` form has filtered out, and the tables and subsections left empty.
// It only sets an attribute and moves nothing, so a script that sorts a table keeps working.

/** @import { Matches } from "../../core/lookup/types.d.ts" */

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
  for (let next = heading; (next = /** @type {Element} */ (next.nextElementSibling));) {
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
export function hideRows(form, matches, spared) {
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
export function showAll(form) {
  hiddenBy.delete(form);
  draw(Infinity);
}

/**
 * @param {Element} form
 * @param {Element} node
 */
export const isHiddenBy = (form, node) =>
  [...hiddenBy.get(form) ?? []].some((hidden) => hidden.contains(node));
