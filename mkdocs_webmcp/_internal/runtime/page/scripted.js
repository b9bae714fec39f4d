// The way in for calls that come as arguments: through `registerTool`, or from the inspector.

/** @import { Values } from "../types.d.ts" */
/** @import { Controller } from "./controller.js" */

import { failure } from "../core/answer.js";
import { readGiven } from "../core/rules.js";
import { hasOpenCall, registerTool } from "./webmcp.js";

/**
 * @param {Controller} controller
 * @param {AbortSignal} signal Ends the registration.
 * @param {boolean} [mayDetach] Whether the form can leave the page for a moment, unnoticed.
 */
export async function registerByScript(controller, signal, mayDetach) {
  const { config: { tool, kind }, fields, form, host } = controller;
  // A native call that came before this script ends here. Its values must not pass for the draft.
  if (hasOpenCall(host)) fields.forEach((field) => field.write(field.known));
  const { removeAttribute, replaceWith, setAttribute } = Element.prototype;
  // Chromium reports a form in the page that has only one of its two attributes as faulty. An empty
  // name is no way out, since Chromium 150 crashes if two forms have one.
  const place = new Comment();
  if (mayDetach) {
    replaceWith.call(form, place);
    removeAttribute.call(form, "toolname");
    setAttribute.call(form, "data-toolname", tool.name);
  }
  // Without this attribute a browser or a polyfill lets go of the form, and of the tool's name.
  removeAttribute.call(form, "tooldescription");
  if (mayDetach) place.replaceWith(form);
  // A polyfill hears of that in a microtask.
  await Promise.resolve();
  if (signal.aborted) return;
  // What a server, a handler, a page or a table says may be anyone's text.
  const untrustedContentHint = /action|handler|search|lookup|table|section/.test(kind);
  registerTool(
    { ...tool, annotations: { ...tool.annotations, untrustedContentHint } },
    (input, withdrawal) => callByScript(controller, input, withdrawal),
    signal,
  );
}

/**
 * @param {Controller} controller
 * @param {Values} input
 * @param {AbortSignal} [withdrawal]
 * @returns {Promise<unknown>} The answer. It never rejects.
 */
export const callByScript = (controller, input, withdrawal) =>
  new Promise((caller) => {
    const { call, presence, say, specs } = controller;
    if (withdrawal?.aborted) return caller(failure(say("cancelled")));
    const { given, problems } = readGiven(specs, input);
    if (problems.length) return caller(failure(say("invalid"), problems));

    withdrawal?.addEventListener("abort", () => call.withdraw(caller));
    // What is being sent still gets its answer when the form leaves the page.
    presence.addEventListener("abort", () => {
      if (call.request?.caller === caller) call.withdraw(caller);
    });
    controller.fill(given, caller);
  });
