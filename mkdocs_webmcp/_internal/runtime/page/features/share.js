// Links that hold a reader's choices. They use the fragment, which no server sees, and in which
// no theme takes a field named `q` or `h` for its own.

/** @import { WebMCPForm } from "../form.js" */
/** @import { ActiveFeatures } from "./start.js" */

import { copyButton } from "../show/copy-button.js";

/** Parameters that open Material's search, or highlight its words. */
const THEME_PARAMETERS = ["q", "h"];

/** The URL that the reader came by. A theme may have rewritten the fragment since. */
let arrivedBy = performance.getEntriesByType("navigation")[0]?.name;

/** @param {string} url */
function parametersIn(url) {
  const { hash, search } = new URL(url);
  return new URLSearchParams(hash.startsWith("#?") ? hash.slice(1) : search);
}

/** @param {string} url */
const isThisPage = (url) => url.split(/[?#]/)[0] === location.href.split(/[?#]/)[0];

/**
 * @param {WebMCPForm} host
 * @param {ActiveFeatures} features
 * @param {string[]} names The fields that a link may fill.
 */
export function offerLink(host, features, names) {
  const { say } = host;

  function link() {
    const url = new URL(location.href);
    for (const name of [...host.specs.map(({ name }) => name), ...THEME_PARAMETERS]) {
      url.searchParams.delete(name);
    }
    const parameters = new URLSearchParams();
    for (const { field: { name, type, initial }, isActive, entry } of features.standings()) {
      // A raw field goes along although no link fills it, so that the reader is told what is missing.
      if (/hidden|password|file/.test(type) || !isActive) continue;
      const values = type === "checkbox" && entry[0] ? ["true"] : entry;
      // An emptied field must say so, or it would start from its default.
      for (const value of values[0] || !initial[0] ? values : [""]) {
        parameters.append(name, String(value));
      }
    }
    url.hash = `?${parameters}`;
    return url.href;
  }

  /** @type {(url: string, isAtLoad?: boolean) => Promise<void>} */
  async function follow(url, isAtLoad = false) {
    const parameters = parametersIn(url);
    const fields = host.fields.filter(({ name }) => parameters.has(name));
    if (!fields[0]) return;
    const failure = await host.load(
      import.meta.resolve("./fill-from-link.js"),
      (fill) => fill(host, features, { parameters, names, isAtLoad }),
    );
    if (failure) {
      features.note(
        say("link_ignored", { fields: fields.map(({ spec }) => spec.label).join(", ") }),
      );
    }
  }

  const button = copyButton(say("copy_link"), say, link, () => features.note(link()));
  button.className = "webmcp-share";
  // A live form hides its buttons, if a theme's partial gives it any.
  const buttons = host.querySelector(":scope:not([data-live]) .webmcp-buttons");
  (buttons ?? host.find(".webmcp-note").parentElement)?.append(button);

  const cameHere = arrivedBy && isThisPage(arrivedBy) && !location.hash.startsWith("#?");
  follow(cameHere ? arrivedBy : location.href, true);
  setTimeout(() => arrivedBy = "");
  const { signal } = host.presence;
  addEventListener("hashchange", ({ newURL }) => {
    // Back leads to a link that has been followed, and the person may have chosen anew since.
    const isBack = Reflect.get(globalThis, "navigation")?.canGoForward;
    if (newURL.includes("#?") && !isBack) follow(newURL);
  }, { signal });
  // With instant navigation, a link within the page fires no `hashchange`.
  addEventListener("click", ({ target }) => {
    const { href = "" } = target instanceof Element && target.closest("a") || {};
    if (typeof href === "string" && href.includes("#?") && isThisPage(href)) follow(href);
  }, { signal, capture: true });
}
