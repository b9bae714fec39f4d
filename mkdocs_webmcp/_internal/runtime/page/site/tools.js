// Registers the site tools. The code that runs them loads with the first call.

/** @import { Tool, Values } from "../../types.d.ts" */

import { answerInTime, Refusal, unlessAborted } from "../../core/answer.js";
import { onModelContext, registerTool } from "../webmcp.js";

let failedCallLoads = 0;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<typeof import("./calls.js")>}
 */
async function loadCalls(signal) {
  // Browsers remember a failed import, so each attempt needs a URL of its own.
  const url = import.meta.resolve("./calls.js") + (failedCallLoads ? `?${failedCallLoads}` : "");
  try {
    return await unlessAborted(import(url), signal);
  } catch {
    failedCallLoads++;
    throw new Refusal(
      "The site tools did not load. Call again, or else reload the page: the site may have been updated.",
    );
  }
}

/**
 * Runs a site tool on the open page, with or without WebMCP.
 * @param {string} name
 * @param {Values} [input]
 * @param {AbortSignal} [callers]
 * @returns {Promise<unknown>} The answer. It never rejects.
 */
export const execute = (name, input, callers) =>
  answerInTime(
    callers,
    async (signal) => (await loadCalls(signal)).callOnPage(name, input, signal),
  );

/** @param {Tool[]} tools The build writes them into the script that calls this. */
export const registerAll = (tools) =>
  onModelContext((signal) => {
    for (const tool of tools) {
      registerTool(tool, (input, callers) => execute(tool.name, input, callers), signal);
    }
  });
