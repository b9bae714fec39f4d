/** @import { Match } from "./ranking.js" */

import { fold } from "../fold.js";
import { Refusal } from "../answer.js";
import { describe } from "./excerpt.js";
import { rank } from "./ranking.js";
import { asset } from "./site.js";
import { termsOf } from "./words.js";

/** @typedef {{ search(term: string): Promise<{ results: Match[] }> }} Index */

/** @type {Promise<Index> | undefined} */
let index;

async function openIndex() {
  const { createInstance } = await import(asset("search/pagefind.js").href);
  // Pagefind takes its language from the page. For these it would split our pairs again.
  const page = document.documentElement;
  const { lang } = page;
  const unspaced = /^(zh|ja)/i.test(lang);
  if (unspaced) page.lang = "en";
  const instance = createInstance({ basePath: asset("search/").pathname, noWorker: true });
  if (unspaced) page.lang = lang;
  return instance;
}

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

/** @param {{ query: string, limit?: number }} input */
export async function searchDocs({ query, limit = 5 }) {
  /** @type {Map<string, Match[]>} */
  const matchesByTerm = new Map();
  try {
    const opened = await (index ??= openIndex());
    const terms = termsOf(query);
    const searches = await Promise.all(terms.map((term) => opened.search(term)));
    searches.forEach(({ results }, at) => matchesByTerm.set(terms[at], results));
  } catch (error) {
    index = undefined;
    // Pagefind passes on only the browser's wording, and trying again would not help.
    if (!/Content.Security.Policy|\bCSP\b/i.test(String(error))) throw error;
    throw new Refusal(
      "Search cannot run here: the site's Content-Security-Policy lacks 'wasm-unsafe-eval'.",
    );
  }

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
  return { status: "success", result: await Promise.all(top.map(describe)) };
}
