// What `verify` does inside a page, beyond listing and calling tools.

/** @import { WebMCPForm } from "../runtime/page/form.js" */

/** @param {string} name */
const declared = (
  name,
) => /** @type {WebMCPForm | null} */ (document.getElementById(`webmcp-${name}`));

const ourScripts = () =>
  [...document.scripts].map(({ src }) => src).filter((url) => url.includes("assets/webmcp/"));

// Tools register and run unseen too, and laying out and drawing a page is a third of its cost.
const undrawn = new CSSStyleSheet();
undrawn.replaceSync("body { display: none !important }");
document.adoptedStyleSheets = [undrawn];

const webmcpVerify = {
  /** What the browser knows of each form's tool, but does not pass on to its clients. */
  attributes: () =>
    Object.fromEntries(
      [...document.querySelectorAll("form[toolname], form[data-toolname]")].reverse().map(
        (form) => {
          const get = Element.prototype.getAttribute.bind(form);
          return [get("toolname") ?? get("data-toolname"), {
            title: get("tooltitle") || null,
            autosubmit: get("toolautosubmit") !== null,
          }];
        },
      ),
    ),

  /**
   * Loads what a submit would, without submitting.
   * @param {string} name
   */
  async loadProblem(name) {
    const config = declared(name)?.config;
    if (!config) return "The plugin's runtime did not start.";
    try {
      await Promise.all(ourScripts().map((url) => import(url)));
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
        if (element.dataset.state === "waiting") {
          /** @type {HTMLElement | null} */ (element.querySelector("[type=submit]"))?.click();
        }
      }), { once: true });
  },

  /**
   * Validates. Nothing here can submit.
   * @param {string} name
   * @param {Record<string, unknown>} input
   */
  async fillProblems(name, input) {
    const element = declared(name);
    const problems = element?.controller?.problemsOfCall?.(input);
    if (problems) return Object.fromEntries(problems);
    // A site that was built with 0.1 has this check in a module of its own.
    const runtime = ourScripts().find((url) => url.endsWith("/page/form.js"));
    const { problemsOfCall } = await import(new URL("scripted.js", runtime).href);
    return Object.fromEntries(await problemsOfCall(element, input));
  },
};

Object.assign(globalThis, { webmcpVerify });
