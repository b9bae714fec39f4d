// The site tools, without a DOM. This module is their entry, in a page and in Deno.
// Messages are for agents, and in English like the tools' descriptions.

/** @import { Values } from "../../types.d.ts" */
/** @import { SiteContext, SiteTool } from "./types.d.ts" */

import { failure } from "../answer.js";
import { answerInTime } from "./answer-in-time.js";
import { readArguments } from "./arguments.js";
import { buildOf } from "./build.js";
import { findTools } from "./find-tools.js";
import { listPages } from "./pages.js";
import { readPage } from "./read.js";
import { searchDocs } from "./search.js";

/** @type {Record<string, SiteTool>} */
const SITE_TOOLS = {
  search_docs: searchDocs,
  read_page: readPage,
  list_pages: listPages,
  find_tools: findTools,
};

/**
 * Checks the arguments and runs a tool, within the time limit.
 * @param {string} name
 * @param {Values | undefined} input
 * @param {SiteContext} context
 * @param {Record<string, SiteTool>} [pageTools] Further tools, which need an open page.
 * @returns {Promise<unknown>} The answer, which may be a failure. It never rejects.
 */
export const callSiteTool = (name, input, context, pageTools) =>
  answerInTime(context.signal, async (signal) => {
    const call = { ...context, signal };
    const definition = (await buildOf(call)).tools.find((tool) => tool.name === name);
    const tool = { ...SITE_TOOLS, ...pageTools }[name];
    if (!definition || !tool) {
      const advice = context.pageUrl ? " Reload the page." : "";
      return failure(`The site does not offer ${name} here.${advice}`);
    }
    const { values, problems } = readArguments(definition, input ?? {});
    if (problems.length) return failure("Correct these parameters and call again.", problems);
    return await tool(/** @type {never} */ (values), call);
  });
