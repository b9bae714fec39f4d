/** @import { Memory } from "./memory.js" */

import { element } from "../page/element.js";
import { onTool, responder } from "../page/webmcp.js";

const MAX_LINES = 200;
const RELOADED = "The page was loaded again.";

/** @param {string} name */
const isDeclared = (name) => document.getElementById(`webmcp-${name}`)?.localName === "webmcp-form";

/** Declared forms tell us all that happens. Of other tools we see what the browser says. */
export class ActivityLog {
  list = element("ol", [], { tabIndex: 0, ariaLabel: "Activity" });
  isSimulated = false;
  #memory;

  /** @param {Memory} memory */
  constructor(memory) {
    this.#memory = memory;
    const { log } = memory.kept;
    for (const line of log) this.#draw(line);
    if (log[0] && log.at(-1)?.[1] !== RELOADED) this.#write(RELOADED);
  }

  scrollToEnd() {
    this.list.scrollTop = this.list.scrollHeight;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const agent = () => this.isSimulated ? "simulated agent" : "agent";
    /** @param {unknown} byAgent */
    const submitted = (byAgent) => `submitted by ${byAgent ? agent() : "person"}`;
    /** @type {Record<string, (detail: Record<string, unknown>) => string>} */
    const describe = {
      activated: () => this.isSimulated ? "activated (simulated)" : "activated",
      submitted: ({ agentInvoked }) => submitted(agentInvoked),
      result: ({ answer }) => `result ${JSON.stringify(answer)}`,
      cancelled: ({ by }) => `cancelled by ${by}`,
    };
    for (const [type, text] of Object.entries(describe)) {
      addEventListener(`webmcp:${type}`, (event) => {
        const { detail } = /** @type {CustomEvent} */ (event);
        // A live form runs at every key, which would push the calls out of the log.
        const isLive = /** @type {Element} */ (event.target).parentElement?.hasAttribute(
          "data-live",
        );
        if (!isLive || detail.agentInvoked !== false) this.#add(detail.name, text(detail));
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
    this.#write(`${name}: ${text.slice(0, 300)}`);
  }

  /** @param {string} text */
  #write(text) {
    const { log } = this.#memory.kept;
    /** @type {[string, string]} */
    const line = [new Date().toLocaleTimeString(), text];
    if (log.push(line) > MAX_LINES) {
      log.shift();
      this.list.firstChild?.remove();
    }
    this.#memory.save();
    this.#draw(line);
    this.scrollToEnd();
  }

  /** @param {[time: string, text: string]} line */
  #draw([time, text]) {
    this.list.append(element("li", [element("time", [time]), ` ${text}`]));
  }
}
