// Keeps the person's draft and their receipt for Back and for a reload.
//
// A draft belongs to a visit. A jump to a heading adds a history entry to the same visit, so Back
// takes no text away. A shared link starts another. Themes overwrite `history.state`, so the tab's
// storage holds the visit of each entry, under the key that the Navigation API gives it.

/** @import { Entry } from "../types.d.ts" */
/** @import { Controller } from "./controller.js" */
/** @import { Field } from "./field.js" */
/** @import { Drawn } from "./types.d.ts" */

import { isSame } from "../core/values.js";

/** @typedef {[name: string, entry: Entry][]} Draft */

/** @type {Navigation | undefined} */
const navigation = globalThis.navigation;
/** @type {Map<string, unknown>} It serves for as long as the document lasts, even with no storage. */
const memory = new Map();

/** @param {Field} field */
const isSecret = ({ control }) => control.type === "password" || control.autocomplete === "off";

/** @param {string} key */
function recall(key) {
  try {
    // To open the same address again replaces the entry, and keeps its key.
    const { navigationType, entry } = navigation?.activation ?? {};
    const isFresh = navigationType === "replace" && entry?.key === navigation?.currentEntry?.key;
    return memory.get(key) ?? (isFresh ? undefined : JSON.parse(sessionStorage[`webmcp ${key}`]));
  } catch {
    // Nothing is stored, or the browser blocks its storage.
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {unknown} stored The part of it that may outlive the document.
 */
function keep(key, value, stored = value) {
  if (!navigation || JSON.stringify(value) === JSON.stringify(memory.get(key))) return;
  memory.set(key, value);
  try {
    sessionStorage[`webmcp ${key}`] = JSON.stringify(stored);
  } catch {
    // The storage is blocked or full.
  }
}

export class Visit {
  /** The person has come to this entry by Back or Forward. */
  isReturn = false;
  /** @type {Draft | undefined} What the browser has kept for the element: see `#save`. */
  restored;
  /** The tab's storage had a draft for this entry, which is newer than any that the browser has. */
  hasDraft = false;
  /** While true, the fields change to what they held before, which is no news for the address. */
  isRestoring = false;
  /** @type {Set<string>} The fields that hold a link's value, which beats a remembered one. */
  linked = new Set();
  #id = "";
  #path = "";
  /** @type {Drawn | undefined} */
  #receipt;
  #controller = /** @type {Controller} */ ({});
  #internals;

  /** @param {ElementInternals} internals */
  constructor(internals) {
    this.#internals = internals;
  }

  get #formKey() {
    return `${this.#path} ${this.#controller.config.name}`;
  }

  get #entryKey() {
    return `${this.#formKey} ${navigation?.currentEntry?.key}`;
  }

  /**
   * Connects the controller, and brings back what the form held at this entry.
   * @param {Controller} controller
   * @param {AbortSignal} signal
   */
  start(controller, signal) {
    const { call, changes, config: { features = {} }, specs } = this.#controller = controller;
    this.#path = location.pathname;
    const id = recall(this.#entryKey);
    /** @type {Draft | undefined} */
    const draft = id && recall(id);
    this.hasDraft = !!draft;
    this.linked = new Set(id && recall(`${id} linked`));
    // A browser restores a form once the page has loaded. This listener comes before the picker's,
    // so that a remembered choice has the last word.
    addEventListener("pageshow", () => {
      if (this.restored) {
        this.#restore(draft ?? this.restored, (it) => it.isTouched || isSecret(it));
      }
      this.restored = undefined;
      controller.notice(false);
    }, { signal });
    controller.connect(signal);

    // The person may have chosen these again since, on another page.
    const preferences = [...features.remember ?? [], ...features.choices ?? []];
    if (draft && !controller.isUsed && !call.request) {
      this.#restore(draft, ({ name }) => preferences.includes(name) && !this.linked.has(name));
    }
    const receipt = id && recall(this.#formKey);
    if (receipt) {
      const shown = controller.backend.showReply?.(receipt.reply, specs);
      call.display.result ??= { ...receipt, ...shown, isReceipt: true };
      call.display.isEarlier = true;
    }
    this.#id = id || `${Math.random()}`;
    keep(this.#entryKey, this.#id);
    // A send may end after instant navigation has taken the form away, so this outlasts the signal.
    changes.addEventListener("drawn", () => this.#save());
    changes.addEventListener("chosen", (event) => {
      for (const [name] of /** @type {CustomEvent} */ (event).detail) this.linked.delete(name);
      this.#save();
    }, { signal });
    controller.notice(false);

    navigation?.addEventListener("currententrychange", ({ navigationType, from }) => {
      if (navigationType !== "replace") this.isReturn = navigationType === "traverse";
      const isJump = from.url?.split("#")[0] === location.href.split("#")[0];
      if (navigationType === "push" && isJump) keep(this.#entryKey, this.#id);
    }, { signal });
    addEventListener("popstate", () => {
      // Instant navigation changes the address before it changes the content.
      const id = location.pathname === this.#path && recall(this.#entryKey);
      if (!id || id === this.#id) return;
      call.cancel();
      this.#id = id;
      this.linked = new Set(recall(`${id} linked`));
      this.#restore(recall(id) ?? [], () => false);
    }, { signal });
  }

  /** @param {string} link It is about to fill in the form. After a click, its entry is yet to come. */
  branch(link) {
    this.#id = `${Math.random()}`;
    if (location.href === link) keep(this.#entryKey, this.#id);
    this.#save();
  }

  /** @returns {Field[]} */
  get #fields() {
    return this.#controller.fields.filter(({ spec }) => !/password|file|hidden/.test(spec.type));
  }

  /**
   * @param {Draft} draft
   * @param {(field: Field) => boolean} isSpared
   */
  #restore(draft, isSpared) {
    const entries = new Map(draft);
    for (const field of this.#fields.filter((field) => !isSpared(field))) {
      const entry = entries.get(field.name) ?? field.spec.initial;
      field.write(entry);
      // The site may have lost that option since.
      if (!isSame(field.read(), entry)) field.write(field.spec.initial);
    }
    // Material would take a new address after Back for a link, and so lose Forward.
    this.isRestoring = true;
    this.#controller.notice(false);
    this.isRestoring = false;
  }

  #save() {
    const { call: { display: { result }, layers }, fields } = this.#controller;
    /** @type {(fields: Field[]) => Draft} */
    const draftOf = (fields) =>
      [...layers.draft].filter(([name]) => fields.some((field) => field.name === name));
    const open = draftOf(this.#fields.filter((field) => !isSecret(field)));
    keep(this.#id, draftOf(this.#fields), open);
    keep(`${this.#id} linked`, [...this.linked]);
    // After Back, a browser restores what the fields held, which may be an agent's values, and leaves
    // out what `native.js` has made a default. The element's own state overrides that, in any browser.
    this.#internals.setFormValue(null, JSON.stringify(open));
    // A reply may repeat what was sent.
    if (!result?.isReceipt || result === this.#receipt || fields.some(isSecret)) return;
    const { message, reply } = this.#receipt = /** @type {Drawn} */ (result);
    keep(this.#formKey, { message, reply });
  }
}
