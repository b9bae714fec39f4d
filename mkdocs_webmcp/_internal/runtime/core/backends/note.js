// A template's note and links. Values go into a tree, and so can never become markup.

/** @import { Condition } from "../conditions.js" */
/** @import { Pieces, Source } from "./filling.js" */

import { applies, textOf } from "./filling.js";

/**
 * @typedef {"b" | "i" | "code" | "br" | "a"} Tag
 * @typedef {Pieces | Note | { tag: Tag, url?: Pieces, parts: Written[] }} Written From the build.
 * @typedef {{ when: Condition, parts: Written[] }} Note One of a list, each on a line of its own.
 * @typedef {string | { tag: Tag, href?: string, parts: Inline[] }} Inline With its values.
 */

/** What Markdown would take for syntax within a line. An underscore within a word is none. */
const SYNTAX = /[\\`*[\]]|\b_+|_\b/g;

/**
 * @param {Pieces} url
 * @param {Source} source
 * @param {string} baseUrl
 * @returns {string} Absolute. Empty if a value is missing, or if a raw one makes it no safe link.
 */
export function hrefOf(url, source, baseUrl) {
  const text = textOf(url, source);
  const isWhole = url.every((piece) => Object(piece).optional || textOf([piece], source));
  const href = isWhole && URL.canParse(text, baseUrl) ? new URL(text, baseUrl).href : "";
  // A site that is opened from a folder has `file:` links to its own pages.
  return /^(https?|mailto|tel):/.test(href) || href.startsWith(baseUrl.slice(0, 5)) ? href : "";
}

/**
 * @param {Written[]} written
 * @param {Source} source
 * @param {string} baseUrl
 * @returns {Inline[]}
 */
export function fillNote(written, source, baseUrl) {
  /** @type {Inline[]} */
  const filled = [];
  for (const part of written) {
    if (Array.isArray(part)) {
      filled.push(textOf(part, source).replace(/\s*[\n\r]\s*/g, " "));
      continue;
    }
    const parts = fillNote(part.parts, source, baseUrl);
    if ("tag" in part) {
      const href = part.url && hrefOf(part.url, source, baseUrl);
      filled.push(...href === "" ? parts : [{ tag: part.tag, href, parts }]);
    } else if (applies(part, source) && plainText(parts).trim()) {
      if (filled.length) filled.push({ tag: "br", parts: [] });
      filled.push(...parts);
    }
  }
  return filled;
}

/**
 * @param {Inline[]} parts
 * @returns {string}
 */
export const plainText = (parts) =>
  parts.map((part) =>
    typeof part === "string" ? part : part.tag === "br" ? " " : plainText(part.parts)
  ).join("");

/**
 * @param {string} before
 * @param {Inline} part
 * @returns {string}
 */
function append(before, part) {
  if (typeof part === "string") {
    return before + part.replace(SYNTAX, (found) => found.replace(/./g, "\\$&"))
      .replace(/&(?=#?\w+;)/g, "&amp;").replace(/<(?![\s=])/g, "&lt;");
  }
  const { tag, href = "", parts } = part;
  if (tag === "br") return before + "  \n";
  const inner = tag === "code" ? plainText(parts) : parts.reduce(append, "");
  if (href) {
    // After an exclamation mark, the link would be an image.
    return before.replace(/!$/, "\\!") + `[${inner}](${href.replace(/[ ()<>\\]/g, escape)})`;
  }
  let mark = { b: "**", i: "*", code: "`", a: "" }[tag];
  while (tag === "code" && inner.includes(mark)) mark += "`";
  const pad = tag === "code" && mark[1] ? " " : "";
  // Marks count only where they touch their text.
  return before + inner.replace(/\S(.*\S)?/s, (text) => mark + pad + text + pad + mark);
}

/** @param {Inline[]} parts */
export const toMarkdown = (parts) =>
  parts.reduce(append, "").trim().replace(/^ *(\d+(?=[.)] )|(?=[#>]|[+-][ -]))/gm, "$1\\");
