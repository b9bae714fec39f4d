// <webmcp-form>. It starts its controller once the parts that its form needs have loaded.

/** @import { Config, Entries } from "../types.d.ts" */
/** @import { Field } from "./field.js" */
/** @import { Parts } from "./types.d.ts" */

import { Controller } from "./controller.js";

/**
 * The fields that browsers themselves keep in the history.
 * @param {Field[]} fields
 */
const restorable = (fields) =>
  fields.filter(({ control }) =>
    !/password|file|hidden/.test(control.type) && control.autocomplete !== "off"
  );

/**
 * After Back, a browser restores what the fields held, which may be an agent's values, and leaves
 * out what `marks.js` has made a default. So the draft goes into the history entry by itself, as the
 * state of a form-associated element, and overrides what the browser restores.
 * @param {Field[]} fields
 * @param {Entries} draft
 */
const packDraft = (fields, draft) =>
  JSON.stringify(
    restorable(fields).map(({ name, spec }) => [name, draft.get(name) ?? spec.initial]),
  );

/**
 * @param {Field[]} fields
 * @param {string} packed
 */
function unpackDraft(fields, packed) {
  const draft = new Map(JSON.parse(packed));
  for (const field of restorable(fields)) {
    // On a slow page, the person may be typing already.
    if (!field.isTouched) field.write(draft.get(field.name) ?? field.spec.initial);
  }
}

/** @type {Record<string, unknown>} What the page's other scripts have provided, by name. */
const provided = {};

export class WebMCPForm extends HTMLElement {
  /** This gives the element a state of its own in the history: see `packDraft`. */
  static formAssociated = true;

  /** @type {Config} */
  config = JSON.parse(this.dataset.config ?? "");
  /** @type {Controller | undefined} */
  controller;
  #presence = new AbortController();
  #internals = this.attachInternals();
  /** @type {string | undefined} The draft from the history, until the page has loaded. */
  #restored;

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
    const controller = this.controller ??= new Controller(this, parts);
    // A browser restores a form, as after Back, once the page has loaded.
    addEventListener("pageshow", () => {
      if (this.#restored) unpackDraft(controller.fields, this.#restored);
      this.#restored = undefined;
      controller.notice(false);
    }, { signal });
    // This comes second, so that a remembered choice has the last word on what is restored.
    controller.connect(signal);
  }

  disconnectedCallback() {
    this.#presence.abort();
  }

  /** @param {string} state */
  formStateRestoreCallback(state) {
    this.#restored = state;
  }

  /** @param {Controller} controller */
  keepDraft({ fields, call }) {
    this.#internals.setFormValue(null, packDraft(fields, call.layers.draft));
  }
}

if (!customElements.get("webmcp-form")) customElements.define("webmcp-form", WebMCPForm);
