// `search_docs`, which also serves the `search` back end. It chooses the pages whose text is worth a
// download, has their sections ranked, and takes an excerpt from the best.

/** @import { FoundSection } from "./ranking.js" */
/** @import { SearchIndex, SiteContext } from "./types.d.ts" */
/** @import { Term } from "./words.js" */

import { Refusal, unlessAborted } from "../answer.js";
import { fetchFile } from "../fetching.js";
import { publishedUrl } from "./build.js";
import { offeredNames } from "./find-tools.js";
import { bestFirst, foundPage, placesOf, rankSections, sum } from "./ranking.js";
import { isUnspaced, spelledOut, termsOf, trunkOf, unpaired } from "./words.js";

/**
 * @typedef {{ element: string, id: string, text: string, location: number }} Anchor
 * @typedef {{ content: string, meta: Record<string, string>, anchors: Anchor[] }} Fragment
 * @typedef {{ id: string, score: number, words: number[] }} Match A page, and the word's places.
 *
 * @typedef {object} Index
 * @property {string} folder
 * @property {AbortSignal} [signal] That of the call which has the index now.
 * @property {(word: string) => Promise<Match[]>} find
 * @property {(id: string) => Promise<Fragment>} read
 *
 * @typedef {Term & { matches: Map<string, Match> }} FoundTerm Its matches are by page.
 */

/** Each costs a download of the page's text. */
const PAGES_LOOKED_AT = 15;
const EXCERPT_WORDS = 30;
const EXCERPT_CHARACTERS = 300;
const TRIED_STARTS = 100;
const NOTHING_FOUND = "Nothing in the index matches. It has words, numbers, and runs of up to " +
  "four symbols, but no synonyms. Try other words, in the language of the site.";
const EMPTY_WASM_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

/** @type {Index | undefined} */
let openedIndex;
/** @type {Promise<unknown>} */
let earlierSearches = Promise.resolve();
let failedSearches = 0;

/**
 * Unpacks the file here, since gzip's checksum exposes one that is cut short or is an error page.
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
async function downloadIndexFile(url, signal) {
  // After a failure, the browser may have cached an error page in the file's place.
  const response = await fetchFile(url, signal, failedSearches ? "no-cache" : undefined);
  const file = await response.blob();
  // A JSON file has no checksum, so parsing it is the test.
  if (url.endsWith(".json")) return new Blob([JSON.stringify(JSON.parse(await file.text()))]);
  // Some servers declare these files as gzipped, and then they arrive unpacked.
  if (await file.slice(0, 12).text() === "pagefind_dcd") return file;
  return await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob()
    .catch(() => Promise.reject(new Error(`${url} arrived damaged`)));
}

/**
 * Runs Pagefind on a `fetch` of ours. Left to itself, it takes a part of the index that failed
 * to load for an empty one, and reports no matches.
 * @param {string} folder
 * @param {string[]} startFiles
 * @param {AbortSignal} [signal]
 */
async function openIndex(folder, startFiles, signal) {
  // Pagefind's start cannot be awaited, and an error in it would end Deno. So all that could fail
  // there is done first.
  await WebAssembly.compile(EMPTY_WASM_MODULE).catch(() => {
    throw new Refusal(
      "Search cannot run here: the site's Content-Security-Policy lacks 'wasm-unsafe-eval'.",
    );
  });
  // The fragment gives this index a module of its own. The query gets past a stalled request.
  const variant = (failedSearches ? `?${failedSearches}` : "") + `#${Math.random()}`;
  const [pagefind, ...files] = await Promise.all([
    import(`${folder}pagefind.js${variant}`),
    ...startFiles.map((name) => downloadIndexFile(folder + name, signal)),
  ]);

  /** @type {unknown[]} */
  const errors = [];
  pagefind.useFetch(async (/** @type {string} */ address) => {
    const [url] = new URL(address, folder).href.split("?");
    try {
      const atHand = files[startFiles.indexOf(url.slice(folder.length))];
      return new Response(atHand ?? await downloadIndexFile(url, index.signal));
    } catch (error) {
      errors.push(error);
      throw error;
    }
  });
  // The language only says how to split a query, and ours are split already.
  const instance = pagefind.createInstance({ basePath: folder, noWorker: true, language: "en" });
  /** @param {string | null} word */
  const find = async (word) => {
    const { results } = await instance.search(word);
    if (errors.length) throw errors[0];
    return results;
  };
  // Pages are read through a search for nothing. For a word, Pagefind would make an excerpt of each
  // section that has it, in time that grows with the square of the page's length.
  /** @type {(Match & { data(): Promise<Fragment> })[]} */
  const everyPage = await find(null);
  const readers = Object.fromEntries(everyPage.map(({ id, data }) => [id, data]));
  /** @type {Index} */
  const index = { folder, signal, find, read: (id) => readers[id]() };
  return index;
}

/**
 * Lends the index to one search at a time, so that each download belongs to one call.
 * @template Result
 * @param {SearchIndex} published
 * @param {SiteContext} context
 * @param {(index: Index) => Promise<Result>} search
 */
function withIndex(published, context, search) {
  const { signal } = context;
  const folder = publishedUrl(published.folder, context);
  const result = earlierSearches.then(async () => {
    signal?.throwIfAborted();
    try {
      if (openedIndex?.folder !== folder) {
        openedIndex = await unlessAborted(openIndex(folder, published.startFiles, signal), signal);
      }
      openedIndex.signal = signal;
      return await unlessAborted(search(openedIndex), signal);
    } catch (error) {
      openedIndex = undefined;
      failedSearches++;
      throw error;
    }
  });
  earlierSearches = result.catch(() => {});
  return result;
}

