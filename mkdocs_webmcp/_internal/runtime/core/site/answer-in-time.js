import { failure, isRefusal } from "../answer.js";
import { isGone } from "../fetch-json.js";

/** As for forms: below the 30 seconds after which agents' clients commonly give up. */
const SITE_TOOL_SECONDS = 20;

/**
 * Ends with the signal, even if the promise does not: an `import()` cannot be aborted.
 * @template Value
 * @param {Promise<Value>} promise
 * @param {AbortSignal} [signal]
 * @returns {Promise<Value>}
 */
export const unlessAborted = (promise, signal) =>
  new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });

/** @param {unknown} error */
function whatWentWrong(error) {
  if (isRefusal(error)) return error.message;
  const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
  return isGone(error)
    ? `The site may just have been updated: ${reason}. Call again, or else reload the page.`
    : `It failed: ${reason}. Try again later.`;
}

/**
 * Turns an error or a wait without end into a failure.
 * @param {AbortSignal | undefined} callers
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 */
export async function answerInTime(callers, work) {
  const clock = new AbortController();
  const late = new Error(`no answer came within ${SITE_TOOL_SECONDS} seconds`);
  const timer = setTimeout(() => clock.abort(late), SITE_TOOL_SECONDS * 1000);
  const signal = AbortSignal.any(callers ? [callers, clock.signal] : [clock.signal]);
  try {
    return await unlessAborted(work(signal), signal);
  } catch (error) {
    return failure(whatWentWrong(error));
  } finally {
    clearTimeout(timer);
  }
}
