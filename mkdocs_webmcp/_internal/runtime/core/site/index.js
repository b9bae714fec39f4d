// The site tools, without a DOM. This module is their entry, in a page and in Deno.
// Messages are for agents, and in English like the tools' descriptions.

/** @import { Schema, Tool, Values } from "../../types.d.ts" */
/** @import { SiteContext, SiteTool } from "./types.d.ts" */

import { answerInTime, failure } from "../answer.js";
import { withBuild } from "./build.js";
import { findTools } from "./find-tools.js";
import { listPages } from "./pages.js";
import { readPage } from "./read.js";
import { searchDocs } from "./search.js";

/**
 * @param {Schema | undefined} schema
 * @param {unknown} value
 */
function problemWithArgument(schema, value) {
  if (!schema) return "There is no such parameter.";
  if (schema.type === "string") return typeof value === "object" ? "Pass text." : "";
  const { minimum = 0, maximum = Infinity } = schema;
  const number = ["number", "string"].includes(typeof value) ? Number(value) : NaN;
  if (Number.isInteger(number) && number >= minimum && number <= maximum) return "";
  const range = maximum < Infinity ? `${minimum} to ${maximum}` : minimum;
  return `Pass a whole number from ${range}.`;
}

/**
 * Browsers do not check the arguments of a tool that a script has registered.
 * Null and blank text count as left out.
 * @param {Tool} tool
 * @param {Values} input
 */
function readArguments({ inputSchema }, input) {
  const schemas = new Map(Object.entries(inputSchema.properties));
  /** @type {Values} */
  const values = {};
  /** @type {Map<string, string>} */
  const problems = new Map();
  for (const [key, given] of Object.entries(input)) {
    const value = typeof given === "string" ? given.trim() : given ?? "";
    if (value === "") continue;
    const problem = problemWithArgument(schemas.get(key), value);
    if (problem) problems.set(key, problem);
    else values[key] = schemas.get(key)?.type === "string" ? String(value) : Number(value);
  }
  for (const key of inputSchema.required) {
    if (!(key in values || problems.has(key))) problems.set(key, "This is required.");
  }
  return { values, problems: [...problems] };
}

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
 * @param {Omit<SiteContext, "build">} context
 * @param {Record<string, SiteTool>} [pageTools] Further tools, which need an open page.
 * @returns {Promise<unknown>} The answer, which may be a failure. It never rejects.
 */
export const callSiteTool = (name, input, context, pageTools) =>
  answerInTime(context.signal, async (signal) => {
    const call = await withBuild({ ...context, signal });
    const definition = call.build.tools.find((tool) => tool.name === name);
    const tool = { ...SITE_TOOLS, ...pageTools }[name];
    if (!definition || !tool) {
      const advice = context.pageUrl ? " Reload the page." : "";
      return failure(`The site does not offer ${name} here.${advice}`);
    }
    const { values, problems } = readArguments(definition, input ?? {});
    if (problems.length) return failure("Correct these parameters and call again.", problems);
    return await tool(/** @type {never} */ (values), call);
  });
