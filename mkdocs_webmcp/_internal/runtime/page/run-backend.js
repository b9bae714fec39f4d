/** @import { Job } from "../core/call.d.ts" */
/** @import { WebMCPForm } from "./form.js" */
/** @import { Drawn, PageContext } from "./types.d.ts" */

import { attempt } from "../core/attempt.js";
import { load } from "./load.js";

const UPLOAD_TIMEOUT_SECONDS = 300;

/**
 * Loads the form's back end and runs it, on what the form holds at this moment.
 * @param {WebMCPForm} host
 * @param {Job} job
 * @returns {Promise<Drawn>} It never rejects.
 */
export function runBackend({ config, form, say, specs }, job) {
  const { controller, ownAnswer } = job;
  /** @type {PageContext} */
  const context = {
    fetch: (...request) => fetch(...request),
    baseUrl: document.baseURI,
    signal: controller.signal,
    say,
    fields: specs,
    data: config.data,
    form,
    formData: new FormData(form),
    agentInvoked: !!job.caller,
    edited: job.edited,
  };
  const uploads = [...job.sent.values()].some(([item]) => item instanceof File);
  const work = async () => {
    if (ownAnswer) return { answer: await ownAnswer, verbatim: true };
    const backend = await load(import.meta.resolve(`./backends/${config.kind}.js`), context);
    controller.signal.throwIfAborted();
    return backend(config, job, context);
  };
  return attempt(work, controller, say, uploads || ownAnswer ? UPLOAD_TIMEOUT_SECONDS : undefined);
}
