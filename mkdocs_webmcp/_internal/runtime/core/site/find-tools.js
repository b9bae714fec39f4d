// `find_tools`, and the names by which tools are called. An MCP server renames a tool whose name is
// too long for clients, or is also another page's.

/** @import { Tool } from "../../types.d.ts" */
/** @import { SiteContext } from "./types.d.ts" */

import { fetchFile } from "../fetching.js";
import { portionOf } from "./pages.js";
import { bestFirst, sum } from "./ranking.js";
import { likenessTo, termsOf, wordsIn } from "./words.js";

/**
 * The names by which a page's tools are called.
 * @param {string[]} names
 * @param {string} pageUrl
 * @param {SiteContext} context
 */
export const offeredNames = (names, pageUrl, { renamed = [] }) =>
  names.map((name) =>
    renamed.find((tool) => tool.name === name && tool.urls.includes(pageUrl))?.offeredAs ?? name
  );

/**
 * What is offered for one tool of the manifest, which may stand for several forms.
 * @param {string} name
 * @param {string[]} urls Of its pages.
 * @param {SiteContext} context
 */
function offeredFor(name, urls, { renamed = [] }) {
  const own = renamed.filter((tool) => tool.name === name && urls.includes(tool.urls[0]));
  return own[0] ? own.map(({ offeredAs, urls }) => ({ name: offeredAs, urls })) : [{ name, urls }];
}

/**
 * A tool's words in three groups, each more telling than the one before.
 * @param {Tool} tool
 */
function wordsOfTool({ name, title = "", description, inputSchema }) {
  const parameters = Object.entries(inputSchema.properties)
    .map(([name, { description = "" }]) => `${name} ${description}`);
  return [parameters.join(" "), description, `${name} ${title}`].map(wordsIn);
}

/**
 * @template {Tool} Each
 * @param {Each[]} tools
 * @param {string} query
 */
function toolsMatching(tools, query) {
  const words = tools.map(wordsOfTool);
  const terms = termsOf(query.replaceAll("_", " ")).filter(({ weight }) => weight === 1);
  const fitsByTerm = terms.map((term) => {
    const likeness = likenessTo(term);
    const fits = words.map((groups) => groups.findLastIndex((group) => group.some(likeness)) + 1);
    return { fits, rarity: 1 / (fits.filter(Boolean).length || 1) };
  });
  /** @param {number} index */
  const score = (index) => sum(fitsByTerm, ({ fits, rarity }) => fits[index] * rarity);
  return bestFirst([...tools.keys()].filter(score), score).map((index) => tools[index]);
}

/**
 * @param {{ query?: string, offset?: number }} input
 * @param {SiteContext} context
 */
export async function findTools({ query, offset = 0 }, context) {
  const manifestUrl = new URL(context.build.manifest, context.baseUrl);
  /** @type {{ tools: Tool[] }} */
  const manifest = await (await fetchFile(manifestUrl, context.signal, "no-cache")).json();
  const all = manifest.tools.flatMap((tool) => {
    const pages = tool._meta["mkdocs-webmcp/tool"].pages ?? [];
    const urls = pages.map((page) => new URL(page, manifestUrl).href);
    return urls[0] ? offeredFor(tool.name, urls, context).map((own) => ({ ...tool, ...own })) : [];
  });
  const tools = query ? toolsMatching(all, query) : all;
  const answer = portionOf(tools, offset, ({ name, description, urls }) => {
    const url = urls.find((url) => url === context.pageUrl) ?? urls[0];
    return { name, description, url };
  });
  const howToCall = context.pageUrl
    ? "Call open_page with a tool's url, then call the tool there."
    : "Call a tool by its name. Its url is the page where a person finds it.";
  const none = query
    ? "No tool matches. Leave out the query to list them all."
    : "The site's pages have no tools.";
  return { ...answer, note: tools.length ? howToCall : none };
}
