/** @import { Tool } from "../../types.d.ts" */
/** @import { SiteContext } from "./types.d.ts" */

import { fetchFile } from "../fetch-json.js";
import { fold } from "../fold.js";
import { buildOf } from "./build.js";
import { portionOf } from "./portion.js";
import { isUnspaced, termsOf } from "./words.js";

const STEM_LENGTH = 6;

/**
 * With a space before each word, also where it follows Chinese or Japanese directly.
 * @param {string} text
 */
const spaced = (text) =>
  ` ${fold(text)}`.replace(/[^\p{L}\p{M}\p{N}]+|(?<=\p{Lo})(?=[a-z])/gu, " ");

/**
 * The start of a word, which is near enough to a stem for a few dozen descriptions.
 * @param {string} term
 */
const stemOf = (term) =>
  isUnspaced(term) ? term : spaced(term).replace(/(?<=\p{L}{3})(ing|e[dnr]?|es|s|y|ies)$/u, "")
    .slice(0, 1 + STEM_LENGTH);

/**
 * How well a tool fits each term: best in its name, least in its parameters.
 * @param {Tool} tool
 * @param {string[]} stems
 */
function fits(tool, stems) {
  const parameters = Object.entries(tool.inputSchema.properties)
    .map(([name, { description = "" }]) => `${name} ${description}`);
  const name = tool.name.replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  const texts = [parameters.join(" "), tool.description, `${name} ${tool.title ?? ""}`].map(spaced);
  return stems.map((stem) => texts.findLastIndex((text) => text.includes(stem)) + 1);
}

/**
 * @param {Tool[]} tools
 * @param {string} query
 */
function ranked(tools, query) {
  const stems = termsOf(query.replaceAll("_", " ")).map(stemOf);
  const table = tools.map((tool) => fits(tool, stems));
  const rarity = stems.map((_, index) => 1 / (table.filter((row) => row[index]).length || 1));
  return tools
    .map((tool, row) => ({ tool, score: table[row].reduce((sum, n, i) => sum + n * rarity[i], 0) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}

/**
 * @param {{ query?: string, offset?: number }} input
 * @param {SiteContext} context
 */
export async function findTools({ query, offset = 0 }, context) {
  const manifestUrl = new URL((await buildOf(context)).manifest, context.baseUrl);
  /** @type {{ tools: Tool[] }} */
  const manifest = await (await fetchFile(manifestUrl, context, "no-cache")).json();
  /** @param {Tool} tool */
  const pagesOf = (tool) => tool._meta["mkdocs-webmcp/tool"].pages ?? [];
  const all = manifest.tools.filter((tool) => pagesOf(tool).length);
  const tools = query ? ranked(all, query) : all;
  const answer = portionOf(tools, offset, (tool) => {
    const urls = pagesOf(tool).map((page) => new URL(page, manifestUrl).href);
    const url = urls.find((url) => url === context.pageUrl) ?? urls[0];
    return { name: tool.name, description: tool.description, url };
  });
  const howToCall = context.pageUrl
    ? "Call open_page with a tool's url, then call the tool there."
    : "Call a tool by its name. Its url is the page where a person finds it.";
  const none = query
    ? "No tool matches. Leave out the query to list them all."
    : "The site's pages have no tools.";
  return { ...answer, note: tools.length ? howToCall : none };
}
