/** @import { Job } from "../core/call.d.ts" */
/** @import { WebMCPForm } from "./form.js" */
/** @import { Drawn, PageContext } from "./types.d.ts" */

import { attempt } from "../core/attempt.js";
import { load } from "./load.js";

const UPLOAD_TIMEOUT_SECONDS = 300;
const KINDS_THAT_OPEN_A_TAB = ["link", "github_issue"];

/** @type {Map<string, CallableFunction>} */
const loadedEarly = new Map();

/** @param {string} kind */
const urlOf = (kind) => import.meta.resolve(`./backends/${kind}.js`);

/**
 * WebKit opens a tab only during a click, and that is over by the time an `import()` has answered.
 * @param {WebMCPForm} host
 */
export function prepareBackend({ config: { kind }, say, presence }) {
  if (!KINDS_THAT_OPEN_A_TAB.includes(kind)) return;
  // If this fails, the submit tries again and tells of it.
  load(urlOf(kind), { say, signal: presence.signal })
    .then((backend) => loadedEarly.set(kind, backend), () => {});
}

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
    const backend = loadedEarly.get(config.kind) ?? await load(urlOf(config.kind), context);
    controller.signal.throwIfAborted();
    return backend(config, job, context);
  };
  return attempt(work, controller, say, uploads || ownAnswer ? UPLOAD_TIMEOUT_SECONDS : undefined);
}
