// `read_page`.

/** @import { Copy, Section, SiteContext } from "./types.d.ts" */

import { failure, Refusal } from "../answer.js";
import { closest } from "../closest.js";
import { fetchJson } from "../fetch-json.js";
import { fold } from "../fold.js";
import { buildOf, publishedUrl } from "./build.js";
import { offeredNames } from "./offered.js";
import { findPage, percentDecoded, urlInSite } from "./pages.js";

const PIECE_LENGTH = 8000;
const OUTLINE_ENTRIES = 200;
const SUGGESTED_SECTIONS = 60;

/**
 * The text that each `next_offset` was given for, by URL, until its last piece has been read.
 * @type {Map<string, string>}
 */
const textsBeingRead = new Map();

/**
 * A section with its subsections; undefined if there is none of that id or title.
 * @param {Section[]} sections
 * @param {string} name
 */
function sectionNamed(sections, name) {
  if (!name) return undefined;
  let start = sections.findIndex(({ id, innerIds }) => id === name || innerIds?.includes(name));
  if (start < 0) start = sections.findIndex(({ title }) => fold(title) === fold(name));
  if (start < 0) return undefined;
  const end = sections.findIndex(({ level }, index) =>
    index > start && level <= sections[start].level
  );
  return sections.slice(start, end < 0 ? undefined : end);
}

/**
 * @param {string} name
 * @param {Section[]} headed
 */
function noSuchSection(name, headed) {
  const likeliest = headed.length > SUGGESTED_SECTIONS
    ? [...new Set([...closest(name, headed, ({ id, title }) => [id, title]), ...headed])]
    : headed;
  const ids = likeliest.slice(0, SUGGESTED_SECTIONS).map(({ id }) => id).join(", ");
  const more = headed.length > SUGGESTED_SECTIONS ? ", and more" : "";
  return new Refusal(`The page has no section "${name}". It has: ${ids || "none"}${more}.`);
}

/**
 * Where the piece ends: after a paragraph or a line if possible, and never inside a character.
 * @param {string} text
 * @param {number} offset
 */
function endOfPiece(text, offset) {
  const piece = text.slice(offset, offset + PIECE_LENGTH);
  if (offset + piece.length >= text.length) return text.length;
  for (const gap of ["\n\n", "\n", " "]) {
    const index = piece.lastIndexOf(gap);
    if (index > PIECE_LENGTH / 2) return offset + index + gap.length;
  }
  return offset + piece.length - Number(/[\ud800-\udbff]$/.test(piece));
}

/**
 * Of too many headings, the deepest levels are left out, and then the last headings.
 * @param {Section[]} headed
 */
function outlineOf(headed) {
  const byDepth = headed.toSorted((a, b) => a.level - b.level);
  const kept = new Set(byDepth.slice(0, OUTLINE_ENTRIES));
  const outline = headed.filter((section) => kept.has(section))
    .map(({ title, id, level }) => ({ title, section: id, level }));
  const note = `The outline has ${kept.size} of the page's ${headed.length} headings.`;
  return { outline, ...(kept.size < headed.length && { note }) };
}

/**
 * @param {{ url?: string, section?: string, offset?: number }} input
 * @param {SiteContext} context
 */
export async function readPage({ url, section, offset = 0 }, context) {
  // A fragment alone is on the open page, as it is in a link.
  const address = url?.startsWith("#") ? (context.pageUrl ?? "") + url : url ?? context.pageUrl;
  if (!address) {
    return failure("Correct these parameters and call again.", [["url", "This is required."]]);
  }
  const { page, hash } = await findPage(address, context);
  const copies = /** @type {Record<string, Copy>} */ (
    await fetchJson(publishedUrl(page.file, context), context)
  );
  const { sections, tools } = copies[page.url];
  const headed = sections.slice(1);

  // A fragment may also point at something other than a heading, so only `section` can be wrong.
  const chosen = sectionNamed(
    headed,
    section?.replace(/^#+ */, "") ?? percentDecoded(hash.slice(1)),
  );
  if (section && !chosen) throw noSuchSection(section, headed);
  const root = new URL((await buildOf(context)).siteRoot, context.baseUrl).href;
  /** @param {Section[]} some */
  const textOf = (some) => some.map(({ text }) => text.join(root)).join("");
  const text = textOf(chosen ?? sections);
  const textUrl = urlInSite(page.url, context) + (chosen ? `#${chosen[0].id}` : "");

  if (offset && (textsBeingRead.get(textUrl) ?? text) !== text) {
    throw new Refusal("The page has changed since its last piece. Read it again from offset 0.");
  }
  if (offset && offset >= text.length) {
    throw new Refusal(`The offset is past the end. The text has ${text.length} characters.`);
  }
  const end = endOfPiece(text, offset);
  if (end < text.length) textsBeingRead.set(textUrl, text);
  else textsBeingRead.delete(textUrl);

  const result = text.slice(offset, end);
  return {
    status: "success",
    result,
    title: page.title,
    url: textUrl,
    ...(tools.length && { tools: offeredNames(tools, urlInSite(page.url, context), context) }),
    ...(end < text.length && { next_offset: end }),
    ...(result.length < textOf(sections).length && outlineOf(headed)),
  };
}
