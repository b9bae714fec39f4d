// Gives the site tools what only a page has: its URL, and `open_page`, which leaves only if that loses
// nothing in the page's forms.

/** @import { SiteContext } from "../../core/site/types.d.ts" */
/** @import { Control, Values } from "../../types.d.ts" */
/** @import { WebMCPForm } from "../form.js" */

import { Refusal } from "../../core/answer.js";
import { SITE_ROOT } from "../../core/site/build.js";
import { callSiteTool } from "../../core/site/index.js";
import { findPage, plainPath, urlInSite } from "../../core/site/pages.js";

/** Where themes put a page's content. Their own forms, such as the search box, are outside. */
const PAGE_CONTENT = "main, [role=main], article";
const THEME_FORMS = "[role=search], .md-search, .md-sidebar, nav";
/** Lets the answer leave before the page does. */
const NAVIGATION_DELAY_MS = 150;

/** @param {HTMLSelectElement} select */
function choiceIsChanged(select) {
  const options = [...select.options];
  if (select.multiple || select.size > 1 || options.some((option) => option.defaultSelected)) {
    return options.some((option) => option.selected !== option.defaultSelected);
  }
  // With no default, a browser selects the first option. A declared form selects none at all.
  const chosen = options[select.selectedIndex];
  if (select.required && select.closest("webmcp-form")) return !!chosen?.value;
  return !!chosen && chosen !== options.find((option) => !option.disabled);
}

/** @param {Control} control */
function differsFromDefault(control) {
  if (control instanceof HTMLSelectElement) return choiceIsChanged(control);
  if (control instanceof HTMLTextAreaElement) return control.value !== control.defaultValue;
  if (["checkbox", "radio"].includes(control.type)) {
    return control.checked !== control.defaultChecked;
  }
  if (control.type === "file") return !!control.files?.length;
  // The browser tidies a default, and gives one to a slider or colour that has none.
  const fresh = document.createElement("input");
  for (const name of ["type", "multiple", "min", "max", "step", "value"]) {
    const value = control.getAttribute(name);
    if (value !== null) fresh.setAttribute(name, value);
  }
  // A half-typed date or number has no value yet.
  return control.value !== fresh.value || control.validity.badInput;
}

/** @param {Element} element In or around a form. */
function nameOfForm(element) {
  const form = element.closest("form") ?? element.querySelector("form");
  const get = Element.prototype.getAttribute;
  const name = form && (get.call(form, "toolname") ?? get.call(form, "data-toolname"));
  return name ? `the form ${name}` : "a form";
}

/** @returns {string | undefined} A sentence for the agent. */
function reasonToStay() {
  const busy = document.querySelector("webmcp-form:is([data-state=waiting], [data-state=working])");
  if (busy) return `${nameOfForm(busy)} has a call that has not ended. Wait for its answer.`;

  // A declared form changes its controls' defaults, and so has to be asked for its own.
  const declared = /** @type {NodeListOf<WebMCPForm>} */ (
    document.querySelectorAll("webmcp-form[data-state]:not([data-live])")
  );
  const drafted = [...declared].find(({ controller }) =>
    controller?.call.layers.hasUnsentDraft ||
    controller?.fields.some(({ control }) => control.validity.badInput)
  );
  const hasContent = document.querySelector(PAGE_CONTENT);
  const controls = /** @type {NodeListOf<Control>} */ (
    document.querySelectorAll("input, select, textarea")
  );
  const written = drafted ??
    [...controls].find((control) =>
      control.form && !control.closest(`webmcp-form[data-state], ${THEME_FORMS}`) &&
      (!hasContent || control.closest(`webmcp-form, ${PAGE_CONTENT}`)) &&
      differsFromDefault(control)
    );
  const advice = "Ask the person to send or clear it.";
  return written && `${nameOfForm(written)} is half written, and that would be lost. ${advice}`;
}

/**
 * @param {{ url: string }} input
 * @param {SiteContext} context
 */
async function openPage({ url }, context) {
  const { page, hash } = await findPage(url.startsWith("#") ? context.pageUrl + url : url, context);
  const target = urlInSite(page.url, context) + hash;
  // Loading the open page again would lose what is in its forms.
  const isOpen = plainPath(new URL(target).pathname) === plainPath(location.pathname);
  const reason = !isOpen && reasonToStay();
  if (reason) {
    throw new Refusal(`The page was not left: ${reason} read_page works without leaving.`);
  }
  context.signal?.throwIfAborted();
  if (!isOpen || hash) {
    setTimeout(() => location.assign(isOpen ? hash : target), NAVIGATION_DELAY_MS);
  }
  return { status: "success", result: target };
}

/**
 * @param {string} name
 * @param {Values | undefined} input
 * @param {AbortSignal} signal
 */
export function callOnPage(name, input, signal) {
  const context = { baseUrl: SITE_ROOT, signal, pageUrl: location.origin + location.pathname };
  return callSiteTool(name, input, context, { open_page: openPage });
}
