/** @import { Tool } from "../../types.d.ts" */

import { fetchJson } from "../fetch-json.js";

/** The root of the site, or of this language of it. It holds under any sub-path. */
export const ROOT = new URL("../../../../../", import.meta.url);

/** @param {string} path Under `assets/webmcp`. */
export const asset = (path) => new URL(`../../../${path}`, import.meta.url);

/**
 * @typedef {{
 *   tools: Tool[],
 *   manifest: string,
 *   publicUrl: string | null,
 *   linkRoot: { written: string, actual: string },
 * }} Site
 */

export const site = () => /** @type {Promise<Site>} */ (fetchJson(asset("site.json")));
