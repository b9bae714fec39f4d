// `search_docs`, which also serves the `search` back end.

/** @import { FoundSection } from "./sections.js" */
/** @import { SiteContext } from "./types.d.ts" */

import { buildOf } from "./build.js";
import { excerptOf } from "./excerpt.js";
import { offeredNames } from "./offered.js";
import { withIndex } from "./pagefind.js";
import { rankPages, rankSections } from "./ranking.js";
import { sectionsOf } from "./sections.js";
import { exactKey, termsOf, unpaired } from "./words.js";

/** Each costs a download of the page's text. */
const PAGES_LOOKED_AT = 10;

/**
 * @param {FoundSection} section
 * @param {SiteContext} context
 */
function hitFor(section, context) {
  const { page: { meta }, heading } = section;
  const title = unpaired(meta.title ?? "").trim();
  const isSubsection = heading?.text && heading.element !== "h1";
  const pageUrl = new URL(`./${meta.path}`, context.baseUrl).href;
  return {
    title: isSubsection ? `${title} › ${unpaired(heading.text).trim()}` : title,
    url: new URL(heading ? `#${heading.id}` : "", pageUrl).href,
    excerpt: excerptOf(section),
    ...(meta.tools && { tools: offeredNames(meta.tools.split(" "), pageUrl, context) }),
  };
}

/**
 * Rejects if the index cannot be read.
 * @param {{ query: string, limit?: number }} input
 * @param {SiteContext} context A back end passes `SITE_ROOT` of `build.js` as the `baseUrl`.
 */
export async function searchDocs({ query, limit = 5 }, context) {
  const { search } = await buildOf(context);
  if (!search) return { status: "success", result: [] };
  const ranked = await withIndex(search, context, async (find) => {
    const terms = termsOf(query);
    const matches = await Promise.all(terms.map((term) => find(exactKey(term) ?? term)));
    const matchesByTerm = new Map(terms.map((term, at) => [term, matches[at]]));
    for (;;) {
      const pages = rankPages(matchesByTerm).slice(0, Math.max(limit, PAGES_LOOKED_AT));
      const sections = (await Promise.all(pages.map(sectionsOf))).flat();
      // For a word that is nowhere, Pagefind offers what starts with ever fewer of its letters.
      // Such a term is dropped, and the pages are chosen again.
      const hits = sections.flatMap(({ hits, above }) => [...hits, ...above]);
      const seen = new Set(hits.filter((hit) => !hit.isDoubtful).map(({ term }) => term));
      const absent = pages.flatMap(({ terms }) => terms).filter(({ term }) => !seen.has(term));
      if (!absent.length) return rankSections(sections, matchesByTerm, search.pageCount);
      for (const { term } of absent) matchesByTerm.delete(term);
    }
  });
  const result = ranked.slice(0, limit).map((section) => hitFor(section, context));
  return { status: "success", result };
}
