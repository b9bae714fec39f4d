// The one back end outside the core, since the author's module gets the form.

/** @import { Context } from "../../types.d.ts" */
/** @import { PageBackend } from "../types.d.ts" */

import { Refusal } from "../../core/answer.js";
import { showReply } from "../outcome.js";
import { provide } from "../provide.js";

/** @type {Record<string, number>} */
const failedLoads = {};

/**
 * A module's default function. After a redeploy the module may be gone, and the message says so.
 * @param {string} url
 * @param {Context} context
 * @returns {Promise<CallableFunction>}
 */
async function load(url, { say, signal }) {
  const failures = failedLoads[url] ?? 0;
  const giveUp = () => failedLoads[url] = failures + 1;
  signal.addEventListener("abort", giveUp);
  try {
    // Browsers hold on to an import that has failed or stalls. A new URL makes them try again.
    const { default: run } = await import(failures ? `${url}?${failures}` : url);
    if (typeof run !== "function") throw new Error(`No default export: ${url}`);
    return run;
  } catch (error) {
    giveUp();
    console.error(error);
    const forPerson = say(navigator.onLine ? "not_started" : "offline");
    throw new Refusal(say("not_loaded", { url }), { forPerson });
  } finally {
    signal.removeEventListener("abort", giveUp);
  }
}

/** @type {PageBackend<{ url: string }>} */
async function handler({ url }, values, context) {
  const { form, agentInvoked, signal, edited } = context;
  const run = await load(new URL(url, context.baseUrl).href, context);
  signal.throwIfAborted();
  const answer = await run(values, { form, agentInvoked, signal, edited });
  return { answer, show: () => showReply(answer, context.fields) };
}

provide("handler", Object.assign(handler, { showReply }));
