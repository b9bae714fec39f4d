// Runs Pagefind on the caller's `fetch`. Left to itself, it takes a part of the index that failed
// to load for an empty one, and reports no matches.

/** @import { SearchIndex, SiteContext } from "./types.d.ts" */

import { Refusal, unlessAborted } from "../answer.js";
import { fetchFile } from "../fetch-json.js";
import { publishedUrl } from "./build.js";

/**
 * @typedef {{ element: string, id: string, text: string, location: number }} Anchor
 * @typedef {{ content: string, meta: Record<string, string>, anchors: Anchor[] }} Fragment
 * @typedef {{ id: string, score: number, words: number[] }} Match A page, and the word's places.
 *
 * @typedef {object} Index
 * @property {(word: string) => Promise<Match[]>} find
 * @property {(id: string) => Promise<Fragment>} read
 *
 * @typedef {Index & { folder: string, context: SiteContext }} OpenIndex
 */

const EMPTY_WASM_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

/** @type {OpenIndex | undefined} */
let openedIndex;
/** @type {Promise<unknown>} */
let earlierSearches = Promise.resolve();
let failedSearches = 0;

/**
 * Unpacks the file here, since gzip's checksum exposes one that is cut short or is an error page.
 * @param {string} url
 * @param {SiteContext} context
 */
async function downloadIndexFile(url, context) {
  // After a failure, the browser may have cached an error page in the file's place.
  const response = await fetchFile(url, context, failedSearches ? "no-cache" : undefined);
  const file = await response.blob();
  if (url.endsWith(".json")) return new Blob([JSON.stringify(JSON.parse(await file.text()))]);
  // Some servers declare these files as gzipped, and then they arrive unpacked.
  if (await file.slice(0, 12).text() === "pagefind_dcd") return file;
  return await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob()
    .catch(() => Promise.reject(new Error(`${url} arrived damaged`)));
}

/**
 * @param {string} folder
 * @param {string[]} startFiles
 * @param {SiteContext} context
 */
async function openIndex(folder, startFiles, context) {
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
    ...startFiles.map((name) => downloadIndexFile(folder + name, context)),
  ]);

  /** @type {unknown[]} */
  const errors = [];
  pagefind.useFetch(async (/** @type {string} */ address) => {
    const [url] = new URL(address, folder).href.split("?");
    try {
      const atHand = files[startFiles.indexOf(url.slice(folder.length))];
      return new Response(atHand ?? await downloadIndexFile(url, index.context));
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
  /** @type {OpenIndex} */
  const index = { folder, context, find, read: (id) => readers[id]() };
  return index;
}

/**
 * Lends the index to one search at a time, so that each download belongs to one call.
 * @template Result
 * @param {SearchIndex} published
 * @param {SiteContext} context
 * @param {(index: Index) => Promise<Result>} search
 */
export function withIndex(published, context, search) {
  const folder = publishedUrl(published.folder, context);
  const result = earlierSearches.then(async () => {
    context.signal?.throwIfAborted();
    try {
      if (openedIndex?.folder !== folder) {
        const opening = openIndex(folder, published.startFiles, context);
        openedIndex = await unlessAborted(opening, context.signal);
      }
      openedIndex.context = context;
      return await unlessAborted(search(openedIndex), context.signal);
    } catch (error) {
      openedIndex = undefined;
      failedSearches++;
      throw error;
    }
  });
  earlierSearches = result.catch(() => {});
  return result;
}
