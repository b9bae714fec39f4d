// What a form does before any submit. A page loads this only if one of its forms does any of it.

/** @import { Job } from "../../types.d.ts" */
/** @import { Controller } from "../controller.js" */
/** @import { Drawn, Origins, Picker } from "../types.d.ts" */

import { wayOut } from "../../core/conditions.js";
import { captionOf } from "../../core/values.js";
import { provide } from "../provide.js";
import { followPreferences } from "./preferences.js";
import { offerLink } from "./share.js";

/** A search or a handler waits this long for the next key. */
const PAUSE_BEFORE_ASKING_MS = 150;
/** A quicker result takes the old one's place with no blink between them. */
const STALE_RESULT_MS = 120;

/** @param {string} kind Whether that back end fetches nothing for a reader. */
const isInstant = (kind) => /template|section/.test(kind);

/** Decides when a live form's back end runs. What it shows is up to the `Call`. */
export class Live {
  #controller;
  /** @type {Promise<Drawn>} The latest run of a lookup. */
  #turn = Promise.resolve({ answer: undefined });
  #wasHalfWritten = false;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    controller.host.addEventListener("input", ({ target }) => {
      // Half a number or date changes no value, and yet the result is no longer true.
      const isEmpty = /** @type {HTMLInputElement} */ (target).value === "";
      if (isEmpty && !controller.view.isWriting) setTimeout(() => this.#checkHalfWritten());
    });
  }

  /** A back end that fetches waits until someone may look. A table's rows may be on view already. */
  start() {
    const { config, host } = this.#controller;
    if (isInstant(config.kind) || config.kind === "table") return this.#showFirst();
    const viewport = new IntersectionObserver((seen) => {
      if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
      viewport.disconnect();
      this.#showFirst();
    });
    viewport.observe(host);
  }

  /**
   * @param {Job} job
   * @param {() => Promise<Drawn>} run
   * @returns {Promise<Drawn>}
   */
  schedule(job, run) {
    const { call, config: { kind }, isUsed } = this.#controller;
    const runIfWanted = () => job.controller.signal.aborted ? { answer: undefined } : run();
    setTimeout(() => call.admitDelay(job), STALE_RESULT_MS);
    // A lookup's runs all need one file. They take turns, or each key would restart its download.
    if (/lookup|table/.test(kind)) return this.#turn = this.#turn.then(runIfWanted);
    if (isInstant(kind) || !isUsed) return run();
    return new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_ASKING_MS)).then(runIfWanted);
  }

  #showFirst() {
    const { call, config } = this.#controller;
    // A link or an agent's call may have come first.
    if (call.jobs.size || call.display.look) return;
    call.refresh();
    if (config.kind !== "lookup" || call.jobs.size) return;
    // A required field is still empty. The data can be ready by the first key in it.
    const { sent } = call.layers;
    const job = { sent, told: sent, controller: new AbortController() };
    this.#turn = this.#controller.run(/** @type {Job} */ (job));
  }

  #checkHalfWritten() {
    const { call, fields } = this.#controller;
    const isHalfWritten = fields.some(({ control }) => control.validity.badInput);
    if (isHalfWritten || this.#wasHalfWritten) call.refresh();
    this.#wasHalfWritten = isHalfWritten;
  }
}

/**
 * A click on an unavailable option says why, and offers the shortest way to it.
 * @param {Controller} controller
 */
function explainUnavailable(controller) {
  const { call, host, rules, say, specs, view } = controller;
  host.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLInputElement && target.ariaDisabled)) return;
    event.preventDefault();
    // The box counts as ticked until this event is over, and nobody else must see that.
    event.stopImmediatePropagation();
    const end = specs.findIndex(({ name }) => name === target.name) + 1;
    const changes = wayOut(rules.standings(call.layers.entries).slice(0, end), target.value);
    const inWords = specs.flatMap((field) => {
      const entry = changes?.get(field.name);
      if (!entry) return [];
      const captions = entry.map((value) => field.options ? captionOf(field, value) : "✓");
      return `${field.label}: ${captions.join(" + ") || "✗"}`;
    });
    const action = changes && {
      label: say("way_out", { changes: inWords.join(", ") }),
      run() {
        // The button goes with the note, so the focus needs a new place.
        target.focus();
        controller.change(changes);
      },
    };
    call.note({ text: target.title, field: target.name, action });
    view.note.scrollIntoView({ block: "nearest" });
  }, true);
}

/** @type {Picker} */
function picker(controller, { processor, content, rows }) {
  const { live: isLive, share } = controller.config.features ?? {};
  const live = isLive ? new Live(controller) : undefined;
  const followLinks = share && offerLink(controller);
  explainUnavailable(controller);
  return {
    live,
    connect(signal) {
      /** @type {Origins} */
      const origins = new Map();
      // In this order, since a link beats what is remembered or detected.
      followPreferences(controller, signal, origins, processor?.name);
      followLinks?.(signal, origins);
      content?.(controller, signal, origins);
      rows?.(controller, signal);
      live?.start();
    },
  };
}

provide("picker", picker);
