// The agent's side of the browser's WebMCP API, which only the inspector plays.

/** @import { Tool, Values } from "../types.d.ts" */
/** @import { WebMCPForm } from "../page/form.js" */

import { modelContext } from "../page/webmcp.js";

/**
 * Chromium 150 gives schemas and takes arguments as JSON text. Answers are text in every version.
 * @param {unknown} value
 */
function parsed(value) {
  try {
    return JSON.parse(String(value));
  } catch {
    return value;
  }
}

/** @returns {Promise<Map<string, unknown> | undefined>} Each tool's schema, by its name. */
export const listTools = async () =>
  modelContext() &&
  new Map(
    (await modelContext()?.getTools() ?? []).map((tool) => [tool.name, parsed(tool.inputSchema)]),
  );

/**
 * @param {string} name
 * @param {Values} input
 */
export async function callTool(name, input) {
  const tool = (await modelContext()?.getTools())?.find((tool) => tool.name === name);
  const asText = typeof tool?.inputSchema === "string";
  return parsed(await modelContext()?.executeTool(tool, asText ? JSON.stringify(input) : input));
}

/**
 * For a browser without the API.
 * @param {Tool} tool
 * @param {Values} input
 */
export async function simulate(tool, input) {
  const { kind } = tool._meta["mkdocs-webmcp/tool"];
  if (kind === "html") throw new Error("A hand-written form can only be called with WebMCP.");
  if (kind === "site") return (await import("../page/site/tools.js")).execute(tool.name, input);
  const form = /** @type {WebMCPForm | null} */ (document.getElementById(`webmcp-${tool.name}`));
  if (!form) throw new Error("The form is not on the page.");
  return (await import("../page/scripted.js")).callByScript(form, input);
}
