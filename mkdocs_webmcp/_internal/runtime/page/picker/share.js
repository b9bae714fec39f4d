// Links that hold a reader's choices. They use the fragment, which no server sees, and in which
// no theme takes a field named `q` or `h` for its own.

/** @import { Entries } from "../../types.d.ts" */
/** @import { Standing } from "../../core/dependencies.js" */
/** @import { WebMCPForm } from "../form.js" */
/** @import { Controller } from "../controller.js" */
/** @import { Origins } from "../types.d.ts" */

import { isSame, trimmed } from "../../core/values.js";
import { copyButton } from "../element.js";
import { reveal } from "../reveal.js";
import { canCarry, fillFromLink, isChosen, isLinked, isNamed, LEFT_OUT } from "./fill-from-link.js";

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
    if (isNew) { for (const name of names) if (parameters.has(name)) host.visit.linked.add(name); }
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
    controller.changes.addEventListener(
      "changed",
      () => host.visit.isRestoring || updateAddress(),
      { signal },
    );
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
