// Which page a URL means, and `list_pages`.

/** @import { Page, PageList, SiteContext } from "./types.d.ts" */

import { Refusal } from "../answer.js";
import { closest, fold } from "../comparing.js";
import { fetchJson } from "../fetching.js";
import { publishedUrl } from "./build.js";

const MOST_REDIRECTS = 10;
const ITEMS_PER_ANSWER = 50;

/** @param {SiteContext} context */
const pageList = (context) => /** @type {Promise<PageList>} */ (
  fetchJson(publishedUrl(context.build.pages ?? "", context), context.signal)
);

/**
 * @param {string} path From the site's root.
 * @param {SiteContext} context
 */
export const urlInSite = (path, { baseUrl }) => new URL(`./${path}`, baseUrl).href;

/** @param {string} text */
export function percentDecoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The same for `a/b`, `a/b/`, `a/b.html`, `a/b/index.html` and `a/b.md`.
 * @param {string} path
 */
export const plainPath = (path) =>
  percentDecoded(path).normalize().replace(/(^|\/)(index|README)\.(html|md)$|\.(html|md)$/, "")
    .replace(/\/$/, "");

/**
 * @param {string} given
 * @param {SiteContext} context
 * @returns {{ paths: string[], hash: string }} What it may mean, from the site's root.
 * No path, if it is outside the site.
 */
function locate(given, { baseUrl, build }) {
  const root = String(baseUrl);
  const roots = [root, build.publicUrl ?? root];
  // "/guide/" may be meant from the server's root, or from the site's.
  const readings = /^\/(?![/\\])/.test(given) ? [given, `.${given}`] : [given];
  const urls = readings.map((url) => URL.parse(url, root)).filter((url) => url !== null);
  const paths = urls.flatMap(({ origin, pathname }) =>
    roots.filter((root) => `${origin}${pathname}/`.startsWith(root))
      .map((root) => plainPath((origin + pathname).slice(root.length)))
  );
  return { paths, hash: urls[0]?.hash ?? "" };
}

/**
 * @param {string | undefined} path
 * @param {Page[]} pages
 * @param {SiteContext} context
 */
function noSuchPage(path, pages, context) {
  if (path === undefined) {
    return new Refusal(`That URL is outside this site, which is at ${context.baseUrl}.`);
  }
  const near = closest(path, pages, (page) => [plainPath(page.url), page.title]).slice(0, 3)
    .map((page) => urlInSite(page.url, context));
  const advice = near.length
    ? `Did you mean: ${near.join(" , ")}`
    : "Use list_pages or search_docs.";
  return new Refusal(`No page is listed at "${path}". ${advice}`);
}

/**
 * Follows redirects as a browser does: a fragment is kept, unless the redirect has its own.
 * @param {string} url
 * @param {SiteContext} context
 */
export async function findPage(url, context) {
  const { pages, redirects } = await pageList(context);
  let { paths, hash } = locate(url, context);
  for (let followed = 0; followed <= MOST_REDIRECTS; followed++) {
    for (const path of paths) {
      const page = pages.find((page) => plainPath(page.url) === path);
      if (page) return { page, hash };
    }
    const old = Object.keys(redirects).find((old) => paths.includes(plainPath(old)));
    if (old === undefined) break;
    const next = locate(redirects[old], context);
    if (!next.paths.length) {
      throw new Refusal(`That page has left this site, for ${redirects[old]}`);
    }
    paths = next.paths;
    hash = next.hash || hash;
  }
  throw noSuchPage(paths[0], pages, context);
}

/**
 * @param {string} under A navigation section's title, or a folder's URL.
 * @param {Page[]} pages
 * @param {SiteContext} context
 */
function pagesUnder(under, pages, context) {
  const title = fold(` > ${under} > `);
  const inSection = pages.filter((page) => fold(` > ${page.nav.join(" > ")} > `).includes(title));
  if (inSection.length) return inSection;
  const { paths } = locate(under, context);
  const inFolder = pages.filter((page) =>
    paths.some((path) => !path || `${plainPath(page.url)}/`.startsWith(`${path}/`))
  );
  if (!inFolder.length) throw noSuchPage(paths[0], pages, context);
  return inFolder;
}

/**
 * @param {{ under?: string, offset?: number }} input
 * @param {SiteContext} context
 */
export async function listPages({ under, offset = 0 }, context) {
  const { pages } = await pageList(context);
  return portionOf(under ? pagesUnder(under, pages, context) : pages, offset, (page) => ({
    title: page.title,
    url: urlInSite(page.url, context),
    ...(page.nav.length && { section: page.nav.join(" > ") }),
  }));
}

/**
 * The answer with a long list's items from `offset` on.
 * @template Item, Entry
 * @param {Item[]} items
 * @param {number} offset
 * @param {(item: Item) => Entry} entryFor
 */
export function portionOf(items, offset, entryFor) {
  const end = offset + ITEMS_PER_ANSWER;
  return {
    status: "success",
    result: items.slice(offset, end).map(entryFor),
    total: items.length,
    ...(end < items.length && { next_offset: end }),
  };
}
