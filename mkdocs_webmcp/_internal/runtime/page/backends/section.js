// The page itself is a section's result: its code shows the reader's values, in place of the texts
// that `replaces` names. The build finds the same places, in `page_text/sections.py` and
// `sections/fields.py`. A picker beside tabs loads this script too, for `page-choice.js`.

/** @import { Section } from "../../core/backends/section.js" */
/** @import { Controller } from "../controller.js" */
/** @import { PageBackend, Parts } from "../types.d.ts" */

import { refuseUnplain, runSection } from "../../core/backends/section.js";
import { isPlain } from "../../core/values.js";
import { element } from "../element.js";
import { linkToTabs } from "../page-choice.js";
import { provide } from "../provide.js";

/** @typedef {Map<string, string>} Replacements For each text, the value, which may be empty. */
/** @typedef {(values?: Replacements) => void} Place It shows its value, or else the page's text. */

const BOXES = ".tabbed-block,.tabbed-content,.admonition,details";
const CODE = ":is(code,pre:not(:has(code))):not(.mermaid,.mermaid *,.linenos *,webmcp-form *)";
const SECTION_STARTS = ":is(h1,h2,h3,h4,h5,h6)[id],div.footnote";
/** These stand inside a block, and are no part of its code. */
const NOT_CODE = ".linenos,.md-annotation";
/** A copy button prefers these to the code. Authors set the first, and sites' scripts the second. */
const COPIES = ["data-copy", "data-clipboard-text"];
const WORD = String.raw`[\p{L}\p{N}_]`;

/** @type {Map<Controller, Replacements>} Where two forms replace one text, the later one wins. */
const forms = new Map();
/**
 * `paint` finds each piece of code's places once, so that a keystroke only has to write the value.
 * @type {Map<Element, Place[]>}
 */
const places = new Map();

/** @param {Element} start The footnotes count as a section of the second level. */
const levelOf = (start) => Number(start.localName[1]) || 2;

/** @param {Controller} controller */
function codeIn({ config, host }) {
  const heading = document.getElementById(/** @type {Section} */ (config.settings).heading);
  const box = heading?.closest(BOXES);
  const scope = box ?? host.closest(".md-content,[role=main],main") ?? document.body;
  let nodes = [...scope.querySelectorAll(`${CODE},${SECTION_STARTS}`)];
  if (heading) {
    nodes = nodes.slice(nodes.indexOf(heading) + 1);
    const end = nodes.findIndex((node) =>
      node.matches(SECTION_STARTS) && levelOf(node) <= levelOf(heading) &&
      node.closest(BOXES) === box
    );
    if (end >= 0) nodes.length = end;
  }
  return nodes.filter((node) => !node.matches(SECTION_STARTS));
}

/**
 * The text nodes and line breaks of a piece of code.
 * @param {Node} parent
 * @returns {Node[]}
 */
const leavesIn = (parent) =>
  [...parent.childNodes].flatMap((node) => {
    if (node instanceof Text || node.nodeName === "BR") return [node];
    return node instanceof Element && !node.matches(NOT_CODE) ? leavesIn(node) : [];
  });

/** @param {string[]} texts It finds each as a whole, and the longest where two start together. */
function patternFor(texts) {
  const whole = texts.sort((one, other) => other.length - one.length).map((text) =>
    `(?<!${WORD}(?=${WORD}))${text.replace(/[$(-+.?[-^{-}]/g, "\\$&")}(?!(?<=${WORD})${WORD})`
  );
  return new RegExp(whole.join("|"), "gu");
}

/**
 * A highlighter may have split the text over several spans. They all stay, emptied.
 * @param {string} text
 * @param {Text[]} pieces
 * @returns {Place}
 */
function placeOf(text, pieces) {
  const shown = new Text();
  const mark = element("mark", [shown], { className: "webmcp-value" });
  const own = pieces.map(({ data }) => data);
  // The value takes the colour of the longest piece, and not that of a bracket.
  const longest = pieces.reduce((one, other) => other.length > one.length ? other : one);
  return (values) => {
    const value = values?.get(text) ?? "";
    // The page's own text has to change only when a value comes or goes.
    if (!value !== !shown.data) {
      pieces.forEach((piece, index) => piece.data = value ? "" : own[index]);
      if (value) longest.before(mark);
      else mark.remove();
    }
    if (value !== shown.data) shown.data = value;
  };
}

/**
 * Keeps the text that a copy button takes from an attribute in step with the code. If a site's script
 * sets the attribute only later, its text may hold an old value, so the place removes it.
 * @param {Element} code
 * @param {string} attribute One of `COPIES`.
 * @param {RegExp} pattern
 * @returns {Place}
 */
