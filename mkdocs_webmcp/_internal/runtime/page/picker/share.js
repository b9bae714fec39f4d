// Links that hold a reader's choices. They use the fragment, which no server sees, and in which
// no theme takes a field named `q` or `h` for its own.
//
// Anyone can write a link. So its values are checked as an agent's are, and it submits nothing.

/** @import { Standing } from "../../core/conditions.js" */
/** @import { Entries, Entry, FieldSpec } from "../../types.d.ts" */
/** @import { Controller } from "../controller.js" */
/** @import { WebMCPForm } from "../form.js" */
/** @import { Origins } from "../types.d.ts" */

import { activeEntries, staysChosen } from "../../core/conditions.js";
import { isBoolean, isList, isPlainWords, isSame, trimmed } from "../../core/values.js";
import { copyButton } from "../element.js";
import { reveal } from "../tabs.js";

/** Control and formatting characters, which could hide a part of a command from its reader. */
const INVISIBLE = /[^\P{Cc}\n\r\t]|[\u202a-\u202e\u2066-\u2069]/u;

/** A copied link lists under this name the fields whose values it cannot carry. */
const LEFT_OUT = "left-out";

/**
 * @param {URLSearchParams} parameters
 * @param {string} name
 */
const isNamed = (parameters, name) => parameters.has(name) || parameters.has(LEFT_OUT, name);

/** @param {FieldSpec} field Whether its value is chosen, and not typed. */
const isChosen = ({ options, type }) => options || /checkbox|range|color/.test(type);

/**
 * Whether a link may put this in the field. A command gets no syntax from one, whatever reads it.
 * @param {Controller} controller
 * @param {FieldSpec} field
 * @param {Entry} entry
 */
function canCarry({ config: { features } }, { name, initial }, entry) {
  const isHarmless = !features?.inCommands?.includes(name) || isSame(entry, initial) ||
    entry.every((text) => isPlainWords(String(text)));
  return isHarmless && features?.share?.includes(name);
}

/**
 * Whether a copied link names the field, with its value or as left out.
 * @param {Standing} standing
 */
const isLinked = ({ field, isActive }) =>
  isActive && !field.forAgents && !/hidden|password|file/.test(field.type);

/**
 * @param {Controller} controller
 * @param {FieldSpec} field
 * @param {string[]} written The parameter's values.
 * @returns {Entry | undefined} Undefined if they do not fit the field.
 */
function entryFrom({ rules }, field, written) {
  const texts = [...new Set(written)].filter(Boolean);
  // A link can do no more than a person, and the check of a template's quoting counts on that.
  if (!texts[0]) return staysChosen(field) || /range|color/.test(field.type) ? undefined : [];
  if (texts.some((text) => INVISIBLE.test(text))) return undefined;
  const isTick = isBoolean(field) && (field.options ?? ["on", "yes"]).includes(texts[0]);
  return rules.validEntry(field, isTick || (isList(field) || texts[1] ? texts : texts[0]));
}

/**
 * @param {Controller} controller
 * @param {URLSearchParams} parameters
 * @param {Entries} fromLink What the last link put in the fields. This adds to it.
 * @param {boolean} isAtLoad
 */
function fillFromLink(controller, parameters, fromLink, isAtLoad) {
  const { call, config, fields, rules, say } = controller;
  const { entries } = call.layers;
  /** @param {Entries} changes */
  const standingsWith = (changes) => rules.standings(new Map([...entries, ...changes]));
  /** @type {Entries} */
  const wanted = new Map();
  const named = fields.filter(({ name, box }) => box && isNamed(parameters, name));
  for (const { name, spec } of named) {
    const entry = parameters.has(name) && entryFrom(controller, spec, parameters.getAll(name));
    if (entry) wanted.set(name, entry);
  }
  // A copied link names every field, and means its whole result. In a form that only reads, it may
  // therefore take the place of typed text. Other links leave that alone.
  const isWhole = standingsWith(wanted).filter(isLinked)
    .every(({ field }) => isNamed(parameters, field.name));
  const replacesText = isWhole && config.readOnly && !/link|issue/.test(config.kind) && !isAtLoad;
  for (const { name, spec } of named) {
    const held = entries.get(name);
    const isTyped = !isChosen(spec) && held?.[0] && !isSame(held, spec.initial) &&
      !isSame(held, fromLink.get(name));
    const mayFill = canCarry(controller, spec, wanted.get(name) ?? []) && !call.layers.call.size &&
      (!isTyped || replacesText);
    if (!mayFill && !isSame(wanted.get(name), held)) wanted.delete(name);
  }

  // A value for a field that stays hidden, or an unavailable option, would wait there unseen.
  const sent = activeEntries(standingsWith(wanted));
  /** @type {Entries} */
  const changes = new Map();
  const ignored = [];
  for (const { name, spec } of named) {
    const entry = wanted.get(name);
    const kept = entry?.filter((value) => sent.get(name)?.includes(value));
    if (kept && (kept[0] || !entry?.[0])) {
      fromLink.set(name, kept);
      if (!isSame(kept, entries.get(name))) changes.set(name, kept);
    }
    if (!kept || kept.length !== entry?.length) ignored.push(spec.label);
  }
  if (changes.size) call.change(changes);
  if (ignored[0]) call.note({ text: say("link_ignored", { fields: ignored.join(", ") }) });
}

