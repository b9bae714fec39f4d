// Pagefind wants every word of a query on the page, and agents ask in sentences. So each term is
// searched alone. The summed scores choose the pages to look at, and BM25 then ranks their sections.
// The weights were chosen on `benchmarks/questions/tuning`.

/** @import { FoundSection, Hit } from "./sections.js" */

import { isFraming } from "./words.js";

/**
 * @typedef {{ element: string, id: string, text: string, location: number }} Anchor
 * @typedef {{ content: string, meta: Record<string, string>, anchors: Anchor[] }} Fragment
 * @typedef {{ id: string, score: number, words: number[], data(): Promise<Fragment> }} Match
 * @typedef {{ term: string, rarity: number, match: Match }} TermOnPage
 * @typedef {{ terms: TermOnPage[], score: number }} FoundPage
 */

const CLOSE_WORDS = 30;
const RERANKED_PAGES = 50;

const BM25 = { saturation: 1.8, lengthShare: 0.5 };
const WEIGHTS = {
  inHeading: 1.5,
  inHeadingAbove: 0.9,
  framingWord: 0.45,
  /** A change log mentions everything, and explains nothing. */
  changeLog: 0.4,
  /** For each better section of the same page. */
  samePage: 0.8,
};
const CHANGE_LOG = /change-?log|release[-_]?notes|(^|\/)(changes|releases)\b/i;
/** A page's further sections are shown if they score at least this share of its best. */
const FURTHER_SECTION_SHARE = 0.5;

/** @type {<T>(items: T[], value: (item: T) => number) => number} */
export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

/** @type {<T>(items: T[], score: (item: T) => number) => T[]} */
export const bestFirst = (items, score) =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)
    .map(({ item }) => item);

/**
 * The summed rarity of the terms in the page's best passage.
 * @param {TermOnPage[]} terms
 */
function closeness(terms) {
  const places = terms.flatMap(({ term, rarity, match }) =>
    match.words.map((at) => ({ term, rarity, at }))
  ).sort((a, b) => a.at - b.at);
  /** @type {Map<string, typeof places[0]>} */
  const latest = new Map();
  let most = 0;
  for (const place of places) {
    latest.set(place.term, place);
    const near = [...latest.values()].filter(({ at }) => at > place.at - CLOSE_WORDS);
    most = Math.max(most, sum(near, ({ rarity }) => rarity));
  }
  return most;
}

/**
 * Pages that have more of the terms, and have them close together, move up.
 * @param {Map<string, Match[]>} matchesByTerm
 * @returns {FoundPage[]} The best first.
 */
export function rankPages(matchesByTerm) {
  const known = [...matchesByTerm].filter(([, matches]) => matches.length)
    .map(([term, matches]) => ({ term, matches, rarity: 1 / Math.log(2 + matches.length) }));
  const whole = sum(known, ({ rarity }) => rarity);
  const found = known.flatMap(({ matches, ...term }) =>
    matches.map((match) => ({ ...term, match }))
  );
  const pages = [...Map.groupBy(found, ({ match }) => match.id).values()].map((terms) => {
    const covered = sum(terms, ({ rarity }) => rarity) / whole;
    return { terms, score: sum(terms, ({ match }) => match.score) * Math.sqrt(covered) };
  });
  const candidates = bestFirst(pages, ({ score }) => score).slice(0, RERANKED_PAGES)
    .map(({ terms, score }) => ({ terms, score: score * (0.1 + closeness(terms) / whole) }));
  return bestFirst(candidates, ({ score }) => score);
}

/**
 * Each term's share of the query, by how rare it is among these sections and among all pages.
 * @param {FoundSection[]} sections
 * @param {Map<string, Match[]>} matchesByTerm
 * @param {number} pageCount
 */
function sharesOfTerms(sections, matchesByTerm, pageCount) {
  /** @type {(having: number, all: number) => number} */
  const rarity = (having, all) => Math.log(1 + (all - having + 0.5) / (having + 0.5));
  const terms = [...matchesByTerm].map(([term, matches]) => {
    const having = sections.filter(({ hits }) => hits.some((hit) => hit.term === term)).length;
    const mixed = 0.7 * rarity(having, sections.length) + 0.3 * rarity(matches.length, pageCount);
    return { term, weight: mixed * (isFraming(term) ? WEIGHTS.framingWord : 1) };
  });
  const whole = sum(terms, ({ weight }) => weight);
  return terms.map(({ term, weight }) => ({ term, share: weight / whole }));
}

/**
 * @param {FoundSection} section
 * @param {{ term: string, share: number }[]} shares
 * @param {number} usualLength
 */
function scoreOfSection({ page, from, body, to, hits, above }, shares, usualLength) {
  const { saturation, lengthShare } = BM25;
  const damping = saturation * (1 - lengthShare + lengthShare * (to - from) / usualLength);
  const inHeading = hits.filter(({ at }) => at < body);
  /** @type {(some: Hit[], term: string) => number} */
  const best = (some, term) =>
    some.reduce((most, hit) => hit.term === term ? Math.max(most, hit.weight) : most, 0);
  /** @param {(term: string) => number} value */
  const overTerms = (value) => sum(shares, ({ term, share }) => share * value(term));

  const inText = overTerms((term) => {
    const count = sum(hits, (hit) => hit.term === term ? hit.weight : 0);
    return count * (saturation + 1) / (count + damping);
  });
  const inHeadings = overTerms((term) =>
    Math.max(WEIGHTS.inHeading * best(inHeading, term), WEIGHTS.inHeadingAbove * best(above, term))
  );
  const covered = overTerms((term) => Math.max(best(hits, term), best(above, term)));
  // The most for a heading that has the whole query, and nothing else.
  const headingFit = Math.min(1, sum(inHeading, ({ weight }) => weight) / (body - from || 1)) *
    Math.sqrt(overTerms((term) => best(inHeading, term)));
  const ofPage = page.score ** 0.15 * (CHANGE_LOG.test(page.meta.path) ? WEIGHTS.changeLog : 1);
  return (inText + inHeadings) * covered ** 0.3 * (1 + headingFit / 2) * ofPage;
}

/**
 * @param {FoundSection[]} sections All those of the pages that are looked at.
 * @param {Map<string, Match[]>} matchesByTerm
 * @param {number} pageCount Of the whole site.
 * @returns {FoundSection[]} Those worth showing, the best first.
 */
export function rankSections(sections, matchesByTerm, pageCount) {
  const shares = sharesOfTerms(sections, matchesByTerm, pageCount);
  const usualLength = sum(sections, ({ from, to }) => to - from) / sections.length;
  const worthShowing = [...Map.groupBy(sections, ({ page }) => page).values()].flatMap((own) => {
    // A page that is found by its title alone is shown from its start.
    const scored = own.filter(({ hits }, index) => hits.length || !index)
      .map((section) => ({ section, score: scoreOfSection(section, shares, usualLength) }))
      .sort((a, b) => b.score - a.score);
    return scored.filter(({ score }) => score > scored[0].score * FURTHER_SECTION_SHARE)
      .map(({ section, score }, place) => ({ section, score: score * WEIGHTS.samePage ** place }));
  });
  return bestFirst(worthShowing, ({ score }) => score).map(({ section }) => section);
}
