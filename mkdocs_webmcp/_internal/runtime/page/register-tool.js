// Apart from `webmcp.js`, so that a page whose forms are native does not load it.

/** @import { Tool, Values } from "../types.d.ts" */

import { explainRefusal } from "./turned-off.js";
import { modelContext } from "./webmcp.js";

/**
 * @param {Tool} tool
 * @param {(input: Values, options?: { signal?: AbortSignal }) => Promise<unknown>} execute
 * @param {AbortSignal} [signal] Ends the registration.
 */
export async function register(tool, execute, signal) {
  const annotations = { ...tool.annotations, consequentialHint: tool.annotations.destructiveHint };
  signal?.addEventListener("abort", () => modelContext()?.unregisterTool?.(tool.name));
  try {
    await modelContext()?.registerTool({ ...tool, annotations, execute }, { signal });
  } catch (error) {
    if (!/NotAllowed|Security/.test(String(error))) throw error;
    explainRefusal(/** @type {Error} */ (error));
  }
}
