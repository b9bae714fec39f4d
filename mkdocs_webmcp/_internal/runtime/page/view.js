// What people see of a call. Whatever comes from authors, agents or servers goes in as text.

/** @import { WebMCPForm } from "./form.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {(Node | string)[]} children
 */
export function element(name, children = []) {
  const node = document.createElement(name);
  for (const child of children) node.append(child);
  return node;
}

/** @param {[string, unknown][]} pairs */
const definitions = (pairs) =>
  element(
    "dl",
    pairs.flatMap(([term, value]) => [element("dt", [term]), element("dd", [readable(value)])]),
  );

/**
 * Any JSON value as lists of terms and items.
 * @param {unknown} value
 * @returns {Node}
 */
function readable(value) {
  if (Array.isArray(value)) {
    return element("ul", value.map((item) => element("li", [readable(item)])));
  }
  if (value && typeof value === "object") return definitions(Object.entries(value));
  return element("bdi", [String(value ?? "")]);
}

export class View {
  #root;

  /** @param {WebMCPForm} root */
  constructor(root) {
    const part = (
      /** @type {string} */ selector,
    ) => /** @type {HTMLButtonElement} */ (root.querySelector(selector) ?? element("button"));
    this.#root = root;
    this.button = part("[type=submit]");
    this.cancel = part(".webmcp-cancel");
    this.status = part(".webmcp-status");
    this.result = part(".webmcp-result");
  }

  /**
   * @param {"" | "waiting" | "working" | "success" | "error" | "cancelled"} state
   * @param {string} [message]
   */
  state(state, message = "") {
    this.#root.dataset.state = state;
    this.cancel.hidden = state !== "waiting";
    this.status.textContent = message;
    this.result.replaceChildren();
    this.problems([]);
    if (state === "working" && this.button.matches(":focus")) this.status.focus();
    // Besides stopping the person, this makes the browser refuse a second call to a manual form.
    this.button.disabled = state === "working";
  }

  /** @param {boolean} focus */
  async bringIntoView(focus) {
    const root = this.#root;
    if (!root.checkVisibility()) (await import("./reveal.js")).reveal(root);
    root.scrollIntoView({ block: "nearest" });
    if (focus) this.button.focus();
  }

  /**
   * @param {[string, string][]} problems
   * @returns The first field that has one.
   */
  problems(problems) {
    const messages = new Map(problems);
    for (const field of this.#root.fields) field.showError(messages.get(field.name) ?? "");
    return this.#root.fields.find((field) => messages.has(field.name));
  }

  /**
   * @param {unknown} answer
   * @param {[string, string][]} sent Labels and values.
   * @param {Node} [display] Stands for the answer's result.
   * @returns {boolean} Whether the answer tells of success.
   */
  answer(answer, sent, display) {
    const { say } = this.#root;
    const isRecord = answer && typeof answer === "object" && !Array.isArray(answer);
    const json = JSON.parse(JSON.stringify(isRecord ? answer : { result: answer }));
    const { status, result, ...rest } = json;
    const failed = status === "error";
    if (failed) {
      this.state("error", rest.error ?? say("failed", { reason: JSON.stringify(json) }));
      this.problems(Object.entries(rest.fields ?? {}));
    } else {
      const details = [result, Object.keys(rest)[0] && rest].filter((part) => (part ?? "") !== "");
      this.state("success", say("success"));
      this.result.append(...display ? [display] : details.map(readable));
    }
    if (sent[0]) this.result.append(element("p", [say("values")]), definitions(sent));
    return !failed;
  }
}
