// `search_docs`, which also serves the `search` back end.

/** @import { Match } from "./ranking.js" */
/** @import { SiteContext } from "./types.d.ts" */

import { fold } from "../fold.js";
import { buildOf } from "./build.js";
import { describe } from "./excerpt.js";
import { withIndex } from "./pagefind.js";
import { rank } from "./ranking.js";
import { termsOf } from "./words.js";

/**
 * For a word that is nowhere, Pagefind offers what starts with ever fewer of its letters.
 * @param {string} term
 * @param {Match} match
 */
async function isGenuine(term, match) {
  const { content, meta } = await match.data();
  const words = content.split(/\s+/);
  const letters = (/** @type {string} */ text) => fold(text).replace(/[^\p{L}\p{N}]/gu, "");
  const start = letters(term).slice(0, Math.max(3, Math.min(5, term.length - 3)));
  const found = [...match.words.map((at) => words[at] ?? ""), ...Object.values(meta)];
  return found.some((word) => letters(word).includes(start));
}

/**
 * Rejects if the index cannot be read.
 * @param {{ query: string, limit?: number }} input
 * @param {SiteContext} context A back end passes `SITE_ROOT` of `build.js` as the `baseUrl`.
 */
export async function searchDocs({ query, limit = 5 }, context) {
  const { search } = await buildOf(context);
  if (!search) return { status: "success", result: [] };
  const result = await withIndex(search, context, async (find) => {
    const terms = termsOf(query);
    const matches = await Promise.all(terms.map(find));
    const matchesByTerm = new Map(terms.map((term, at) => [term, matches[at]]));
    // Each term is checked on a page that is about to be shown, whose text is needed anyway.
    const genuine = new Set();
    let top = rank(matchesByTerm).slice(0, limit);
    for (let next; (next = top.flat().find(({ term }) => !genuine.has(term)));) {
      if (await isGenuine(next.term, next.match)) genuine.add(next.term);
      else {
        matchesByTerm.delete(next.term);
        top = rank(matchesByTerm).slice(0, limit);
      }
    }
    return await Promise.all(top.map((page) => describe(page, context)));
  });
  return { status: "success", result };
}
