// <webmcp-inspector>: a panel for authors. It is in English, and no part of a production build.

/** @import { ToolEntry } from "./tool-view.js" */

import { element } from "../page/element.js";
import { formsAreNative, modelContext, onTool, responder } from "../page/webmcp.js";
import { listTools, ToolView } from "./tool-view.js";

/**
 * @typedef {object} Kept
 * @property {boolean} [isOpen]
 * @property {number} [scrollTop]
 * @property {Record<string, { isOpen?: boolean, input?: string }>} tools
 * @property {[time: string, text: string][]} log
 */

const MAX_LINES = 200;
const RELOADED = "The page was loaded again.";

/** What the inspector keeps across reloads, for one page in one tab. */
export class Memory {
  #key = `webmcp-inspector:${location.pathname}`;
  /** @type {Kept} */
  kept = { tools: {}, log: [] };

  constructor() {
    try {
      Object.assign(this.kept, JSON.parse(sessionStorage[this.#key] ?? "{}"));
    } catch {
      // Where storage is blocked, the inspector starts afresh each time.
    }
  }

  save() {
    try {
      sessionStorage[this.#key] = JSON.stringify(this.kept);
    } catch {
      // As above, or the storage is full.
    }
  }
}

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
        const { detail, target } = /** @type {CustomEvent & { target: Element }} */ (event);
        // A live form runs at every key, which would push the calls out of the log.
        const isLive = target.parentElement?.hasAttribute("data-live");
        if (!isLive || detail.agentInvoked !== false) this.#add(detail.name, text(detail));
      }, { signal });
    }

    onTool("activated", (name) => this.addUnlessDeclared(name, "activated"), signal);
    onTool("cancel", (name) => this.addUnlessDeclared(name, "cancelled by agent"), signal);
    addEventListener("submit", (event) => {
      const name = Element.prototype.getAttribute.call(event.target, "toolname");
      if (name) this.addUnlessDeclared(name, submitted(responder(event)));
    }, { signal, capture: true });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  addUnlessDeclared(name, text) {
    const isDeclared = document.getElementById(`webmcp-${name}`)?.localName === "webmcp-form";
    if (!isDeclared) this.#add(name, text);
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

/** @param {unknown} registered Nothing, where WebMCP does not work. */
function support(registered) {
  if (registered) {
    return formsAreNative()
      ? "This browser supports WebMCP."
      : "This browser offers registerTool only. Declared forms register through it.";
  }
  const context = modelContext();
  if (context && !context.getTools) {
    return "This page's WebMCP can only register tools, so calls here are simulated.";
  }
  if (context) {
    return "WebMCP is turned off for this page, so calls here are simulated. Look for a " +
      "Permissions-Policy or an Origin-Agent-Cluster header.";
  }
  return "This browser does not support WebMCP, so calls here are simulated. To turn it on in " +
    "Chrome, enable chrome://flags/#enable-webmcp-testing and restart." +
    (isSecureContext ? "" : " It also needs HTTPS or localhost.");
}

/** @param {string} path */
const styleSheet = (path) =>
  element("link", [], { rel: "stylesheet", href: import.meta.resolve(path) });

class Inspector extends HTMLElement {
  #log;
  /** @type {Map<string, ToolView>} */
  #views = new Map();
  #support = element("p");
  #others = element("p");
  #presence = new AbortController();

  constructor() {
    super();
    const memory = new Memory();
    const { kept } = memory;
    const log = this.#log = new ActivityLog(memory);
    for (const entry of /** @type {ToolEntry[]} */ (JSON.parse(this.dataset.tools ?? "[]"))) {
      this.#views.set(entry.tool.name, new ToolView(entry, log, memory));
    }
    const views = [...this.#views.values()].map(({ node }) => node);
    const tools = element("div", [this.#support, ...views, this.#others], { className: "tools" });
    const panel = element("details", [
      element("summary", [`WebMCP inspector (${views.length})`]),
      element("div", [tools, element("h2", ["Activity"]), log.list], { className: "body" }),
    ], { className: "panel", lang: "en", dir: "ltr", hidden: true, open: kept.isOpen });
    const restoreScroll = () => {
      tools.scrollTop = kept.scrollTop ?? 0;
      log.scrollToEnd();
    };
    const styles = styleSheet("./inspector.css");
    styles.onload = () => {
      panel.hidden = false;
      restoreScroll();
    };
    panel.ontoggle = () => {
      kept.isOpen = panel.open;
      this.toggleAttribute("open", panel.open);
      memory.save();
      restoreScroll();
    };
    tools.onscroll = () => {
      if (panel.open) kept.scrollTop = tools.scrollTop;
      memory.save();
    };
    // Keeps the theme's shortcuts out of the arguments.
    panel.onkeydown = (event) => event.stopPropagation();
    this.attachShadow({ mode: "open" }).append(styles, panel);
  }

  connectedCallback() {
    const { signal } = this.#presence = new AbortController();
    // The page's own styles cannot come from the shadow root.
    this.replaceChildren(styleSheet("./make-room.css"));
    this.#log.listen(signal);
    onTool("change", () => this.#compare(), signal);
    this.#compare();
  }

  disconnectedCallback() {
    this.#presence.abort();
  }

  async #compare() {
    const registered = await listTools().catch(() => undefined);
    this.#support.textContent = support(registered);
    this.#log.isSimulated = !registered;
    for (const view of this.#views.values()) view.compare(registered);
    const others = [...registered?.keys() ?? []].filter((name) => !this.#views.has(name));
    this.#others.textContent = others.length ? `Also registered: ${others.join(", ")}` : "";
  }
}

if (!customElements.get("webmcp-inspector")) customElements.define("webmcp-inspector", Inspector);
