import { fetchJson } from "../fetch-json.js";
import { fold } from "../fold.js";
import { Refusal } from "../answer.js";
import { decoded, findPage, urlOf } from "./pages.js";
import { asset, ROOT, site } from "./site.js";

/** @typedef {{ id?: string, title?: string, level: number, text: string }} Section */

const PIECE_LENGTH = 8000;

/**
 * A section with its subsections; undefined if there is none of that id or title.
 * @param {Section[]} sections
 * @param {string} name
 */
function pick(sections, name) {
  let start = sections.findIndex(({ id }) => id === name);
  if (start < 0) start = sections.findIndex(({ title }) => title && fold(title) === fold(name));
  if (start < 0) return undefined;
  const end = sections.findIndex(({ level }, index) =>
    index > start && level <= sections[start].level
  );
  return sections.slice(start, end < 0 ? undefined : end);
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

/** @param {{ url?: string, section?: string, offset?: number }} input */
export async function readPage({ url = location.pathname, section, offset = 0 }) {
  const { page, hash } = await findPage(url);
  const { sections, tools } = /** @type {{ sections: Section[], tools: string[] }} */ (
    await fetchJson(asset(`pages/${page.key}.json`))
  );
  // A fragment may also point at something other than a heading, so only `section` can be wrong.
  const chosen = pick(sections, section?.replace(/^#+ */, "") ?? decoded(hash.slice(1)));
  if (section && !chosen) {
    const ids = sections.slice(1, 60).map(({ id }) => id).join(", ");
    throw new Refusal(`The page has no section "${section}". It has: ${ids || "none"}.`);
  }
  const { written, actual } = (await site()).linkRoot;
  const text = (chosen ?? sections).map(({ text }) => text).join("")
    .replaceAll(written, () => new URL(actual, ROOT).href);
  if (offset && offset >= text.length) {
    throw new Refusal(`The offset is past the end. The text has ${text.length} characters.`);
  }
  const end = endOfPiece(text, offset);
  return {
    status: "success",
    result: text.slice(offset, end),
    title: page.title,
    url: urlOf(page) + (chosen ? `#${chosen[0].id}` : ""),
    ...(tools.length && { tools }),
    ...(end < text.length && { next_offset: end }),
  };
}
