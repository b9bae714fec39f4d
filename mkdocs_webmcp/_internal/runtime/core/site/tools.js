// Registers the site tools, and checks their arguments, which the browser does not.
// Their messages are for agents alone, and in English like their descriptions.

/** @import { Schema, Values } from "../../types.d.ts" */

import { failure, Refusal } from "../answer.js";
import { register } from "../../page/webmcp.js";
import { site } from "./site.js";

/** @type {Record<string, () => Promise<CallableFunction>>} */
const IMPLEMENTATIONS = {
  search_docs: async () => (await import("./search.js")).searchDocs,
  read_page: async () => (await import("./read.js")).readPage,
  list_pages: async () => (await import("./pages.js")).listPages,
  open_page: async () => (await import("./pages.js")).openPage,
  find_tools: async () => (await import("./find-tools.js")).findTools,
};

/**
 * @param {Schema | undefined} schema
 * @param {unknown} value
 */
function problemWith(schema, value) {
  if (!schema) return "There is no such parameter.";
  if (schema.type === "string") return typeof value === "object" ? "Pass text." : "";
  const { minimum = 0, maximum = Infinity } = schema;
  const number = typeof value === "object" ? NaN : Number(value);
  if (Number.isInteger(number) && number >= minimum && number <= maximum) return "";
  const range = maximum < Infinity ? `${minimum} to ${maximum}` : minimum;
  return `Pass a whole number from ${range}.`;
}

/**
 * @param {string} name
 * @param {Values} [input]
 * @returns {Promise<unknown>} The answer. It never rejects.
 */
export async function execute(name, input) {
  try {
    const tool = (await site()).tools.find((tool) => tool.name === name);
    const schemas = new Map(Object.entries(tool?.inputSchema.properties ?? {}));
    const given = Object.entries(input ?? {}).filter(([, value]) => `${value ?? ""}`.trim());
    /** @type {[string, string][]} */
    const problems = given.map(([key, value]) => [key, problemWith(schemas.get(key), value)]);
    for (const key of tool?.inputSchema.required ?? []) {
      if (!given.some(([name]) => name === key)) problems.push([key, "This is required."]);
    }
    const faults = problems.filter(([, problem]) => problem);
    if (faults.length) return failure("Correct these parameters and call again.", faults);

    const typed = given.map((
      [key, value],
    ) => [key, schemas.get(key)?.type === "string" ? String(value).trim() : Number(value)]);
    return await (await IMPLEMENTATIONS[name]())(Object.fromEntries(typed));
  } catch (error) {
    const { message } = Object(error);
    return failure(error instanceof Refusal ? message : `It failed: ${message}. Try again later.`);
  }
}

export async function registerAll() {
  for (const tool of (await site()).tools) register(tool, (input) => execute(tool.name, input));
}
