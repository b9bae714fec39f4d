// A page's side of the WebMCP API, in most of which Chromium 150 and 156 differ. Only
// `register-tool.js` and `agent-submit.js` know more of it.

/**
 * @typedef {(answer: unknown) => void} Respond
 * @typedef {{ name: string, inputSchema: object | string }} NativeTool
 * @typedef {Partial<EventTarget> & {
 *   registerTool(tool: object, options: object): unknown,
 *   unregisterTool?(name: string): void,
 *   getTools(): Promise<NativeTool[]>,
 *   executeTool(tool: NativeTool | undefined, input: unknown): Promise<string | null>,
 * }} ModelContext
 */

/** @returns {ModelContext | undefined} Asked anew each time, since a polyfill may come late. */
export const modelContext = () =>
  Reflect.get(document, "modelContext") ?? Reflect.get(navigator, "modelContext");

/**
 * False where a browser offers `registerTool` but ignores forms, and under a polyfill, which can
 * add `agentInvoked` but no selector.
 */
export const formsAreNative = !!modelContext() && "agentInvoked" in SubmitEvent.prototype &&
  CSS.supports("selector(:tool-form-active)");

/**
 * @param {"activated" | "cancel" | "change"} type
 * @param {(toolName: string) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onTool(type, listener, signal) {
  for (const target of [modelContext(), globalThis]) {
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

/** A browser that refuses WebMCP to a page drops its forms' tools without a word. */
export const warnIfTurnedOff = () =>
  modelContext()?.getTools().catch((refusal) =>
    import("./turned-off.js").then((module) => module.explainRefusal(refusal), console.error)
  );
