// For a browser that has WebMCP and refuses it to this page.

const TOLD = Symbol.for("mkdocs-webmcp/turned-off");

/**
 * One line for the page, however many tools were refused.
 * @param {Error} refusal
 */
export function explainRefusal({ name }) {
  if (TOLD in globalThis) return;
  Reflect.set(globalThis, TOLD, true);
  const cause = name === "SecurityError"
    ? 'the header "Origin-Agent-Cluster: ?0"'
    : 'a Permissions-Policy, or a frame, that does not allow "tools"';
  console.warn(`WebMCP is turned off by ${cause}. Agents get no tools here. People can use forms.`);
}
