// The way in for calls that come as arguments: through `registerTool`, the inspector or `verify`.

/** @import { Problems, Values } from "../types.d.ts" */
/** @import { WebMCPForm } from "./form.js" */

import { failure } from "../core/answer.js";
import { readGiven } from "../core/given.js";

/**
 * @param {WebMCPForm} host
 * @param {Values} input
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>} The answer. It never rejects.
 */
export const callByScript = (host, input, signal) =>
  new Promise((caller) => {
    const { say } = host;
    if (signal?.aborted) return caller(failure(say("cancelled")));
    const { given, problems } = readGiven(host.specs, input);
    if (problems.length) return caller(failure(say("invalid"), problems));

    signal?.addEventListener("abort", () =>
      host.control({ run: ({ call }) => call.withdraw(caller) }));
    // What is being sent still gets its answer when the form leaves the page.
    host.presence.signal.addEventListener("abort", () =>
      host.control({
        run: ({ call }) =>
          call.caller === caller && call.withdraw(caller),
      }));
    // Nothing starts before the controller can show it. What the person has done until then comes
    // first, since they have not seen this call.
    const start = () =>
      signal?.aborted ? caller(failure(say("cancelled"))) : host.fill(given, caller);
    host.control({ run: () => queueMicrotask(start), fail: (answer) => void caller(answer) });
  });

/**
 * Why a call would be refused, without making it.
 * @param {WebMCPForm} host
 * @param {Values} input
 * @returns {Promise<Problems>}
 */
export const problemsOfCall = (host, input) =>
  new Promise((resolve, fail) => {
    const { given, problems } = readGiven(host.specs, input);
    if (problems.length) resolve(problems);
    else host.control({ run: ({ call }) => resolve(call.problemsIn(given, true)), fail });
  });
