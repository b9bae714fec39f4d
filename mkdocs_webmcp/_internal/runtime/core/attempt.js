/** @import { Outcome, Say } from "../types.d.ts" */

import { failure, isRefusal, Refusal } from "./answer.js";

/** Below the 30 seconds after which agents' clients commonly give up. */
const TIMEOUT_SECONDS = 20;

/**
 * Runs a back end within the time limit. Whatever goes wrong becomes an answer.
 * @template {Outcome} Result
 * @param {() => Promise<Result>} work
 * @param {AbortController} controller Aborted when the time is up.
 * @param {Say} say
 * @returns {Promise<Result | Outcome>}
 */
export async function attempt(work, controller, say, seconds = TIMEOUT_SECONDS) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(() => {
        reject(new Refusal(`${say("timeout", { seconds })} ${say("advice")}`));
        controller.abort();
      }, seconds * 1000);
      work().then(resolve, reject);
    });
  } catch (error) {
    const reason = /** @type {Error} */ (error)?.message ?? error;
    if (!isRefusal(error)) return { answer: failure(say("failed", { reason })) };
    return { answer: failure(reason, error.details?.fields), message: error.details?.forPerson };
  } finally {
    clearTimeout(timer);
  }
}