function placeInCopy(code, attribute, pattern) {
  const selector = `[${attribute}]`;
  const holder = () => code.closest(selector) ?? code.closest("pre")?.querySelector(selector);
  const own = holder()?.getAttribute(attribute);
  return (values) => {
    const copy = own?.replace(pattern, (text) => values?.get(text) || text);
    if (copy) holder()?.setAttribute(attribute, copy);
    else holder()?.removeAttribute(attribute);
  };
}

/**
 * @param {Element} code
 * @param {string[]} texts
 * @returns {Place[]}
 */
function placesIn(code, texts) {
  let whole = "";
  const leaves = leavesIn(code).map((node) => {
    const start = whole.length;
    whole += node.nodeValue ?? "\n";
    return { node, start };
  });
  // Prose speaks of a text that stands alone in inline code.
  if (!code.matches("pre,pre>*") && texts.includes(whole.trim())) return [];
  const pattern = patternFor(texts);
  // From the end, so that the offsets of the leaves that are left stay true.
  const found = [...whole.matchAll(pattern)].reverse().map(({ 0: text, index: from }) => {
    const to = from + text.length;
    const pieces = [];
    for (let leaf; (leaf = leaves.pop());) {
      const { node, start } = leaf;
      if (start < to && node instanceof Text) {
        if (to - start < node.length) node.splitText(to - start);
        pieces.unshift(start < from ? node.splitText(from - start) : node);
      }
      if (start < from) leaves.push(leaf);
      if (start <= from) break;
    }
    return placeOf(text, pieces);
  });
  return found[0] ? [...found, ...COPIES.map((name) => placeInCopy(code, name, pattern))] : [];
}

function forgetPlaces() {
  for (const place of [...places.values()].flat()) place();
  places.clear();
  themeChanges.takeRecords();
}

function paint() {
  /** @type {Map<Element, Replacements>} */
  const wanted = new Map();
  for (const [controller, values] of forms) {
    for (const code of codeIn(controller)) {
      const own = wanted.get(code) ?? new Map();
      for (const [text, value] of values) own.set(text, value || own.get(text));
      wanted.set(code, own);
    }
  }
  for (const [code, values] of wanted) {
    const found = places.get(code) ?? placesIn(code, [...values.keys()]);
    places.set(code, found);
    for (const place of found) place(values);
  }
  themeChanges.takeRecords();
}

// A theme may redraw a block, or add one: Material keeps an annotation's code out of the page until
// the reader opens it. The functions above drop the records of their own changes.
const themeChanges = new MutationObserver((records) => {
  const touchesCode = records.some(({ target, addedNodes }) =>
    (target instanceof Element && target.closest(CODE)) ||
    [...addedNodes].some((node) => node instanceof Element && node.querySelector(CODE))
  );
  if (!touchesCode) return;
  forgetPlaces();
  paint();
});

// At this event highlight.js redraws each block from its text, which has to be the page's own.
addEventListener("DOMContentLoaded", () => {
  forgetPlaces();
  setTimeout(paint);
}, true);

/**
 * The reader's valid values. An agent's never show.
 * @param {Controller} controller
 * @returns {Replacements}
 */
function replacementsOf({ call: { layers }, config, rules, specs }) {
  const entries = layers.overDefaults(layers.draft);
  const [sent, problems] = [rules.sent(entries), new Map(rules.problems(entries))];
  return new Map(/** @type {Section} */ (config.settings).texts.map(([text, name]) => {
    const value = String(sent.get(name)?.[0] ?? "");
    const isOption = specs.find((field) => field.name === name)?.options;
    return [text, !problems.has(name) && (isOption || isPlain(value)) ? value : ""];
  }));
}

/**
 * @param {Controller} controller
 * @param {AbortSignal} signal
 */
function showValues(controller, signal) {
  const update = () => {
    const [before, values] = [forms.get(controller), replacementsOf(controller)];
    if ([...values].every(([text, value]) => value === (before?.get(text) ?? ""))) return;
    // The form moves to the end of the map. If it is new there, its texts have yet to be found.
    if (!forms.delete(controller)) forgetPlaces();
    forms.set(controller, values);
    themeChanges.observe(document.body, { childList: true, subtree: true });
    paint();
  };
  controller.changes.addEventListener("drawn", update, { signal });
  signal.addEventListener("abort", () => forms.delete(controller));
  update();
}

/** @type {PageBackend<Section>} */
async function section(settings, values, context) {
  // A reader needs only to hear of a faulty value, so their browser fetches no Markdown.
  refuseUnplain(values, context);
  const answer = context.agentInvoked
    ? await runSection(settings, values, context)
    : { status: "success" };
  return { answer, show: () => ({ summary: "" }) };
}

/** @type {Parts["content"]} */
const content = (controller, signal, origins) => {
  linkToTabs(controller, signal, origins);
  if (controller.config.kind === "section") showValues(controller, signal);
};

provide("section", section);
provide("content", content);