/** Parameters that open Material's search, or highlight its words. */
const THEME_PARAMETERS = ["q", "h"];

/** How the reader came to the first page. A theme may have rewritten its fragment since. */
let [arrival] = /** @type {(PerformanceNavigationTiming | undefined)[]} */ (
  performance.getEntriesByType("navigation")
);

/** @param {string} url */
function parametersIn(url) {
  const { hash, search } = new URL(url);
  return new URLSearchParams(hash.startsWith("#?") ? hash.slice(1) : search);
}

/**
 * Whether the page's address holds a value for this field of the form, or a link has given one.
 * @param {Controller} controller
 * @param {string} name
 */
export const isInAddress = ({ config, host }, name) =>
  host.visit.linked.has(name) ||
  config.features?.share?.includes(name) && parametersIn(location.href).has(name);

/** @param {string} url */
const isThisPage = (url) => url.split(/[?#]/)[0] === location.href.split(/[?#]/)[0];

/**
 * An empty field is named too. Otherwise it would keep whatever the reader of the link has in it.
 * @param {Standing[]} standings
 */
const pairsOf = (standings) =>
  standings.filter(isLinked).flatMap(({ field: { name, type }, entry }) => {
    const values = !entry[0] ? [""] : type === "checkbox" ? ["true"] : entry;
    return values.map((value) => [name, String(value)]);
  });

/**
 * The page's address, with these parameters in place of any that it has.
 * @param {string[][]} pairs
 * @param {string[]} unwanted Names to take out of the query.
 */
function addressWith(pairs, unwanted) {
  const url = new URL(location.href);
  for (const name of unwanted) if (url.searchParams.has(name)) url.searchParams.delete(name);
  if (pairs[0] || url.hash.startsWith("#?")) {
    url.hash = pairs[0] ? `?${new URLSearchParams(pairs)}` : "";
  }
  return url.href;
}

/**
 * Every shared form on a page reads the link. It was made for the one that it says most about.
 * @param {URLSearchParams} parameters
 */
function formMeantBy(parameters) {
  const forms = /** @type {NodeListOf<WebMCPForm>} */ (document.querySelectorAll("webmcp-form"));
  /** @param {WebMCPForm} form */
  const count = ({ config }) =>
    config?.features?.share?.filter((name) => parameters.has(name)).length ?? 0;
  return [...forms].sort((one, other) => count(other) - count(one))[0];
}

/**
 * Adds "Copy link".
 * @param {Controller} controller
 * @returns {(signal: AbortSignal, origins: Origins) => void} It follows links while the form is on
 *   the page.
 */
export function offerLink(controller) {
  const { call, config, host, rules, say, specs } = controller;
  const names = specs.map(({ name }) => name);
  /** @type {Entries} What the latest link put in each field. */
  const fromLink = new Map();

  function link() {
    // The result on view may be an agent's, for other values than the fields have.
    const { result, source } = call.display;
    const shown = result && !result.isReceipt && source || call.layers.entries;
    const standings = rules.standings(shown).filter(isLinked)
      .map((standing) => ({ ...standing, entry: trimmed(standing.field, standing.entry) }));
    const leftOut = standings.filter(({ field, entry }) =>
      !isSame(entry, field.initial) && !canCarry(controller, field, entry)
    );
    const pairs = pairsOf(standings.filter((standing) => !leftOut.includes(standing)));
    pairs.push(...leftOut.map(({ field }) => [LEFT_OUT, field.name]));
    const fields = leftOut.map(({ field }) => field.label).join(", ");
    const notice = fields && say("link_lacks", { fields });
    return { url: addressWith(pairs, [...names, ...THEME_PARAMETERS]), notice };
  }

  // An address that kept an old link would undo the person's change at the next reload or Back.
  function updateAddress() {
    const own = rules.standings(call.layers.overDefaults(call.layers.draft)).filter((standing) => {
      const { field, entry } = standing;
      const isAsLinked = fromLink.has(field.name) && isSame(entry, fromLink.get(field.name));
      return isAsLinked || config.features?.live && isChosen(field);
    });
    const ofOthers = location.hash.startsWith("#?") ? [...parametersIn(location.href)] : [];
    const kept = ofOthers.filter(([key, value]) => !names.includes(key === LEFT_OUT ? value : key));
    const pairs = [...kept, ...pairsOf(own)];
    const address = addressWith(pairs, names.filter((name) => !THEME_PARAMETERS.includes(name)));
    if (address !== location.href) history.replaceState(history.state, "", address);
  }

  /**
   * @param {string} url
   * @param {{ isAtLoad?: boolean, isNew?: boolean }} how A link is not new after Back or a reload.
   */
  function follow(url, { isAtLoad = false, isNew = true } = {}) {
    const parameters = parametersIn(url);
    if (!names.some((name) => isNamed(parameters, name))) return;
    if (!isAtLoad) host.visit.branch(url);
    for (const name of names) if (isNew && parameters.has(name)) host.visit.linked.add(name);
    fillFromLink(controller, parameters, fromLink, isAtLoad);
    // The link may have left some of the person's choices as they were. After a click on it, the
    // address is not the link's yet, and after a quick Back it no longer is.
    if (!isAtLoad) setTimeout(() => location.href === url && updateAddress());
    // A link that also names a place on the page leads there.
    if (isNew && /^(#\?|$)/.test(new URL(url).hash) && formMeantBy(parameters) === host) {
      // A section whose form is not seen is found by its heading.
      const place = host.hidden && document.getElementById(String(host.dataset.section)) || host;
      reveal(place);
      place.scrollIntoView({ block: place === host ? "nearest" : "center" });
    }
  }

  const button = copyButton(say("copy_link"), say, () => {
    const { url, notice } = link();
    if (notice) call.note({ text: notice });
    return url;
  }, () => {
    const { url, notice } = link();
    call.note({ text: `${url} ${notice}`.trim() });
  });
  button.className = "webmcp-share";
  // A live form hides its buttons, if a theme's partial gives it any.
  const buttons = host.querySelector(":scope:not([data-live]) .webmcp-buttons");
  (buttons ?? controller.view.result.parentElement)?.append(button);

  return (signal, origins) => {
    const first = arrival && isThisPage(arrival.name) ? arrival : undefined;
    const url = first && !location.hash.startsWith("#?") ? first.name : location.href;
    const isNew = !first || first.type === "navigate";
    follow(url, { isAtLoad: true, isNew });
    for (const name of fromLink.keys()) origins.set(name, "given");
    setTimeout(() => arrival = undefined);
    controller.changes.addEventListener("changed", () => {
      if (!host.visit.isRestoring) updateAddress();
    }, { signal });
    // The address has followed each change, but Firefox may restore an older draft over it.
    addEventListener("pageshow", ({ persisted }) => {
      const isTouched = controller.fields.some((field) => field.isTouched);
      if (persisted || isNew || isTouched || host.visit.hasDraft || !url.includes("#?")) return;
      follow(url, { isAtLoad: true, isNew });
      updateAddress();
    }, { signal });
    addEventListener("hashchange", ({ newURL }) => {
      const { isReturn } = host.visit;
      if (newURL.includes("#?")) follow(newURL, { isAtLoad: isReturn, isNew: !isReturn });
      // Back may lead to the bare address, which would stand for other choices than those shown.
      else if (!location.hash) updateAddress();
    }, { signal });
    // With instant navigation, a link within the page fires no `hashchange`.
    addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
      const { href } = target instanceof Element && target.closest("a") || {};
      const opensHere = typeof href === "string" && !(ctrlKey || metaKey || shiftKey);
      if (opensHere && href.includes("#?") && isThisPage(href)) follow(href);
    }, { signal, capture: true });
  };
}
