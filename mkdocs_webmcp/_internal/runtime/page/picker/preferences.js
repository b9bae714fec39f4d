// `detect` and `remember`: choices that start on what suits this reader.

/** @import { Entries, Entry, FieldSpec } from "../../types.d.ts" */
/** @import { Controller } from "../controller.js" */

import { captionOf, isList, isSame } from "../../core/values.js";
import { labelOfTab, recentTabs, selectTabs } from "./linked-tabs.js";

/** Sites under one origin, as on GitHub Pages, share its storage. */
const KEY_PREFIX = new URL(import.meta.url).pathname.replace(/assets\/webmcp\/.*/, "webmcp.");
/** Tells the page's other forms of a choice. That works where storage is blocked, too. */
const news = new EventTarget();

/** A phone or tablet tells nothing of the machine that its reader will install on. */
function readersSystem() {
  const { userAgent, maxTouchPoints } = navigator;
  if (/Android|iPhone|iPad|Mobile|CrOS/.test(userAgent)) return "";
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  if (/Mac/.test(userAgent)) return maxTouchPoints > 1 ? "" : "macos";
  return userAgent.match(/Windows|Linux/)?.[0].toLowerCase() ?? "";
}

/**
 * @param {FieldSpec} field
 * @param {string | undefined} label
 */
const optionLabelled = (field, label) =>
  isList(field) ? undefined : field.options?.find((it) => it && captionOf(field, it) === label);

/**
 * The reader's latest choice, whether they made it in a form or in a tab.
 * @param {FieldSpec} field
 * @returns {unknown}
 */
function remembered(field) {
  /** @type {{ entry?: unknown, label?: string } | undefined} */
  let stored;
  try {
    stored = JSON.parse(localStorage[KEY_PREFIX + field.name]);
  } catch {
    // Nothing is stored, or the browser keeps its storage from us.
  }
  // Our own choices go into the theme's list too. If another option stands before ours there, the
  // reader has clicked its tab since.
  const tab = recentTabs().find((it) => it === stored?.label || optionLabelled(field, it));
  return tab && tab !== stored?.label ? [optionLabelled(field, tab)] : stored?.entry;
}

/**
 * @param {FieldSpec} field
 * @param {Entry} entry
 */
function remember(field, entry) {
  const label = isList(field) || !entry[0] ? undefined : captionOf(field, entry[0]);
  try {
    localStorage[KEY_PREFIX + field.name] = JSON.stringify({ entry, label });
  } catch {
    // The choice then lasts for as long as the page does.
  }
  news.dispatchEvent(new CustomEvent(field.name, { detail: entry }));
  if (label) selectTabs(label);
}

/**
 * Another field of the same name may have other options, or take another number of them.
 * @param {FieldSpec} field
 * @param {unknown} entry
 */
function fitting(field, entry) {
  if (!Array.isArray(entry)) return;
  const known = field.options?.filter((option) => option && entry.includes(option)) ?? [];
  if (isList(field)) return known;
  return entry.length === known.length && (known[0] || !field.initial[0])
    ? known.slice(0, 1)
    : undefined;
}

/**
 * @param {Controller} controller
 * @param {AbortSignal} signal
 */
export function followPreferences(controller, signal) {
  const { call, config, host, specs } = controller;
  const { detect = {}, remember: names = [] } = config.features ?? {};
  const kept = specs.filter(({ name }) => names.includes(name));

  /** @type {Entries} */
  const start = new Map();
  for (const field of specs) {
    const detected = detect[field.name]?.[readersSystem()];
    const entry = kept.includes(field) && fitting(field, remembered(field)) ||
      detected && [detected];
    // On a slow page, the person may have chosen already.
    if (entry && !controller.isUsed && !isSame(entry, field.initial)) start.set(field.name, entry);
  }
  if (start.size) {
    call.change(start);
    // What these rule out is no news to the reader, who has not seen the defaults.
    call.note({ text: "" });
  }

  /** @type {(field: FieldSpec, entry: Entry | undefined) => void} */
  const follow = (field, entry) => {
    const { layers } = call;
    if (!entry || layers.call.size || isSame(entry, layers.entries.get(field.name))) return;
    controller.change(new Map([[field.name, entry]]), false);
  };
  for (const field of kept) {
    news.addEventListener(field.name, (event) => {
      follow(field, fitting(field, /** @type {CustomEvent} */ (event).detail));
    }, { signal });
  }
  addEventListener("change", ({ target }) => {
    for (const field of kept) {
      const option = optionLabelled(field, labelOfTab(target));
      if (option) follow(field, [option]);
    }
  }, { signal });
  controller.changes.addEventListener("chosen", (event) => {
    for (const field of kept) {
      const entry = /** @type {CustomEvent<Entries>} */ (event).detail.get(field.name);
      // A change to an agent's value belongs to its call.
      if (entry && !call.layers.call.has(field.name)) {
        keepingPlace(host, () => remember(field, entry));
      }
    }
  }, { signal });
}

/**
 * Tabs above the form may change their height, and Material scrolls to keep a tab in its place.
 * @param {Element} form
 * @param {() => void} act
 */
function keepingPlace(form, act) {
  const { top } = form.getBoundingClientRect();
  act();
  scrollBy({ top: form.getBoundingClientRect().top - top, behavior: "instant" });
}
