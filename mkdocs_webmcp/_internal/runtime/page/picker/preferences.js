// `detect` and `remember`: values that start on what suits this reader.

/** @import { Entries, Entry, FieldSpec } from "../../types.d.ts" */
/** @import { Controller } from "../controller.js" */
/** @import { Origins } from "../types.d.ts" */

import { captionOf, isList, isSame } from "../../core/values.js";
import { areLinked, recentTabs, tellTheme } from "../tabs.js";
import { isInAddress } from "./share.js";

/** Sites under one origin, as on GitHub Pages, share its storage. */
const KEY_PREFIX = new URL(import.meta.url).pathname.replace(/assets\/webmcp\/.*/, "webmcp.");
/** Tells the page's other forms of a choice. That works where storage is blocked, too. */
const news = new EventTarget();

/** A phone or tablet tells nothing of the machine that its reader will install on. */
function readersSystem() {
  const { userAgent, maxTouchPoints, platform } = navigator;
  if (/Android|iPhone|iPad|Mobile|CrOS/.test(userAgent)) return "";
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  if (/Mac/.test(userAgent)) return maxTouchPoints > 1 ? "" : "macos";
  if (/Windows/.test(userAgent)) return "windows";
  // An Android tablet calls itself Linux, as a laptop with a touch screen does. That has a mouse.
  const isTablet = matchMedia("(pointer:coarse)").matches ||
    maxTouchPoints && /arm|aarch/.test(platform);
  return /Linux/.test(userAgent) && !isTablet ? "linux" : "";
}

/**
 * @param {FieldSpec} field
 * @param {string | undefined} label
 */
const optionLabelled = (field, label) =>
  isList(field) ? undefined : field.options?.find((it) => it && captionOf(field, it) === label);

/**
 * @param {FieldSpec} field
 * @returns {{ entry?: unknown, label?: string, system?: string } | undefined} Undefined if storage is
 *   blocked. `system` is the one that the option names, for a page that has another word for it.
 */
function stored({ name }) {
  try {
    return JSON.parse(localStorage[KEY_PREFIX + name] ?? "{}");
  } catch {
    return undefined;
  }
}

/**
 * @param {FieldSpec} field
 * @param {ReturnType<typeof stored>} record
 */
function store({ name }, record) {
  try {
    const text = JSON.stringify(record);
    if (text === "{}") delete localStorage[KEY_PREFIX + name];
    else localStorage[KEY_PREFIX + name] = text;
  } catch {
    // The choice then lasts for as long as the page does.
  }
}

/**
 * The reader's latest choice, whether they made it in a form or in a tab.
 * @param {FieldSpec} field
 * @param {ReturnType<typeof stored>} record
 */
function latest(field, record) {
  // Our own choices go into the theme's list too. If another option stands before ours there, the
  // reader has clicked its tab since.
  const tab = recentTabs().find((it) => it === record?.label || optionLabelled(field, it));
  return tab && tab !== record?.label ? [optionLabelled(field, tab)] : record?.entry;
}

/**
 * Another field of the same name may have other options, or take another number of them.
 * @param {FieldSpec} field
 * @param {unknown} entry
 * @returns {Entry | undefined}
 */
function fitting(field, entry) {
  if (!Array.isArray(entry)) return;
  if (!field.options) return entry.slice(0, 1).map(String);
  const known = field.options.filter((option) => option && entry.includes(option));
  if (isList(field) || field.type === "checkboxes") return known;
  return entry.length === known.length && (known[0] || !field.initial[0])
    ? known.slice(0, 1)
    : undefined;
}

/**
 * @param {Controller} controller
 * @param {AbortSignal} signal
 * @param {Origins} origins This adds to it.
 * @param {string} [processor]
 */
export function followPreferences(controller, signal, origins, processor = "") {
  const { call, config, specs } = controller;
  const { layers } = call;
  const { detect = {}, remember = [], choices = [] } = config.features ?? {};
  const kept = specs.filter(({ name }) => remember.includes(name));
  const withTabs = specs.filter((field) => kept.includes(field) || choices.includes(field.name));

  /** @param {FieldSpec} field */
  function detected({ name }) {
    const system = readersSystem();
    return system ? (detect[name]?.[system] ?? detect[name]?.[processor])?.slice(0, 1) : undefined;
  }

  /** @param {FieldSpec} field */
  function remembered(field) {
    if (!withTabs.includes(field)) return;
    const record = kept.includes(field) ? stored(field) : {};
    return fitting(field, latest(field, record)) ??
      detect[field.name]?.[record?.system ?? ""]?.slice(0, 1);
  }

  /**
   * Where the option names several, such as "Unix", the reader's own comes first.
   * @param {FieldSpec} field
   * @param {Entry} entry
   */
  function systemNamedBy({ name }, [option]) {
    const options = detect[name] ?? {};
    return [readersSystem(), ...Object.keys(options)]
      .find((system) => options[system]?.includes(String(option)));
  }

  /** @type {Entries} */
  const start = new Map();
  // On a slow page, the person may have chosen already.
  for (const field of controller.isUsed ? [] : specs) {
    const own = remembered(field);
    const entry = own ?? detected(field);
    if (!entry) continue;
    origins.set(field.name, own ? "remembered" : "detected");
    if (!isSame(entry, field.initial)) start.set(field.name, entry);
  }
  if (start.size) {
    call.change(start);
    // What these rule out is no news to the reader, who has not seen the defaults.
    call.note({ text: "" });
  }

  /** @type {(field: FieldSpec, entry: Entry | undefined) => void} */
  const follow = (field, entry) => {
    if (!entry || layers.call.size || isSame(entry, layers.entries.get(field.name))) return;
    controller.change(new Map([[field.name, entry]]), false);
  };
  for (const field of kept) {
    news.addEventListener(field.name, (event) => {
      follow(field, fitting(field, /** @type {CustomEvent} */ (event).detail));
    }, { signal });
  }
  // After Back the form holds what it held then, and the reader may have chosen again since.
  addEventListener("pageshow", ({ persisted }) => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (!persisted && arrival?.type !== "back_forward") return;
    for (const field of withTabs.filter(({ name }) => !isInAddress(controller, name))) {
      // Where storage works and has nothing, the reader has gone back to what they would get anyway.
      const usual = kept.includes(field) && stored(field)
        ? detected(field) ?? field.initial
        : undefined;
      follow(field, remembered(field) ?? usual);
    }
  }, { signal });

  controller.changes.addEventListener("chosen", (event) => {
    for (const field of withTabs) {
      const entry = /** @type {CustomEvent<Entries>} */ (event).detail.get(field.name);
      // A change to an agent's value belongs to its call.
      if (!entry || layers.call.has(field.name)) continue;
      const isTab = areLinked() && field.options && !isList(field) && entry[0];
      const label = isTab ? captionOf(field, entry[0]) : undefined;
      if (label) tellTheme(label);
      if (!kept.includes(field)) continue;
      // A reader who chooses what they would get anyway gets the next release's default too.
      const isOwn = !isSame(entry, detected(field) ?? field.initial);
      store(field, isOwn ? { entry, label, system: systemNamedBy(field, entry) } : { label });
      news.dispatchEvent(new CustomEvent(field.name, { detail: entry }));
    }
  }, { signal });
}
