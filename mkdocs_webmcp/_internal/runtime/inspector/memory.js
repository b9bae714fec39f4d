// What the inspector keeps across reloads, for one page in one tab.

/**
 * @typedef {object} Kept
 * @property {boolean} [isOpen]
 * @property {number} [scrollTop]
 * @property {Record<string, { isOpen?: boolean, input?: string }>} tools
 * @property {[time: string, text: string][]} log
 */

export class Memory {
  #key = `webmcp-inspector:${location.pathname}`;
  /** @type {Kept} */
  kept = { tools: {}, log: [] };

  constructor() {
    try {
      Object.assign(this.kept, JSON.parse(sessionStorage.getItem(this.#key) ?? "{}"));
    } catch {
      // Where storage is blocked, the inspector starts afresh each time.
    }
  }

  /** @param {string} name */
  tool(name) {
    // The prefix keeps a tool named `constructor` from finding the object's own.
    return this.kept.tools[`tool ${name}`] ??= {};
  }

  save() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.kept));
    } catch {
      // As above, or the storage is full.
    }
  }
}
