/** @import { TermOnPage } from "./ranking.js" */

import { bestFirst, hitsOn, sum } from "./ranking.js";
import { isUnspaced, unpaired } from "./words.js";

const EXCERPT_WORDS = 30;
const EXCERPT_CHARACTERS = 300;

/**
 * A search result: the section in which most of the terms come together, and its densest passage.
 * @param {TermOnPage[]} page
 * @param {import("./types.d.ts").SiteContext} context
 */
export async function describe(page, { baseUrl }) {
  const { content, meta, anchors } = await page[0].match.data();
  const words = content.split(/\s+/);
  const hits = hitsOn(page);
  /** @type {(from: number, to: number) => typeof hits} */
  const between = (from, to) => hits.filter(({ at }) => at >= from && at < to);
  /** @type {(from: number, to: number) => number} */
  const weight = (from, to) => {
    const byTerm = [...Map.groupBy(between(from, to), ({ term }) => term).values()];
    return sum(byTerm, (all) => all[0].rarity * (2 - 1 / all.length));
  };

  const headings = anchors.filter(({ element }) => /^h\d$/.test(element));
  const sections = [undefined, ...headings].map((heading, index) => {
    const from = heading?.location ?? 0;
    const body = from + (heading?.text?.trim().split(/\s+/).length ?? 0);
    return { heading, from, body, to: headings[index]?.location ?? words.length };
  });
  const [{ heading, from, body, to } = sections[0]] = bestFirst(
    sections.filter(({ from, to }) => from < to),
    ({ from, body, to }) => weight(from, to) + weight(from, body),
  );

  const length = EXCERPT_WORDS * (page.some(({ term }) => isUnspaced(term)) ? 3 : 1);
  const first = body < to ? body : from;
  const starts = between(first, to).slice(0, 100)
    .map(({ at }) => Math.max(first, Math.min(at - length / 3, to - length)));
  const [start] = bestFirst([first, ...starts], (start) => weight(start, start + length));
  const excerpt = unpaired(words.slice(start, Math.min(start + length, to)).join(" "));

  const title = unpaired(meta.title ?? "").trim();
  const isSubsection = heading?.text && heading.element !== "h1";
  return {
    title: isSubsection ? `${title} › ${unpaired(heading.text).trim()}` : title,
    url: new URL(`./${meta.path}` + (heading ? `#${heading.id}` : ""), baseUrl).href,
    excerpt: [...excerpt].slice(0, EXCERPT_CHARACTERS).join(""),
  };
}
