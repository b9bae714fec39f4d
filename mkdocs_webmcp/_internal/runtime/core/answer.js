// How answers are worded, and how errors and long waits become failures. A call is never rejected,
// since browsers hide the message of a rejection.

/** @import { Failure, Outcome, Problems, Say } from "../types.d.ts" */

import { isGone } from "./fetching.js";

/**
 * Only a form that sends has the text `unsent`, so any other leaves that sentence out.
 * @param {Record<string, string>} strings
 * @returns {Say}
 */
export const speaker = (strings) => (key, values = {}) => {
  const { unsent = "" } = strings;
  values = { unsent, ...values };
  const text = key === "unsent" ? unsent : strings[key];
  return (unsent ? text : text.replace(/^{unsent} *| *{unsent}/g, ""))
    .replace(/{(\w+)}/g, (written, name) => String(values[name] ?? written));
};

/** Below the 30 seconds after which agents' clients commonly give up. */
const TIMEOUT_SECONDS = 20;

/**
 * @param {string} error
 * @param {Problems} [fields]
 * @returns {Failure}
 */
export const failure = (error, fields = []) => ({
  status: "error",
  error,
  ...(fields[0] && { fields: Object.fromEntries(fields) }),
});

/**
 * @param {unknown} answer
 * @returns {answer is Failure}
 */
export const isFailure = (answer) => /** @type {Failure} */ (answer)?.status === "error";

/** An error whose message is ready for the agent. */
export class Refusal extends Error {
  /** @override */
  name = "Refusal";

  /**
   * @param {string} message
   * @param {{ fields?: Problems, forPerson?: string }} [details] `forPerson` stands in for a
   *   message that holds keys or a raw reply.
   */
  constructor(message, details) {
    super(message);
    this.details = details;
  }
}

/**
 * By name, since each published module has its own copy of the class.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
export const isRefusal = (error) => error instanceof Error && error.name === "Refusal";

/**
 * Runs a back end within the time limit. Whatever goes wrong becomes an answer.
 * @param {() => Promise<Outcome>} work
 * @param {AbortController} controller Aborted when the time is up.
 * @param {Say} say
 * @returns {Promise<Outcome>}
 */
export async function attempt(work, controller, say, seconds = TIMEOUT_SECONDS) {
  const { promise: timeUp, reject } = Promise.withResolvers();
  const timer = setTimeout(() => {
    reject(new Refusal(`${say("timeout", { seconds })} ${say("advice")}`));
    controller.abort();
  }, seconds * 1000);
  try {
    return /** @type {Outcome} */ (await Promise.race([timeUp, work()]));
  } catch (error) {
    const reason = /** @type {Error} */ (error)?.message ?? error;
    if (!isRefusal(error)) return { answer: failure(say("failed", { reason })) };
    return { answer: failure(reason, error.details?.fields), message: error.details?.forPerson };
  } finally {
    clearTimeout(timer);
  }
}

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
 * As `attempt`, for a site tool. Only agents hear its failures, which are in English.
 * @param {AbortSignal | undefined} callers
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 */
export async function answerInTime(callers, work) {
  const clock = new AbortController();
  const late = new Error(`no answer came within ${TIMEOUT_SECONDS} seconds`);
  const timer = setTimeout(() => clock.abort(late), TIMEOUT_SECONDS * 1000);
  const signal = callers ? AbortSignal.any([callers, clock.signal]) : clock.signal;
  try {
    return await unlessAborted(work(signal), signal);
  } catch (error) {
    return failure(whatWentWrong(error));
  } finally {
    clearTimeout(timer);
  }
}
