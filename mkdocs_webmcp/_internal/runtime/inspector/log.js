import { element } from "../page/element.js";
import { modelContext, onTool, responder } from "../page/webmcp.js";

const MAX_LINES = 200;

/** @param {string} name */
const isDeclared = (name) => document.getElementById(`webmcp-${name}`)?.localName === "webmcp-form";

/** Declared forms tell us all that happens. Of other tools we see what the browser says. */
export class ActivityLog {
  list = element("ol");

  /** @param {AbortSignal} signal */
  listen(signal) {
    const agent = modelContext() ? "agent" : "simulated agent";
    /** @param {unknown} byAgent */
    const submitted = (byAgent) => `submitted by ${byAgent ? agent : "person"}`;
    /** @type {Record<string, (detail: Record<string, unknown>) => string>} */
    const describe = {
      activated: () => modelContext() ? "activated" : "activated (simulated)",
      submitted: ({ agentInvoked }) => submitted(agentInvoked),
      result: ({ answer }) => `result ${JSON.stringify(answer)}`,
      cancelled: ({ by }) => `cancelled by ${by}`,
    };
    for (const [type, text] of Object.entries(describe)) {
      addEventListener(`webmcp:${type}`, (event) => {
        const { detail } = /** @type {CustomEvent} */ (event);
        this.#add(detail.name, text(detail));
      }, { signal });
    }

    onTool("activated", (name) => isDeclared(name) || this.#add(name, "activated"), signal);
    onTool("cancel", (name) => isDeclared(name) || this.#add(name, "cancelled by agent"), signal);
    addEventListener("submit", (event) => {
      const name = Element.prototype.getAttribute.call(event.target, "toolname");
      if (name && !isDeclared(name)) this.#add(name, submitted(responder(event)));
    }, { signal, capture: true });
  }

  /**
   * A call from the panel has returned.
   * @param {string} name
   * @param {unknown} answer
   */
  answered(name, answer) {
    if (!isDeclared(name)) this.#add(name, `result ${JSON.stringify(answer)}`);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #add(name, text) {
    const time = element("time", [new Date().toLocaleTimeString()]);
    this.list.append(element("li", [time, ` ${name}: ${text.slice(0, 300)}`]));
    if (this.list.children.length > MAX_LINES) this.list.firstChild?.remove();
  }
}
