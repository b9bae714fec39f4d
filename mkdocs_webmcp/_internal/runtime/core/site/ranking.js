// Ranks sections by BM25F, which is BM25 over a text with fields of different weight. A section's
// score adds what speaks for the section itself to what speaks for its page as a whole.
// The weights were chosen on `benchmarks/questions/tuning`.

/** @import { Anchor, FoundTerm, Fragment } from "./search.js" */

import { likenessTo, spelledOut } from "./words.js";

/**
 * @typedef {{ term: FoundTerm, at: number, weight: number }} Hit
 * `at` counts words from the page's start. `weight` is 1 for the term itself, and less for its kin.
 *
 * @typedef {object} FoundPage
 * @property {Fragment["meta"]} meta
 * @property {Anchor[]} anchors
 * @property {string[]} words
 * @property {number} titleLength In words.
 * @property {Hit[]} inTitle
 * @property {Hit[]} inName In its title, its path, and the names of its tools.
 * @property {FoundSection[]} sections
 *
 * @typedef {object} FoundSection
 * @property {FoundPage} page
 * @property {Anchor} [heading] Missing for what precedes the first one.
 * @property {number} from Where it starts.
 * @property {number} body Where its heading ends.
 * @property {number} to Where the next heading starts.
 * @property {Hit[]} hits In the order of the text.
 * @property {Hit[]} above In the headings that it stands under.
 * @property {Hit[]} inLinks In the text of other pages' links to it.
 *
 * @typedef {(value: (term: FoundTerm) => number) => number} Mean Over the terms, by their rarity.
 */

/** A term in each of these places is worth so many in the text. `saturation` is BM25's k1. */
const SECTION = { heading: 3, headingAbove: 1, pageName: 2, link: 2, saturation: 1.5 };
const PAGE = { name: 10, link: 5, saturation: 6 };
/** What each adds at most, beside the 1 of the section's own BM25F. */
const SHARE = { page: 0.5, heading: 0.3, title: 0.2, linksToPage: 0.3, closeness: 0.15 };
const CLOSE_WORDS = 4;
/** The text of a link says more about its target than about the page that it is on. */
const IN_A_LINK = 0.5;

/** A change log mentions everything, and explains nothing. */
const CHANGE_LOG = /change-?log|release[-_]?notes|(^|\/)(changes|releases)\b/i;
const CHANGE_LOG_FACTOR = 0.5;
/** For each better section of the same page. */
const SAME_PAGE_FACTOR = 0.9;

/** @param {string} text */
const wordCount = (text) => text.match(/\S+/g)?.length ?? 0;

/** @param {Anchor} anchor */
export const placesOf = ({ location, text }) =>
  Array.from({ length: wordCount(text) }, (_, at) => location + at);

/**
 * Cuts a page into its sections, and finds the query's terms in each.
 * @param {string} id
 * @param {Fragment} fragment
 * @param {FoundTerm[]} allTerms
 * @returns {FoundPage}
 */
export function foundPage(id, { content, meta, anchors }, allTerms) {
  const terms = allTerms.filter(({ matches }) => matches.has(id))
    .map((term) => ({ term, likeness: likenessTo(term) }));
  /** @type {(words: string[], places?: (term: FoundTerm) => number[] | undefined) => Hit[]} */
  const hitsAmong = (words, places) =>
    terms.flatMap(({ term, likeness }) =>
      (places?.(term) ?? [...words.keys()])
        .map((at) => ({ term, at, weight: likeness(words[at] ?? "") }))
    ).filter(({ weight }) => weight).sort((a, b) => a.at - b.at);

  const words = content.split(/\s+/);
  // A key says that the page has the term, but not where. So does a word that is spelled out.
  const hasUmlauts = /[äöüß]/i.test(content);
  const hits = hitsAmong(
    words,
    ({ key, text, matches }) =>
      key || hasUmlauts && /[aou]e|ss/.test(spelledOut(text)) ? undefined : matches.get(id)?.words,
  );
  const linked = new Set(anchors.filter(({ element }) => element === "a").flatMap(placesOf));
  for (const hit of hits) if (linked.has(hit.at)) hit.weight *= IN_A_LINK;
  const title = (meta.title ?? "").trim().split(/\s+/);
  const inTitle = hitsAmong(title);
  const inName = [...inTitle, ...hitsAmong([meta.path, ...(meta.tools ?? "").split(" ")])];
  /** @type {FoundPage} */
  const page = { meta, anchors, words, titleLength: title.length, inTitle, inName, sections: [] };
  // `site_tools/search_index.py` writes them as `# texts #a-section texts`.
  const linkTexts = new Map(
    (meta.links ?? "").split("#").slice(1).map((links) => [links.split(" ", 1)[0], links]),
  );

  const headings = anchors.filter(({ element }) => /^h\d$/.test(element));
  /** @type {Hit[][]} The hits in the latest heading of each level. */
  const ancestors = [];
  let nextHit = 0;
  for (const [index, heading] of [undefined, ...headings].entries()) {
    const from = heading?.location ?? 0;
    const to = headings[index]?.location ?? words.length;
    const body = Math.min(to, from + wordCount(heading?.text ?? ""));
    const own = [];
    while (hits[nextHit]?.at < to) own.push(hits[nextHit++]);
    if (heading) ancestors.length = Number(heading.element[1]);
    const above = ancestors.flat();
    if (heading) ancestors.push(own.filter(({ at }) => at < body));
    if (from === to) continue;
    // A link without a fragment leads to the first section.
    const ids = [...(heading ? [heading.id] : []), ...(from ? [] : [""])];
    const inLinks = hitsAmong(ids.flatMap((id) => linkTexts.get(id)?.split(" ").slice(1) ?? []));
    page.sections.push({ page, heading, from, body, to, hits: own, above, inLinks });
  }
  return page;
}

