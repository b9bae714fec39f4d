// Which page a URL means, and the tools that need no more than that.

import { fetchJson } from "../fetch-json.js";
import { fold } from "../fold.js";
import { Refusal } from "../answer.js";
import { asset, ROOT, site } from "./site.js";

/** @typedef {{ url: string, title: string, key: string, nav: string[] }} Page */

const PAGES_PER_ANSWER = 50;
/** Lets the answer leave before the page does. */
const NAVIGATION_DELAY_MS = 150;

const allPages = () => /** @type {Promise<Page[]>} */ (fetchJson(asset("pages/index.json")));

/** @param {Page} page */
export const urlOf = (page) => new URL(`./${page.url}`, ROOT).href;

/** @param {string} text */
export function decoded(text) {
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
const plain = (path) =>
  decoded(path).replace(/(^|\/)(index|README)\.(html|md)$|\.(html|md)$/, "").replace(/\/$/, "");

/**
 * @param {string} given
 * @returns {Promise<{ paths: string[], hash: string }>} What it may mean, from the site's root.
 */
async function locate(given) {
  const roots = [ROOT.href, (await site()).publicUrl ?? ROOT.href];
  // "/guide/" may be meant from the server's root, or from the site's.
  const readings = /^\/(?![/\\])/.test(given) ? [given, `.${given}`] : [given];
  const urls = readings.map((url) => URL.parse(url, ROOT)).filter((url) => url !== null);
  const paths = urls.flatMap(({ origin, pathname }) =>
    roots.filter((root) => `${origin}${pathname}/`.startsWith(root))
      .map((root) => plain((origin + pathname).slice(root.length)))
  );
  if (!paths.length) throw new Refusal(`That URL is outside this site, which is at ${ROOT}.`);
  return { paths, hash: urls[0].hash };
}

/**
 * @param {string} path
 * @param {Page[]} pages
 */
function similar(path, pages) {
  /** @param {string} text */
  const pairs = (text) => new Set([...fold(text).matchAll(/(?=(..))/gu)].map((match) => match[1]));
  const wanted = pairs(path.slice(0, 200));
  /** @param {string} text */
  const likeness = (text) => {
    const own = pairs(text);
    return [...own].filter((pair) => wanted.has(pair)).length / (own.size + wanted.size);
  };
  return pages
    .map((page) => ({ page, score: Math.max(likeness(plain(page.url)), likeness(page.title)) }))
    .filter(({ score }) => score > 0.15)
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .map(({ page }) => urlOf(page));
}

/**
 * @param {string} path
 * @param {Page[]} pages
 */
function unknown(path, pages) {
  const near = similar(path, pages);
  const advice = near.length
    ? `Did you mean: ${near.join(" , ")}`
    : "Use list_pages or search_docs.";
  return new Refusal(`No page is listed at "${path}". ${advice}`);
}

/** @param {string} url */
export async function findPage(url) {
  const [{ paths, hash }, pages] = await Promise.all([locate(url), allPages()]);
  const page = paths.map((path) => pages.find((page) => plain(page.url) === path)).find(Boolean);
  if (!page) throw unknown(paths[0], pages);
  return { page, hash };
}

/** @param {{ url: string }} input */
export async function openPage({ url }) {
  const { page, hash } = await findPage(url);
  const target = urlOf(page) + hash;
  // Loading the open page again would lose what is in its forms.
  const isOpen = plain(new URL(target).pathname) === plain(location.pathname);
  if (!isOpen || hash) {
    setTimeout(() => location.assign(isOpen ? hash : target), NAVIGATION_DELAY_MS);
  }
  return { status: "success", result: target };
}

/** @param {{ under?: string, offset?: number }} input */
export async function listPages({ under, offset = 0 }) {
  let pages = await allPages();
  if (under) pages = await pagesUnder(under, pages);
  const end = offset + PAGES_PER_ANSWER;
  const result = pages.slice(offset, end).map((page) => ({
    title: page.title,
    url: urlOf(page),
    ...(page.nav.length && { section: page.nav.join(" > ") }),
  }));
  return {
    status: "success",
    result,
    total: pages.length,
    ...(pages[end] && { next_offset: end }),
  };
}

/**
 * @param {string} under
 * @param {Page[]} pages
 */
async function pagesUnder(under, pages) {
  const title = fold(` > ${under} > `);
  const inSection = pages.filter((page) => fold(` > ${page.nav.join(" > ")} > `).includes(title));
  if (inSection.length) return inSection;
  const { paths } = await locate(under);
  const inFolder = pages.filter((page) =>
    paths.some((path) => !path || `${plain(page.url)}/`.startsWith(`${path}/`))
  );
  if (!inFolder.length) throw unknown(paths[0], pages);
  return inFolder;
}
