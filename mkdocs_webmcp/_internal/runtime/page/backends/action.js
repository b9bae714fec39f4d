/** @import { Request } from "../../core/backends/action.js" */
/** @import { PageBackend } from "../types.d.ts" */

import { runAction, runService } from "../../core/backends/action.js";
import { showReply } from "../outcome.js";
import { provide } from "../provide.js";

/** @param {string} html */
const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/** @type {(html: string, selector: string) => boolean} */
const pageHas = (html, selector) => !!parsePage(html).querySelector(selector);

/**
 * The words of a whole HTML page. Its markup would fill an agent's context for nothing.
 * @param {string} html
 */
function textOfPage(html) {
  const page = parsePage(html);
  for (const node of page.querySelectorAll("script,style,nav")) node.remove();
  for (const node of page.querySelectorAll("p,div,li,td,th,br,h1,h2,h3,h4")) node.after(" ");
  return (page.querySelector("main") ?? page.body).textContent.replace(/\s+/g, " ").trim();
}

/** @type {PageBackend<Request>} */
async function action(request, values, context) {
  const run = request.service ? runService : runAction;
  const wasOffline = !navigator.onLine;
  const answer = await run(request, values, { ...context, textOfPage, pageHas, wasOffline });
  // What a form service sends back is for programs, or is a whole page.
  return { answer, show: () => request.service ? {} : showReply(answer, context.fields) };
}

provide("action", Object.assign(action, { showReply }));
