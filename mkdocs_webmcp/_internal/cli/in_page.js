// What `verify` does inside a page, beyond listing and calling tools.

/** @import { WebMCPForm } from "../runtime/page/form.js" */

/** @param {string} name */
const declared = (
  name,
) => /** @type {WebMCPForm | null} */ (document.getElementById(`webmcp-${name}`));

const RUNTIME = "script[src$='page/form.js']";

/** @param {string} path */
const runtime = (path) =>
  import(
    new URL(path, /** @type {HTMLScriptElement} */ (document.querySelector(RUNTIME)).src).href
  );

// Tools register and run unseen too, and laying out and drawing a page is a third of its cost.
const undrawn = new CSSStyleSheet();
undrawn.replaceSync("body { display: none !important }");
document.adoptedStyleSheets = [undrawn];

const webmcpVerify = {
  /** What the browser knows of each form's tool, but does not pass on to its clients. */
  attributes: () =>
    Object.fromEntries(
      [...document.querySelectorAll("form[toolname]")].reverse().map((form) => {
        const get = Element.prototype.getAttribute.bind(form);
        return [get("toolname"), {
          title: get("tooltitle") || null,
          autosubmit: get("toolautosubmit") !== null,
        }];
      }),
    ),

  /**
   * Loads what a submit would, without submitting.
   * @param {string} name
   */
  async loadProblem(name) {
    const config = declared(name)?.config;
    if (!config) return "The plugin's runtime did not start.";
    try {
      await runtime(`./backends/${config.kind}.js`);
      if (typeof config.data === "string" && !(await fetch(config.data)).ok) {
        return `The data file ${config.data} does not load.`;
      }
      if (config.kind !== "handler") return null;
      const { url } = /** @type {{ url: string }} */ (config.settings);
      const handler = await import(new URL(url, document.baseURI).href);
      return typeof handler.default === "function" ? null : `${url} has no default function.`;
    } catch (error) {
      return `The ${config.kind} does not load: ${error}`;
    }
  },

  /**
   * Plays the person who confirms the next call.
   * @param {string} name
   */
  confirmNext(name) {
    const element = declared(name);
    element?.addEventListener("webmcp:activated", () =>
      setTimeout(() => {
        if (element.dataset.state === "waiting") element.button.click();
      }), { once: true });
  },

  /**
   * Validates. Nothing here can submit.
   * @param {string} name
   * @param {Record<string, unknown>} input
   */
  async fillProblems(name, input) {
    const { problemsOfCall } = await runtime("./scripted.js");
    return Object.fromEntries(await problemsOfCall(declared(name), input));
  },
};

Object.assign(globalThis, { webmcpVerify });