/**
 * The pages on which one word has all of these parts. Pagefind knows a compound whole and by its
 * single parts, but not by a run of them.
 * @param {string[]} parts
 * @param {Index} index
 */
async function findRun(parts, index) {
  const [first = [], ...others] = await Promise.all(parts.map((part) => index.find(part)));
  return others.reduce((matches, other) => {
    const placesOn = new Map(other.map(({ id, words }) => [id, new Set(words)]));
    return matches.map((match) => ({
      ...match,
      words: match.words.filter((at) => placesOn.get(match.id)?.has(at)),
    })).filter(({ words }) => words.length);
  }, first);
}

/**
 * Pagefind wants all words on one page, and agents ask in sentences. So each is looked up alone.
 * @param {Term} term
 * @param {Index} index
 * @returns {Promise<FoundTerm>}
 */
async function lookUp(term, index) {
  const { text, parts, key } = term;
  const lookups = [index.find(key ?? parts.join(""))];
  if (spelledOut(text) !== text) lookups.push(index.find(spelledOut(parts.join(""))));
  if (parts[1]) {
    // Pagefind does not index a part of one letter.
    lookups.push(findRun(parts.filter((part) => part[1]).slice(-3), index));
  } else if (!key && !isUnspaced(text) && trunkOf(text) !== text) {
    lookups.push(index.find(trunkOf(text)));
  }
  const byPage = Map.groupBy((await Promise.all(lookups)).flat(), ({ id }) => id);
  const matches = new Map([...byPage].map(([id, same]) => [id, {
    id,
    score: Math.max(...same.map(({ score }) => score)),
    words: [...new Set(same.flatMap(({ words }) => words))],
  }]));
  return { ...term, matches };
}

/**
 * Pagefind's scores, summed. Pages that have more of the terms move up.
 * @param {FoundTerm[]} terms
 * @returns {string[]} The pages' ids, the best first.
 */
function likeliestPages(terms) {
  const ids = new Set(terms.flatMap(({ matches }) => [...matches.keys()]));
  return bestFirst([...ids], (id) => {
    const own = terms.filter(({ matches }) => matches.has(id));
    const score = sum(own, ({ weight, matches }) => weight * (matches.get(id)?.score ?? 0));
    return score ** 2 * sum(own, ({ weight, matches }) => weight / Math.log(2 + matches.size));
  });
}

/**
 * The places of the words that `site_tools/search_index.py` adds for a form, where none is a hit.
 * @param {FoundSection} section
 */
function placesOfOtherForms({ page, hits }) {
  return page.anchors.filter(({ element, id }) => element === "p" && id.startsWith("webmcp-"))
    .map(placesOf)
    .filter((places) => !hits.some(({ at }) => at >= places[0] && at < places[0] + places.length))
    .flat();
}

/**
 * The section's passage in which most of the terms come together.
 * @param {FoundSection} section
 */
function excerptOf(section) {
  const { page, from, body, to, hits } = section;
  const length = EXCERPT_WORDS * (hits.some(({ term }) => isUnspaced(term.text)) ? 3 : 1);
  /** @param {number} start */
  const worth = (start) => {
    const inside = hits.filter(({ at }) => at >= start && at < start + length);
    const byTerm = [...Map.groupBy(inside, ({ term }) => term)];
    return sum(byTerm, ([term, all]) => (2 - 1 / all.length) / Math.log(2 + term.matches.size));
  };
  const first = body < to ? body : from;
  const starts = hits.filter(({ at }) => at >= first).slice(0, TRIED_STARTS)
    .map(({ at }) => Math.max(first, Math.min(at - length / 3, to - length)));
  const [start] = bestFirst([first, ...starts], worth);
  const passage = page.words.slice(start, Math.min(start + length, to));
  const ofForms = new Set(placesOfOtherForms(section));
  const prose = passage.filter((_, index) => !ofForms.has(start + index));
  const text = unpaired((prose.length ? prose : passage).join(" "));
  return [...text].slice(0, EXCERPT_CHARACTERS).join("");
}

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
 * @param {string} query
 * @param {number} limit
 * @param {Index} index
 * @returns {Promise<FoundSection[]>} The best first.
 */
async function findSections(query, limit, index) {
  let terms = await Promise.all(termsOf(query).map((term) => lookUp(term, index)));
  for (;;) {
    const ids = likeliestPages(terms).slice(0, Math.max(limit, PAGES_LOOKED_AT));
    const pages = await Promise.all(
      ids.map(async (id) => foundPage(id, await index.read(id), terms)),
    );
    // For a word that is nowhere, Pagefind offers what starts with ever fewer of its letters.
    // Such a term is dropped, and the pages are chosen again.
    const hits = pages.flatMap(({ inName, sections }) => [
      ...inName,
      ...sections.flatMap(({ hits, inLinks }) => [...hits, ...inLinks]),
    ]);
    const seen = new Set(hits.map(({ term }) => term));
    const real = terms.filter((term) => seen.has(term) || !ids.some((id) => term.matches.has(id)));
    if (real.length === terms.length) return rankSections(pages, [...seen]);
    terms = real;
  }
}

/**
 * Rejects if the index cannot be read.
 * @param {{ query: string, limit?: number }} input
 * @param {SiteContext} context
 */
export async function searchDocs({ query, limit = 5 }, context) {
  const { search } = context.build;
  const ranked = search
    ? await withIndex(search, context, (index) => findSections(query, limit, index))
    : [];
  const result = ranked.slice(0, limit).map((section) => hitFor(section, context));
  return { status: "success", result, ...(!result.length && { note: NOTHING_FOUND }) };
}
