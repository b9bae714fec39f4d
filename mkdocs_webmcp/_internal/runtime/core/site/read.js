// `read_page`.

/** @import { Copy, Section, SiteContext } from "./types.d.ts" */

import { failure, Refusal } from "../answer.js";
import { closest, fold } from "../comparing.js";
import { fetchJson } from "../fetching.js";
import { publishedUrl } from "./build.js";
import { offeredNames } from "./find-tools.js";
import { findPage, percentDecoded, urlInSite } from "./pages.js";

const PIECE_LENGTH = 8000;
const OUTLINE_ENTRIES = 200;
/** As JSON. With its note, and however a client spaces it, the outline stays under 2,000. */
const OUTLINE_LENGTH_BESIDE_A_SECTION = 1600;
const SUGGESTED_SECTIONS = 60;
/** The end of a fragment that names no place: a shared form's values, or words to highlight. */
const NO_PLACE = /^top$|(\?|:~:).*/is;

/**
 * The text that each `next_offset` was given for, by URL, until its last piece has been read.
 * @type {Map<string, string>}
 */
const textsBeingRead = new Map();

/**
 * The section that has this id or title, or holds this id, with its subsections.
 * @param {Section[]} sections
 * @param {string} name
 * @param {boolean} isFragment A fragment is first of all an id, and `section` a heading.
 * @returns {Section[] | undefined} Undefined for the whole page.
 */
function sectionNamed(sections, name, isFragment) {
  if (!name) return undefined;
  const wanted = fold(name);
  const own = sections.findIndex(({ id }) => id === name);
  const holder = sections.findIndex(({ innerIds }) => innerIds?.includes(name));
  const titled = sections.findIndex(({ title }) => title && fold(title) === wanted);
  const start = (isFragment ? [own, holder, titled] : [own, titled, holder]).find((at) => at >= 0);
  if (start === undefined) {
    if (!isFragment || !NO_PLACE.test(name)) throw noSuchSection(name, sections);
    return sectionNamed(sections, name.replace(NO_PLACE, ""), true);
  }
  // What precedes the first heading has no subsections.
  const level = sections[start].level || Infinity;
  const end = sections.findIndex((other, index) => index > start && other.level <= level);
  return sections.slice(start, end < 0 ? undefined : end);
}

/**
 * @param {string} name
 * @param {Section[]} sections
 */
function noSuchSection(name, sections) {
  const headed = sections.slice(1);
  const places = [
    ...headed.map(({ id, title }) => [id, title]),
    ...sections.flatMap(({ innerIds = [] }) => innerIds.map((id) => [id])),
  ];
  const near = new Set(closest(name, places, (names) => names).slice(0, 3).map(([id]) => id));
  const advice = near.size ? ` Did you mean: ${[...near].join(", ")}?` : "";
  const ids = headed.slice(0, SUGGESTED_SECTIONS).map(({ id }) => id).join(", ") || "none";
  const more = headed.length > SUGGESTED_SECTIONS ? ", and more" : "";
  return new Refusal(`The page has no section "${name}".${advice} It has: ${ids}${more}.`);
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
 * Of too many headings it keeps those of the chosen section, then the upper levels, and of one
 * level the nearest.
 * @param {Section[]} headed
 * @param {Section[]} [chosen]
 */
function outlineOf(headed, chosen) {
  const entries = headed.map(({ title, id, level }) => ({ title, section: id, level }));
  const inside = new Set(chosen);
  const here = chosen ? headed.indexOf(chosen[0]) : 0;
  const ranked = [...headed.keys()].sort((a, b) =>
    Number(inside.has(headed[b])) - Number(inside.has(headed[a])) ||
    headed[a].level - headed[b].level || Math.abs(a - here) - Math.abs(b - here)
  );
  let room = chosen ? OUTLINE_LENGTH_BESIDE_A_SECTION : Infinity;
  const outline = ranked.slice(0, OUTLINE_ENTRIES)
    .filter((index) => (room -= JSON.stringify(entries[index]).length + 1) > 0)
    .sort((a, b) => a - b).map((index) => entries[index]);
  const note = `The outline has ${outline.length} of the page's ${headed.length} headings.`;
  return { outline, ...(outline.length < headed.length && { note }) };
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
    await fetchJson(publishedUrl(page.file, context), context.signal)
  );
  const { sections, tools } = copies[page.url];
  const name = section?.replace(/^#+ */, "") ?? percentDecoded(hash.slice(1));
  const chosen = sectionNamed(sections, name, !section);
  const root = new URL(context.build.siteRoot, context.baseUrl).href;
  /** @param {Section[]} some */
  const textOf = (some) => some.map(({ text }) => text.join(root)).join("");
  const text = textOf(chosen ?? sections);
  const textUrl = urlInSite(page.url, context) + (chosen ? `#${chosen[0].id || name}` : "");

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
    ...(result.length < textOf(sections).length && outlineOf(sections.slice(1), chosen)),
  };
}
