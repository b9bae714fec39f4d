// The only module that knows a page's side of the WebMCP API, in most of which Chromium 150 and 156
// differ.

/** @import { Respond, Tool, Values } from "../types.d.ts" */

/**
 * @typedef {{ name: string, inputSchema: object | string }} NativeTool
 * @typedef {Partial<EventTarget> & {
 *   registerTool(tool: object, options: object): unknown,
 *   unregisterTool?(name: string): void,
 *   getTools(): Promise<NativeTool[]>,
 *   executeTool(tool: NativeTool | undefined, input: unknown): Promise<string | null>,
 * }} ModelContext
 */

/** @type {ModelContext | undefined} */
export const context = Reflect.get(document, "modelContext") ??
  Reflect.get(navigator, "modelContext");

/** False where a browser offers `registerTool` but ignores forms. */
export const formsAreNative = !!context && "agentInvoked" in SubmitEvent.prototype;

/**
 * @param {"activated" | "cancel" | "change"} type
 * @param {(toolName: string) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onTool(type, listener, signal) {
  for (const target of [context, globalThis]) {
    target?.addEventListener?.("tool" + type, (event) => listener(Reflect.get(event, "toolName")), {
      signal,
    });
  }
}

/**
 * Whether a call is open on a form inside `root`. `:is()` keeps other browsers from throwing.
 * @param {Element} root
 */
export const hasOpenCall = (root) => !!root.querySelector(":is(:tool-form-active)");

/**
 * @param {Event & { agentInvoked?: boolean, respondWith?: Respond }} submit
 * @returns {Respond | undefined} How to answer, if an agent waits for this submit.
 */
export const responder = (submit) =>
  submit.agentInvoked ? submit.respondWith?.bind(submit) : undefined;

/**
 * Makes a submit look like an agent's, to our listeners and to the author's.
 * @param {Event} submit
 * @param {Respond} respondWith
 */
export const markAsAgents = (submit, respondWith) =>
  Object.defineProperties(submit, {
    agentInvoked: { value: true },
    respondWith: { value: respondWith },
  });

/**
 * @param {Tool} tool
 * @param {(input: Values, options?: { signal?: AbortSignal }) => Promise<unknown>} execute
 * @param {AbortSignal} [signal] Ends the registration.
 */
export function register(tool, execute, signal) {
  const annotations = { ...tool.annotations, consequentialHint: tool.annotations.destructiveHint };
  signal?.addEventListener("abort", () => context?.unregisterTool?.(tool.name));
  return context?.registerTool({ ...tool, annotations, execute }, { signal });
}
