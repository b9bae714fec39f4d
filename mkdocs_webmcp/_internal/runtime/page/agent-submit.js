// Apart from `webmcp.js`, which every page with a form loads at once.

/** @import { Respond } from "./webmcp.js" */

/**
 * Lets the author's listeners answer a call, whichever way it came.
 * @param {Event} submit
 * @param {Respond} respondWith
 */
export const markAsAgents = (submit, respondWith) =>
  Object.defineProperties(submit, {
    agentInvoked: { value: true, configurable: true },
    respondWith: { value: respondWith, configurable: true },
  });
