// Gives the site tools what only a page has: its URL, and `open_page`.

/** @import { Values } from "../../types.d.ts" */
/** @import { SiteContext } from "../../core/site/types.d.ts" */

import { Refusal } from "../../core/answer.js";
import { SITE_ROOT } from "../../core/site/build.js";
import { callSiteTool } from "../../core/site/index.js";
import { findPage, plainPath, urlInSite } from "../../core/site/pages.js";
import { reasonToStay } from "./unfinished.js";

/** Lets the answer leave before the page does. */
const NAVIGATION_DELAY_MS = 150;

/**
 * @param {{ url: string }} input
 * @param {SiteContext} context
 */
async function openPage({ url }, context) {
  const { page, hash } = await findPage(url.startsWith("#") ? context.pageUrl + url : url, context);
  const target = urlInSite(page.url, context) + hash;
  // Loading the open page again would lose what is in its forms.
  const isOpen = plainPath(new URL(target).pathname) === plainPath(location.pathname);
  const reason = !isOpen && reasonToStay();
  if (reason) {
    throw new Refusal(`The page was not left: ${reason} read_page works without leaving.`);
  }
  context.signal?.throwIfAborted();
  if (!isOpen || hash) {
    setTimeout(() => location.assign(isOpen ? hash : target), NAVIGATION_DELAY_MS);
  }
  return { status: "success", result: target };
}

/**
 * @param {string} name
 * @param {Values | undefined} input
 * @param {AbortSignal} signal
 */
export function callOnPage(name, input, signal) {
  const context = {
    fetch,
    baseUrl: SITE_ROOT,
    signal,
    pageUrl: location.origin + location.pathname,
  };
  return callSiteTool(name, input, context, { open_page: openPage });
}
