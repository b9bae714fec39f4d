// <webmcp-inspector>: a panel for authors. It is in English, and no part of a production build.

/** @import { Example, Tool, Values } from "../types.d.ts" */
/** @import { WebMCPForm } from "../page/form.js" */

import { element } from "../page/element.js";
import { formsAreNative, modelContext, onTool } from "../page/webmcp.js";
import { callTool, listTools } from "./agent.js";
import { ActivityLog } from "./log.js";

/** @typedef {{ tool: Tool, declaration?: string, examples?: Example[] }} Entry */

/** @param {unknown} value */
const pretty = (value) =>
  JSON.stringify(
    value,
    (_, part) =>
      part?.constructor === Object
        ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => a < b ? -1 : 1))
        : part,
    2,
  );

/** @param {string} text */
const block = (text) => Object.assign(element("pre", [text]), { tabIndex: 0 });

function support() {
  if (formsAreNative) return "This browser supports WebMCP.";
  if (modelContext()) {
    return "This browser offers registerTool only. Declared forms register through it.";
  }
  return "This browser does not support WebMCP, so calls here are simulated. To turn it on in " +
    "Chrome, enable chrome://flags/#enable-webmcp-testing and restart." +
    (isSecureContext ? "" : " It also needs HTTPS or localhost.");
}

/**
 * Something to start from where there is no example: the required parameters.
 * @param {Tool} tool
 */
const sampleInput = ({ inputSchema: { properties, required } }) =>
  Object.fromEntries(required.map((name) => {
    const { type, enum: choices, minimum = 0 } = properties[name];
    return [name, choices?.[0] ?? { boolean: true, number: minimum, array: [] }[type] ?? ""];
  }));

/**
 * @param {Tool} tool
 * @param {Values} input
 */
async function simulate(tool, input) {
  const { kind } = tool._meta["mkdocs-webmcp/tool"];
  if (kind === "html") throw new Error("A hand-written form can only be called with WebMCP.");
  if (kind === "site") return (await import("../page/site/tools.js")).execute(tool.name, input);
  const form = /** @type {WebMCPForm | null} */ (document.getElementById(`webmcp-${tool.name}`));
  if (!form) throw new Error("The form is not on the page.");
  return (await import("../page/scripted.js")).callByScript(form, input);
}

class Inspector extends HTMLElement {
  /** @type {Entry[]} */
  #entries = JSON.parse(this.dataset.tools ?? "[]");
  #log = new ActivityLog();
  /** @type {Map<string, { schema: HTMLElement, verdict: HTMLElement }>} */
  #views = new Map();
  #others = element("p");
  #presence = new AbortController();

  constructor() {
    super();
    const href = import.meta.resolve("./inspector.css");
    const styles = Object.assign(element("link"), { rel: "stylesheet", href });
    const panel = element("details", [
      element("summary", [`WebMCP inspector (${this.#entries.length})`]),
      element("p", [support()]),
      ...this.#entries.map((entry) => this.#toolView(entry)),
      this.#others,
      element("h2", ["Activity"]),
      this.#log.list,
    ]);
    Object.assign(panel, { className: "panel", lang: "en", dir: "ltr", hidden: true });
    styles.onload = () => panel.hidden = false;
    panel.addEventListener("keydown", (event) => event.stopPropagation());
    this.attachShadow({ mode: "open" }).append(styles, panel);
  }

  connectedCallback() {
    const { signal } = this.#presence = new AbortController();
    this.#log.listen(signal);
    onTool("change", () => this.#compare(), signal);
    this.#compare();
  }

  disconnectedCallback() {
    this.#presence.abort();
  }

  /** @param {Entry} entry */
  #toolView({ tool, declaration, examples }) {
    const [schema, verdict, answer] = [block(""), element("p"), element("output")];
    this.#views.set(tool.name, { schema, verdict });
    const input = Object.assign(element("textarea"), { rows: 4, spellcheck: false });
    input.value = JSON.stringify(examples?.[0]?.input ?? sampleInput(tool), null, 2);
    const run = element("button", [modelContext() ? "Run" : "Simulate a call"]);
    run.addEventListener("click", () => this.#run(tool, input.value, answer));
    const declared = [block(pretty(tool.inputSchema))];
    if (declaration) declared.unshift(block(declaration));
    const sides = element("div", [
      element("div", [element("h2", ["Declared"]), ...declared]),
      element("div", [element("h2", ["In this browser"]), verdict, schema]),
    ]);
    sides.className = "sides";
    return element("details", [
      element("summary", [tool.name]),
      element("p", [tool.description]),
      element("label", ["Arguments (JSON)", input]),
      run,
      answer,
      sides,
    ]);
  }

  async #compare() {
    const registered = await listTools().catch(() => undefined);
    for (const { tool } of this.#entries) {
      const actual = registered?.get(tool.name);
      const view = this.#views.get(tool.name);
      const same = pretty(actual) === pretty(tool.inputSchema);
      const verdict = !actual ? "Not registered." : same ? "Same schema." : "The schema differs.";
      view?.verdict.replaceChildren(registered ? verdict : "Not available.");
      if (view) Object.assign(view.schema, { textContent: pretty(actual), hidden: !actual });
    }
    const others = [...registered?.keys() ?? []].filter((name) => !this.#views.has(name));
    this.#others.textContent = others.length ? `Also registered: ${others.join(", ")}` : "";
  }

  /**
   * @param {Tool} tool
   * @param {string} json
   * @param {HTMLElement} output
   */
  async #run(tool, json, output) {
    const label = modelContext() ? "Answer" : "Simulated answer";
    try {
      const input = JSON.parse(json);
      if (input?.constructor !== Object) throw new Error("The arguments must be a JSON object.");
      output.textContent = "Waiting. A form without autosubmit needs your confirmation.";
      const answer = await (modelContext() ? callTool(tool.name, input) : simulate(tool, input));
      this.#log.answered(tool.name, answer);
      output.replaceChildren(`${label}:`, block(JSON.stringify(answer, null, 2) ?? "undefined"));
    } catch (error) {
      output.textContent = String(error);
    }
  }
}

if (!customElements.get("webmcp-inspector")) customElements.define("webmcp-inspector", Inspector);
