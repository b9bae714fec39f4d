// Pagefind wants every word of a query on the page, and agents ask in sentences. So each term is
// searched alone, and the scores are summed. Pages that have more of the terms, and have them
// close together, then move up.

/**
 * @typedef {{ element: string, id: string, text: string, location: number }} Anchor
 * @typedef {{ content: string, meta: Record<string, string>, anchors: Anchor[] }} Fragment
 * @typedef {{ id: string, score: number, words: number[], data(): Promise<Fragment> }} Match
 * @typedef {{ term: string, rarity: number, match: Match }} TermOnPage
 * @typedef {{ term: string, rarity: number, at: number }} Hit
 */

const CLOSE_WORDS = 30;
const RERANKED_PAGES = 50;

/** @type {<T>(items: T[], value: (item: T) => number) => number} */
export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

/** @type {<T>(items: T[], score: (item: T) => number) => T[]} */
export const bestFirst = (items, score) =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)
    .map(({ item }) => item);

/**
 * @param {TermOnPage[]} page
 * @returns {Hit[]} In the order of the text.
 */
export const hitsOn = (page) =>
  page.flatMap(({ term, rarity, match }) => match.words.map((at) => ({ term, rarity, at })))
    .sort((a, b) => a.at - b.at);

/**
 * The summed rarity of the terms in the page's best passage.
 * @param {TermOnPage[]} page
 */
function closeness(page) {
  /** @type {Map<string, Hit>} */
  const latest = new Map();
  let most = 0;
  for (const hit of hitsOn(page)) {
    latest.set(hit.term, hit);
    const near = [...latest.values()].filter(({ at }) => at > hit.at - CLOSE_WORDS);
    most = Math.max(most, sum(near, ({ rarity }) => rarity));
  }
  return most;
}

/**
 * @param {Map<string, Match[]>} matchesByTerm
 * @returns {TermOnPage[][]} Pages, the best first.
 */
export function rank(matchesByTerm) {
  const terms = [...matchesByTerm].filter(([, matches]) => matches.length)
    .map(([term, matches]) => ({ term, matches, rarity: 1 / Math.log(2 + matches.length) }));
  const found = terms.flatMap(({ matches, ...term }) =>
    matches.map((match) => ({ ...term, match }))
  );
  const pages = [...Map.groupBy(found, ({ match }) => match.id).values()];
  const whole = sum(terms, ({ rarity }) => rarity);
  /** @param {TermOnPage[]} page */
  const score = (page) =>
    sum(page, ({ match }) => match.score) * Math.sqrt(sum(page, ({ rarity }) => rarity) / whole);
  const candidates = bestFirst(pages, score).slice(0, RERANKED_PAGES);
  return bestFirst(candidates, (page) => score(page) * (0.1 + closeness(page) / whole));
}
