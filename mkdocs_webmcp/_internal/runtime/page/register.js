// For browsers that offer `registerTool` but ignore forms, and for polyfills. No other loads this.

/** @import { Config, Tool } from "../types.d.ts" */
/** @import { WebMCPForm } from "./form.js" */

import { fetchFile } from "../core/fetch-json.js";
import { register } from "./register-tool.js";
import { callByScript } from "./scripted.js";

const REGISTER_ATTEMPTS = 5;
const MANIFEST_WAIT_MS = 10_000;

/**
 * @param {WebMCPForm} host
 * @param {AbortSignal} presence
 */
export default async function registerForm(host, presence, attempt = 0) {
  let tool;
  try {
    tool = host.config.tool ?? await findInManifest(host.config);
  } catch (error) {
    if (attempt + 1 === REGISTER_ATTEMPTS) return console.error(error);
    return void setTimeout(registerForm, 500 * 3 ** attempt, host, presence, attempt + 1);
  }
  if (presence.aborted) return;
  try {
    if (!tool) throw new Error("The site has been updated. Reload the page.");
    // What a server, a handler, a page or a table says may be anyone's text.
    const untrustedContentHint = /action|handler|search|lookup/.test(host.config.kind);
    const annotations = { ...tool.annotations, untrustedContentHint };
    await register(
      { ...tool, annotations },
      (input, options) => callByScript(host, input ?? {}, options?.signal),
      presence,
    );
  } catch (error) {
    console.warn(`The tool ${host.config.name} could not be registered. ${error}`);
  }
}

/** @param {Config} config */
async function findInManifest({ name, page = "" }) {
  const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=webmcp]"));
  const response = await fetchFile(link.href, { signal: AbortSignal.timeout(MANIFEST_WAIT_MS) });
  const { tools } = /** @type {{ tools: Tool[] }} */ (await response.json());
  return tools.find((tool) =>
    tool.name === name && tool._meta["mkdocs-webmcp/tool"].pages?.includes(page)
  );
}
