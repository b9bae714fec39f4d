// Asks a built site's search, in Deno: `search_hits.js SITE_DIR QUESTION…` prints the hits' URLs.

/// <reference lib="deno.ns" />

import { pathToFileURL } from "node:url";
import { callSiteTool } from "../mkdocs_webmcp/_internal/runtime/core/site/index.js";

const [folder, ...questions] = Deno.args;
const baseUrl = pathToFileURL(`${folder}/`).href;
for (const query of questions) {
  const answer = await callSiteTool("search_docs", { query }, { baseUrl });
  const { result, error } = /** @type {{ result: { url: string }[], error?: string }} */ (answer);
  if (error) throw new Error(error);
  console.log(JSON.stringify(result.map(({ url }) => url.slice(baseUrl.length))));
}
