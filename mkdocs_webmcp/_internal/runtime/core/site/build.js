// Which build of the site a call reads. Each call asks the server anew, and then uses only the
// files that this answer names. Those are named by their content, so no answer mixes two builds.

/** @import { SiteContext } from "./types.d.ts" */

import { Refusal } from "../answer.js";
import { fetchFile } from "../fetching.js";

/** Of the published files. `publish/site_files.py` has the same number. */
const SITE_FILES_FORMAT = 3;
const OUR_FOLDER = "assets/webmcp/";

/** The `baseUrl` of the site that published this module. It holds under any sub-path. */
export const SITE_ROOT = import.meta.url.slice(0, import.meta.url.lastIndexOf(OUR_FOLDER));

/**
 * @param {string} path As `Build` gives it.
 * @param {Pick<SiteContext, "baseUrl">} context
 */
export const publishedUrl = (path, { baseUrl }) => new URL(OUR_FOLDER + path, baseUrl).href;

/**
 * @param {Omit<SiteContext, "build">} context
 * @returns {Promise<SiteContext>}
 */
export async function withBuild(context) {
  const response = await fetchFile(publishedUrl("site.json", context), context.signal, "no-cache");
  const build = await response.json();
  if (build.format === SITE_FILES_FORMAT) return { ...context, build };
  throw new Refusal("The site has been updated since this page was opened. Reload the page.");
}
