// Cuts a page that Pagefind found into its sections, each with the places of the query's terms.

/** @import { Anchor, FoundPage, Fragment, TermOnPage } from "./ranking.js" */

import { LIKENESS, likenessTo } from "./likeness.js";
import { exactKey } from "./words.js";

/**
 * @typedef {{ term: string, at: number, weight: number, isDoubtful?: boolean }} Hit
 * `at` counts words from the page's start. `weight` is 1 for the term itself, and less for its kin.
 * It is doubtful if Pagefind names a word that does not look like the term.
 *
 * @typedef {object} FoundSection
 * @property {FoundPage & Fragment & { words: string[] }} page
 * @property {Anchor} [heading] Missing for what precedes the first one.
 * @property {number} from Where it starts.
 * @property {number} body Where its heading ends.
 * @property {number} to Where the next heading starts.
 * @property {Hit[]} hits In the order of the text.
 * @property {Hit[]} above In the headings that it stands under, and in the page's title and path.
 */

/** @param {string} text */
export const wordCount = (text) => text.match(/\S+/g)?.length ?? 0;

/**
 * @param {TermOnPage} found
 * @param {string[]} words
 * @returns {Hit[]}
 */
function hitsOf({ term, match }, words) {
  if (exactKey(term)) return hitsAmong(words, term);
  const likeness = likenessTo(term);
  // Pagefind's stemmer may know a form that we do not. Numbers have none.
  const ifUnlike = /\d/.test(term) ? 0 : LIKENESS.related;
  return [...new Set(match.words)].map((at) => {
    const weight = likeness(words[at] ?? "");
    return { term, at, weight: weight || ifUnlike, isDoubtful: !weight };
  }).filter(({ weight }) => weight);
}

/**
 * @param {string[]} words
 * @param {string} term
 * @returns {Hit[]}
 */
const hitsAmong = (words, term) =>
  words.map(likenessTo(term)).flatMap((weight, at) => weight ? [{ term, at, weight }] : []);

/**
 * @param {FoundPage} found
 * @returns {Promise<FoundSection[]>}
 */
export async function sectionsOf(found) {
  const { content, meta, anchors } = await found.terms[0].match.data();
  const words = content.split(/\s+/);
  const page = { ...found, content, meta, anchors, words };
  const hits = found.terms.flatMap((term) => hitsOf(term, words)).sort((a, b) => a.at - b.at);
  const names = `${meta.title ?? ""} ${meta.path} ${meta.tools ?? ""}`.split(/\s+/);
  const inNames = found.terms.flatMap(({ term }) => hitsAmong(names, term));

  const headings = anchors.filter(({ element }) => /^h\d$/.test(element));
  /** @type {Hit[][]} The hits in the latest heading of each level. */
  const ancestors = [inNames];
  let nextHit = 0;
  return [undefined, ...headings].map((heading, index) => {
    const from = heading?.location ?? 0;
    const to = headings[index]?.location ?? words.length;
    const body = Math.min(to, from + wordCount(heading?.text ?? ""));
    const own = [];
    while (hits[nextHit]?.at < to) own.push(hits[nextHit++]);
    if (heading) ancestors.length = Number(heading.element[1]);
    const above = ancestors.flat();
    if (heading) ancestors.push(own.filter(({ at }) => at < body));
    return { page, heading, from, body, to, hits: own, above };
  }).filter(({ from, to }) => from < to);
}