/** @type {<T>(items: T[], value: (item: T) => number) => number} */
export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

/** @type {<T>(items: T[], score: (item: T) => number) => T[]} */
export const bestFirst = (items, score) =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)
    .map(({ item }) => item);

/** @type {(hits: Hit[], term: FoundTerm) => number} */
const count = (hits, term) => sum(hits, (hit) => hit.term === term ? hit.weight : 0);

/** @type {(hits: Hit[], term: FoundTerm) => number} */
const once = (hits, term) => Math.min(1, count(hits, term));

/** @type {(frequency: number, saturation: number) => number} */
const saturated = (frequency, saturation) => frequency / (frequency + saturation);

/** @type {(length: number, usual: number) => number} BM25's divisor for long texts, at b = 0.5. */
const bulk = (length, usual) => (1 + length / usual) / 2;

/**
 * 1 for a heading that has the whole query, and nothing else.
 * @param {Hit[]} hits
 * @param {number} length In words.
 * @param {Mean} mean
 */
const fit = (hits, length, mean) =>
  Math.min(1, sum(hits, ({ weight }) => weight) / (length || 1)) * mean((term) => once(hits, term));

/**
 * The share of the terms that stand close to another one.
 * @param {Hit[]} hits
 * @param {Mean} mean
 */
function closeness(hits, mean) {
  const close = hits.slice(1).flatMap((hit, index) => {
    const before = hits[index];
    return hit.term !== before.term && hit.at - before.at <= CLOSE_WORDS ? [before, hit] : [];
  });
  return mean((term) => once(close, term));
}

/**
 * @param {FoundPage} page
 * @param {number} usualLength
 * @param {Mean} mean
 */
function scoreOfPage({ words, sections, titleLength, inTitle, inName }, usualLength, mean) {
  const hits = sections.flatMap(({ hits }) => hits);
  const inLinks = sections.flatMap(({ inLinks }) => inLinks);
  const bm25 = mean((term) => {
    const inFields = PAGE.name * once(inName, term) + PAGE.link * once(inLinks, term);
    const inText = count(hits, term) / bulk(words.length, usualLength);
    return saturated(inText + inFields, PAGE.saturation);
  });
  return SHARE.page * bm25 + SHARE.title * fit(inTitle, titleLength, mean) +
    SHARE.linksToPage * mean((term) => saturated(count(sections[0].inLinks, term), 1));
}

/**
 * @param {FoundSection} section
 * @param {number} usualLength
 * @param {Mean} mean
 */
function scoreOfSection({ page, from, body, to, hits, above, inLinks }, usualLength, mean) {
  const inHeading = hits.filter(({ at }) => at < body);
  const bm25 = mean((term) => {
    const inFields = SECTION.heading * once(inHeading, term) +
      SECTION.headingAbove * once(above, term) + SECTION.pageName * once(page.inName, term) +
      SECTION.link * once(inLinks, term);
    const inText = count(hits, term) / bulk(to - from, usualLength);
    return saturated(inText + inFields, SECTION.saturation);
  });
  return bm25 + SHARE.heading * fit(inHeading, body - from, mean) +
    SHARE.closeness * closeness(hits, mean);
}

/**
 * Weighs each term by how few of these sections have it, which is BM25's IDF.
 * @param {FoundTerm[]} terms
 * @param {FoundSection[]} sections
 * @returns {Mean}
 */
function meanOver(terms, sections) {
  const weighted = terms.map((term) => {
    const having = sections.filter(({ hits }) => count(hits, term)).length;
    return { term, weight: term.weight * Math.log((sections.length + 1) / (having + 0.5)) };
  });
  const whole = sum(weighted, ({ weight }) => weight);
  return (value) => sum(weighted, ({ term, weight }) => weight * value(term)) / whole;
}

/**
 * @param {FoundPage[]} pages
 * @param {FoundTerm[]} terms
 * @returns {FoundSection[]} Those worth showing, the best first.
 */
export function rankSections(pages, terms) {
  const sections = pages.flatMap(({ sections }) => sections);
  const mean = meanOver(terms, sections);
  const length = sum(pages, ({ words }) => words.length);
  const scored = pages.flatMap((page) => {
    const ofPage = scoreOfPage(page, length / pages.length, mean);
    const factor = CHANGE_LOG.test(page.meta.path) ? CHANGE_LOG_FACTOR : 1;
    // A page that is found by its name alone is shown from its start.
    const own = page.sections
      .filter(({ hits, inLinks, from }) => hits[0] || inLinks[0] || (!from && page.inName[0]))
      .map((section) => {
        const score = scoreOfSection(section, length / sections.length, mean) + ofPage;
        return { section, score: score * factor };
      }).sort((a, b) => b.score - a.score);
    // A page's further sections are shown if they score at least half as much as its best.
    return own.filter(({ score }) => score > own[0].score / 2)
      .map(({ section, score }, place) => ({ section, score: score * SAME_PAGE_FACTOR ** place }));
  });
  return bestFirst(scored, ({ score }) => score).map(({ section }) => section);
}
