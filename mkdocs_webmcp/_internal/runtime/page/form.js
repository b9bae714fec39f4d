// <webmcp-form>. It starts its controller once the parts that its form needs have loaded.

/** @import { Config } from "../types.d.ts" */
/** @import { Parts } from "./types.d.ts" */

import { Controller } from "./controller.js";
import { Visit } from "./history.js";

/** @type {Record<string, unknown>} What the page's other scripts have provided, by name. */
const provided = {};

export class WebMCPForm extends HTMLElement {
  /** This gives the element a state of its own in the history: see `history.js`. */
  static formAssociated = true;

  /** @type {Config} */
  config = JSON.parse(this.dataset.config ?? "");
  /** @type {Controller | undefined} */
  controller;
  #presence = new AbortController();
  visit = new Visit(this.attachInternals());

  /**
   * Each back end, language and part of the picker is a script of its own, which calls this.
   * @param {string} name
   * @param {unknown} part
   */
  static provide(name, part) {
    provided[name] = part;
    for (const host of document.querySelectorAll("webmcp-form")) {
      if (host instanceof WebMCPForm && !host.controller) host.connectedCallback();
    }
  }

  connectedCallback() {
    const { kind, language, parts: names = [] } = this.config;
    const parts = /** @type {Parts} */ ({
      backend: provided[kind],
      texts: provided[`texts:${language}`],
      ...Object.fromEntries(names.map((name) => [name, provided[name]])),
    });
    if (!Object.values(parts).every(Boolean)) return;
    const { signal } = this.#presence = new AbortController();
    this.visit.start(this.controller ??= new Controller(this, parts), signal);
  }

  disconnectedCallback() {
    this.#presence.abort();
  }

  /** @param {string} state */
  formStateRestoreCallback(state) {
    this.visit.restored = JSON.parse(state);
  }
}

if (!customElements.get("webmcp-form")) customElements.define("webmcp-form", WebMCPForm);
