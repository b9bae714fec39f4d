// One tool in the inspector: its arguments, its answer and its schema.
// The inspector plays the agent, so this file uses the agent's side of the browser's WebMCP API.

/** @import { WebMCPForm } from "../page/form.js" */
/** @import { Tool, Values } from "../types.d.ts" */
/** @import { ActivityLog, Memory } from "./inspector.js" */

import { element } from "../page/element.js";
import { reveal } from "../page/tabs.js";
import { modelContext } from "../page/webmcp.js";

/**
 * Answers come as JSON text. A polyfill also gives schemas, and takes arguments, as text.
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
export async function listTools() {
  const tools = await modelContext()?.getTools?.();
  return tools && new Map(tools.map((tool) => [tool.name, parsed(tool.inputSchema)]));
}

/**
 * @param {Tool} tool
 * @param {Values} input
 */
async function callTool({ name }, input) {
  const tool = (await modelContext()?.getTools?.())?.find((tool) => tool.name === name);
  const passed = typeof tool?.inputSchema === "string" ? JSON.stringify(input) : input;
  return parsed(await modelContext()?.executeTool?.(tool, passed));
}

/**
 * For a browser without the API.
 * @param {Tool} tool
 * @param {Values} input
 */
async function simulate(tool, input) {
  const { kind } = tool._meta["mkdocs-webmcp/tool"];
  if (kind === "html") throw new Error("A hand-written form can only be called with WebMCP.");
  if (kind === "site") {
    /** @type {typeof import("../page/site/tools.js")} */
    const { execute } = await import(import.meta.resolve("../page/site/tools.js"));
    return execute(tool.name, input);
  }
  const form = /** @type {WebMCPForm | null} */ (document.getElementById(`webmcp-${tool.name}`));
  if (!form?.controller) throw new Error("The form has not started on this page.");
  return form.controller.simulate(input);
}

/**
 * What `pages/inspector.py` says of a tool.
 * @typedef {object} ToolEntry
 * @property {Tool} tool
 * @property {Values} input Arguments to start from.
 * @property {string[]} [unknown] The parameters for which those have no valid value.
 * @property {string} [declaration]
 */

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
const block = (text) => element("pre", [text], { tabIndex: 0 });

/**
 * A call with autosubmit moves nothing, but the author has asked to see it.
 * @param {Element | null} form
 */
function bringIntoView(form) {
  if (!form) return;
  reveal(form);
  for (const part of [form, ...form.querySelectorAll(".webmcp-status, .webmcp-result")]) {
    // Where a theme scrolls smoothly, each step would start before the last had moved the page.
    part.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

export class ToolView {
  #tool;
  #log;
  #run = element("button");
  #output = element("output");
  #verdict = element("p");
  #actualSchema = block("");
  /** @type {symbol | undefined} The call whose answer the panel waits for. */
  #followed;

  /**
   * @param {ToolEntry} entry
   * @param {ActivityLog} log
   * @param {Memory} memory
   */
  constructor({ tool, input, unknown = [], declaration }, log, memory) {
    this.#tool = tool;
    this.#log = log;
    // The prefix keeps a tool named `constructor` from finding the object's own.
    const kept = memory.kept.tools[`tool ${tool.name}`] ??= {};
    const sample = JSON.stringify(input, null, 2);
    const json = element("textarea", [], {
      rows: 5,
      spellcheck: false,
      value: kept.input ?? sample,
    });
    const reset = element("button", ["Reset arguments"], { hidden: json.value === sample });
    const keepInput = json.oninput = () => {
      // Arguments that the author has not touched follow the declaration.
      reset.hidden = json.value === sample;
      kept.input = reset.hidden ? undefined : json.value;
      memory.save();
    };
    reset.onclick = () => {
      json.value = sample;
      json.focus();
      keepInput();
    };
    this.#run.onclick = () => this.#call(json.value);

    const gaps = `No valid value is known for: ${unknown.join(", ")}. Type one, or add an example.`;
    const declared = [declaration ?? [], pretty(tool.inputSchema)].flat().map(block);
    this.node = element("details", [
      element("summary", [tool.name]),
      element("p", [tool.description], { dir: "auto" }),
      element("label", ["Arguments (JSON)", json]),
      ...unknown[0] ? [element("p", [gaps])] : [],
      this.#run,
      reset,
      this.#output,
      element("div", [
        element("div", [element("h2", ["Declared"]), ...declared]),
        element("div", [element("h2", ["In this browser"]), this.#verdict, this.#actualSchema]),
      ], { className: "sides" }),
    ], { open: kept.isOpen });
    this.node.ontoggle = () => {
      kept.isOpen = this.node.open;
      memory.save();
    };
  }

  /** @param {Map<string, unknown> | undefined} registered None where WebMCP does not work. */
  compare(registered) {
    const actual = registered?.get(this.#tool.name);
    const same = pretty(actual) === pretty(this.#tool.inputSchema);
    const verdict = !actual ? "Not registered." : same ? "Same schema." : "The schema differs.";
    this.#run.textContent = registered ? "Run" : "Simulate a call";
    this.#verdict.textContent = registered ? verdict : "Not available.";
    this.#actualSchema.textContent = pretty(actual);
    this.#actualSchema.hidden = !actual;
  }

  /** @param {string} json */
  async #call(json) {
    const tool = this.#tool;
    const form = document.querySelector(`form[toolname="${CSS.escape(tool.name)}"]`) ??
      document.getElementById(`webmcp-${tool.name}`);
    const earlier = this.#followed;
    const run = this.#followed = Symbol();
    /** @param {(Node | string)[]} nodes */
    const show = (...nodes) => {
      // A call that a newer one has replaced ends late, and in an error.
      if (run !== this.#followed) return;
      this.#output.replaceChildren(...nodes);
      this.#output.scrollIntoView({ block: "nearest" });
    };
    try {
      const input = JSON.parse(json);
      if (input?.constructor !== Object) throw new Error("The arguments must be a JSON object.");
      const { autosubmit } = tool._meta["mkdocs-webmcp/tool"];
      show(autosubmit ? "Waiting." : "Waiting. Confirm or cancel in the form.");
      bringIntoView(form);
      const answer = await (this.#log.isSimulated ? simulate : callTool)(tool, input);
      this.#log.addUnlessDeclared(tool.name, `result ${JSON.stringify(answer)}`);
      const label = this.#log.isSimulated ? "Simulated answer:" : "Answer:";
      show(label, block(JSON.stringify(answer, null, 2) ?? "undefined"));
    } catch (error) {
      show(String(error));
    }
    if (run !== this.#followed) return;
    // If an agent still waits, this call was refused, and the earlier one will have the last word.
    if (form?.closest("[data-agent]")) this.#followed = earlier;
    bringIntoView(form);
  }
}
