// Runs a back end. Whatever goes wrong becomes an answer: a rejection would reach the agent as one
// generic sentence.

/** @import { Submission } from "../types.d.ts" */

import { failure, Refusal } from "../core/answer.js";

export { failure, Refusal };

/** Below the 30 seconds after which agents' clients commonly give up. */
const TIMEOUT_SECONDS = 20;
const UPLOAD_TIMEOUT_SECONDS = 300;

/** @type {Record<string, number>} */
const failedLoads = {};

/**
 * @param {string} url
 * @param {Submission<unknown>["say"]} say
 * @returns {Promise<{ default: CallableFunction }>}
 */
export async function load(url, say) {
  try {
    // Browsers remember a failed import. A new fragment makes them try again.
    const module = await import(failedLoads[url] ? `${url}#${failedLoads[url]}` : url);
    if (typeof module.default !== "function") throw new Error("No default export: " + url);
    return module;
  } catch (error) {
    failedLoads[url] = (failedLoads[url] ?? 0) + 1;
    console.error(error);
    throw new Refusal(say("not_loaded", { url }));
  }
}

/**
 * @param {Submission<unknown>} submission
 * @param {AbortController} controller
 * @returns {Promise<unknown>}
 */
export async function run(submission, controller) {
  const { config, formData, say } = submission;
  const uploads = [...formData.values()].some((value) => value instanceof File && value.size);
  const seconds = uploads ? UPLOAD_TIMEOUT_SECONDS : TIMEOUT_SECONDS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  try {
    const answer = await Promise.race([
      new Promise((resolve) => {
        timer = setTimeout(() => {
          resolve(failure(`${say("timeout", { seconds })} ${say("advice")}`));
          controller.abort();
        }, seconds * 1000);
      }),
      load(import.meta.resolve(`../core/backends/${config.kind}.js`), say).then((backend) => {
        controller.signal.throwIfAborted();
        return backend.default(submission);
      }),
    ]);
    JSON.stringify(answer); // Throws here what the browser would hide from the agent.
    return answer;
  } catch (error) {
    const reason = Object(error).message ?? error;
    return failure(error instanceof Refusal ? reason : say("failed", { reason }));
  } finally {
    clearTimeout(timer);
  }
}
