/** @import { Job } from "../core/call.d.ts" */
/** @import { Controller } from "./controller.js" */
/** @import { Drawn, PageContext } from "./types.d.ts" */

import { withoutSecrets } from "../core/secrets.js";
import { attempt, isFailure } from "../core/answer.js";
import { valuesOf } from "../core/values.js";
import { fieldsIn } from "./field.js";
import { drawOutcome } from "./outcome.js";

const UPLOAD_TIMEOUT_SECONDS = 300;

/**
 * During a call with autosubmit the real form shows the person's draft, which is not the agent's.
 * @param {HTMLFormElement} form
 * @param {Job} job
 */
function copyHolding(form, { sent }) {
  const copy = /** @type {HTMLFormElement} */ (Node.prototype.cloneNode.call(form, true));
  const holder = document.createElement("div");
  holder.append(copy);
  holder.querySelector(".webmcp-result")?.replaceChildren();
  for (const field of fieldsIn(holder)) {
    const entry = sent.get(field.name) ?? [];
    if (!field.choices) field.control.defaultValue = String(entry[0] ?? "");
    field.write(entry);
  }
  return copy;
}

/**
 * Runs the form's back end on what the form holds at this moment.
 * @param {Controller} controller
 * @param {Job} job
 * @returns {Promise<Drawn>} It never rejects.
 */
export async function runBackend({ backend, config, form, say, specs }, job) {
  const { ownAnswer } = job;
  // A live lookup's download also serves the runs that come after it, so a newer run spares it.
  const isShared = job.by === "live" && /lookup|table/.test(config.kind);
  const clock = isShared ? new AbortController() : job.controller;
  /** @type {PageContext} */
  const context = {
    fetch: (...request) => fetch(...request),
    baseUrl: document.baseURI,
    signal: clock.signal,
    say,
    fields: specs,
    data: config.data,
    form: job.by === "agent" && config.kind === "handler" ? copyHolding(form, job) : form,
    formData: new FormData(form),
    agentInvoked: !!job.caller,
    edited: job.edited,
  };
  const uploads = [...job.sent.values()].some(([item]) => item instanceof File);
  /** @param {Job["sent"]} entries */
  const run = (entries) =>
    attempt(
      async () => {
        if (ownAnswer) return { answer: await ownAnswer, verbatim: true };
        const settings = /** @type {never} */ (config.settings);
        const { answer, show } = await backend(settings, valuesOf(specs, entries), context);
        return drawOutcome(answer, show, config, job, context);
      },
      clock,
      say,
      uploads || ownAnswer ? UPLOAD_TIMEOUT_SECONDS : undefined,
    );

  const outcome = await run(job.sent);
  // These fail only if they cannot read the site's own files.
  const isCutOff = /lookup|table|search/.test(config.kind) && !navigator.onLine;
  if (isCutOff && isFailure(outcome.answer)) outcome.message = say("offline");
  const secrets = [...job.sent].filter(([name, [text]]) => text !== job.told.get(name)?.[0])
    .map(([, [text]]) => String(text));
  if (!secrets[0]) return outcome;
  // A template does nothing but build its text, so it can build one from the stand-ins too.
  const isRebuilt = config.kind === "template" && !ownAnswer && !isFailure(outcome.answer);
  const forAgent = isRebuilt
    ? (await run(job.told)).answer
    : withoutSecrets(outcome.answer, secrets);
  return { ...outcome, forAgent };
}
