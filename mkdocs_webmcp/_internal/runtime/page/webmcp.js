// The page's side of the WebMCP API. No other script of a page names that API.

/** @import { Tool, Values } from "../types.d.ts" */

/**
 * @typedef {(answer: unknown) => void} Respond
 * @typedef {{ name: string, inputSchema: object | string }} NativeTool
 * @typedef {Partial<EventTarget> & {
 *   registerTool(tool: object, options: object): unknown,
 *   getTools?(): Promise<NativeTool[]>,
 *   executeTool?(tool: NativeTool | undefined, input: unknown): Promise<string | null>,
 * }} ModelContext
 */

const TOLD = Symbol.for("mkdocs-webmcp/turned-off");

/** @returns {ModelContext | undefined} */
export const modelContext = () => Reflect.get(document, "modelContext");

/**
 * Runs `offer` for whatever stands at `document.modelContext`, and again if something else takes
 * its place. A polyfill may come at any time and does not say so, so we look before the person acts.
 * @param {(signal: AbortSignal) => void} offer Its signal aborts when that context has gone.
 * @param {AbortSignal} [presence] Ends it all.
 * @returns {() => void} Looks again.
 */
export function onModelContext(offer, presence) {
  /** @type {ModelContext | undefined} */
  let known;
  let offered = new AbortController();
  const look = () => {
    if (modelContext() === known) return;
    offered.abort();
    offered = new AbortController();
    known = modelContext();
    if (known) offer(offered.signal);
  };
  presence?.addEventListener("abort", () => offered.abort());
  for (const type of ["DOMContentLoaded", "load", "pageshow", "keydown", "pointerdown"]) {
    addEventListener(type, look, { signal: presence, capture: true });
  }
  look();
  return look;
}

/**
 * Whether the context is the browser's own, and offers forms. A polyfill can add `agentInvoked`,
 * but no selector.
 */
export function formsAreNative() {
  const Native = Reflect.get(globalThis, "ModelContext");
  return !!Native && modelContext() instanceof Native &&
    CSS.supports("selector(:tool-form-active)");
}

/**
 * @param {Tool} tool
 * @param {(input: Values, withdrawal?: AbortSignal) => Promise<unknown>} call
 * @param {AbortSignal} signal Ends the registration.
 */
export async function registerTool(tool, call, signal) {
  const annotations = { ...tool.annotations, consequentialHint: tool.annotations.destructiveHint };
  /** @type {(input?: Values, options?: { signal?: AbortSignal }) => Promise<unknown>} */
  const execute = (input, options) => call(input ?? {}, options?.signal);
  try {
    await modelContext()?.registerTool({ ...tool, annotations, execute }, { signal });
  } catch (error) {
    if (/NotAllowed|Security/.test(String(error))) explainRefusal(error);
    else if (!signal.aborted) console.warn(`The tool ${tool.name} was not registered. ${error}`);
  }
}

/** A browser that refuses WebMCP to a page drops its forms' tools without a word. */
export const warnIfTurnedOff = () => modelContext()?.getTools?.().catch(explainRefusal);

/**
 * Writes one line for the page, however many tools were refused.
 * @param {unknown} refusal
 */
function explainRefusal(refusal) {
  if (TOLD in globalThis) return;
  Reflect.set(globalThis, TOLD, true);
  const cause = /Security/.test(String(refusal))
    ? 'the header "Origin-Agent-Cluster: ?0"'
    : 'a Permissions-Policy, or a frame, that does not allow "tools"';
  console.warn(`WebMCP is turned off by ${cause}. Agents get no tools here.`);
}

/**
 * @param {"activated" | "cancel" | "change"} type
 * @param {(toolName: string) => void} listener
 * @param {AbortSignal} [signal]
 */
export const onTool = (type, listener, signal) =>
  modelContext()?.addEventListener?.(
    "tool" + type,
    (event) => listener(Reflect.get(event, "toolName")),
    { signal },
  );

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
 * Tells the author's listeners whose submit this is, whichever way the call came.
 * @param {Event} submit
 * @param {Respond} [respondWith] Lets them answer, if it is an agent's.
 */
export const markSubmit = (submit, respondWith) =>
  Object.defineProperties(submit, {
    agentInvoked: { value: !!respondWith, configurable: true },
    respondWith: { value: respondWith, configurable: true },
  });
