// For browsers that offer `registerTool` but ignore forms. No other browser loads this.

/** @import { Tool } from "../types.d.ts" */
/** @import { WebMCPForm } from "./form.js" */

import { fetchJson } from "../core/fetch-json.js";
import { register } from "./webmcp.js";
import { call } from "./scripted.js";

/**
 * @param {WebMCPForm} element
 * @param {AbortSignal} presence
 */
export async function registerForm(element, presence) {
  const tool = element.config.tool ?? await findInManifest(element.config);
  if (!tool || presence.aborted) return;
  await register(tool, (input, options) => call(element, input ?? {}, options?.signal), presence);
}

/** @param {{ name: string, page?: string }} config */
async function findInManifest({ name, page = "" }) {
  const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=webmcp]"));
  const { tools } = /** @type {{ tools: Tool[] }} */ (await fetchJson(link.href));
  return tools.find((tool) =>
    tool.name === name && tool._meta["mkdocs-webmcp/tool"].pages?.includes(page)
  );
}
