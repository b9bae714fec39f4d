// Registers the site tools. The code that runs them loads with the first call.

/** @import { Values } from "../../types.d.ts" */

import { Refusal } from "../../core/answer.js";
import { answerInTime, unlessAborted } from "../../core/site/answer-in-time.js";
import { buildOf, SITE_ROOT } from "../../core/site/build.js";
import { register } from "../register-tool.js";

const DEFINITIONS_WAIT_MS = 10_000;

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

/** Rejects if the tools' definitions did not arrive. */
export async function registerAll() {
  const signal = AbortSignal.timeout(DEFINITIONS_WAIT_MS);
  const { tools } = await buildOf({ fetch, baseUrl: SITE_ROOT, signal });
  const registrations = tools.map(async (tool) =>
    await register(tool, (input, options) => execute(tool.name, input, options?.signal))
  );
  // A browser that refuses them, as when a name is taken, would refuse them again.
  await Promise.all(registrations).catch((error) =>
    console.warn(`The browser refused the site tools: ${error}`)
  );
}
