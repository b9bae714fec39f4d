// Runs a form's back end, and puts its answer into words for a person. To the back end's own drawing
// it adds what every result shares.

/** @import { Config, Entry, FieldSpec, Job } from "../types.d.ts" */
/** @import { Controller } from "./controller.js" */
/** @import { Drawn, PageContext, Shown } from "./types.d.ts" */

import { attempt, isFailure } from "../core/answer.js";
import { STAND_IN, withoutSecrets } from "../core/secrets.js";
import { captionOf, valuesOf } from "../core/values.js";
import { element } from "./element.js";
import { fieldsIn } from "./field.js";

/** `{answer.KEY}` in a form's `success`. `backends/placeholders.py` checks how it is written. */
const ANSWER_PLACEHOLDER = /{answer((?:\.[^\s.{}[\]]+)+)}/g;
const LONGEST_SPOKEN_TEXT = 200;
const UPLOAD_TIMEOUT_SECONDS = 300;
/** Keys that only tell a program that all went well. */
const FLAGS = /^(ok|success|status)$/;

/** @param {[term: string, value: Node][]} pairs */
const definitions = (pairs) =>
  element("dl", pairs.flatMap(([term, value]) => [element("dt", [term]), element("dd", [value])]));

/** @param {string} key Such as `ticket_id` or `ticketId`. */
const inWords = (key) =>
  /^\p{L}[\p{L}\d_-]*$/u.test(key)
    ? key.replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`)
      .replace(/[_-]+/g, " ").replace(/^./u, (letter) => letter.toUpperCase())
    : key;

/**
 * @param {unknown} value JSON.
 * @param {FieldSpec[]} fields A key that names one gets its label.
 * @returns {Node[]} Nothing for a value that says nothing.
 */
function readable(value, fields) {
  if (Array.isArray(value)) {
    const items = value.map((item) => element("li", readable(item, fields)));
    return items[0] ? [element("ul", items)] : [];
  }
  if (value && typeof value === "object") {
    /** @type {[string, Node][]} */
    const pairs = [];
    for (const [key, item] of Object.entries(value)) {
      const field = fields.find(({ name }) => name === key);
      const [node] = readable(field?.type === "password" ? STAND_IN : item, fields);
      const isFlag = !field && FLAGS.test(key) && [true, "ok", "success"].includes(item);
      if (node && !isFlag) pairs.push([field?.label ?? inWords(key), node]);
    }
    return pairs[0] ? [definitions(pairs)] : [];
  }
  const text = typeof value === "boolean" ? value ? "✓" : "✗" : String(value ?? "");
  return text ? [element("bdi", [text])] : [];
}

/**
 * The answer of a server or a handler.
 * @param {unknown} answer
 * @param {FieldSpec[]} fields
 */
export function showReply(answer, fields) {
  const isRecord = answer && typeof answer === "object" && !Array.isArray(answer);
  const { result, ...rest } = JSON.parse(JSON.stringify(isRecord ? answer : { result: answer }));
  return { nodes: [...readable(result, fields), ...readable(rest, fields)] };
}

/**
 * @param {unknown} value JSON.
 * @returns {string} Empty if a sentence cannot hold it.
 */
function inSentence(value) {
  const items = [value].flat();
  return items.some((item) => typeof item === "object") ? "" : items.join(", ").trim();
}

/** @param {string} success */
export const quotesAnswer = (success) => success.search(ANSWER_PLACEHOLDER) >= 0;

/**
 * @param {string} success
 * @param {unknown} answer JSON.
 * @returns {{ text: string, lacking: string[] }} The text is true only if nothing is lacking.
 */
export function fillSuccess(success, answer) {
  /** @type {string[]} */
  const lacking = [];
  const text = success.replace(ANSWER_PLACEHOLDER, (written, path) => {
    let value = answer;
    for (const key of path.slice(1).split(".")) {
      const has = value && typeof value === "object" && Object.hasOwn(value, key);
      value = has ? /** @type {Record<string, unknown>} */ (value)[key] : null;
    }
    const words = inSentence(value);
    if (!words) lacking.push(written);
    return words;
  });
  return { text, lacking };
}

/**
 * @param {FieldSpec} field
 * @param {Entry} entry
 */
function entryInWords(field, entry) {
  if (field.type === "checkbox") return "✓";
  if (field.type === "password") return STAND_IN;
  return entry.map((item) => item instanceof File ? item.name : captionOf(field, item)).join(", ");
}

/**
 * The form has gone back to the person's draft, so it no longer shows what the result came from.
 * @param {Job} job
 * @param {PageContext} context
 * @param {boolean} [isUnsent]
 */
function valuesUsed({ sent, by }, { fields, say }, isUnsent) {
  const isUnattended = by === "agent";
  /** @type {[string, Node][]} */
  const pairs = [];
  for (const field of fields) {
    const entry = sent.get(field.name);
    if (!entry?.[0] || field.type === "hidden" || field.forAgents) continue;
    pairs.push([field.label, element("bdi", [entryInWords(field, entry)])]);
  }
  const heading = element("p", [say(isUnattended ? "agents_values" : "values")]);
  return pairs[0] ? [...isUnsent && !isUnattended ? [] : [heading], definitions(pairs)] : [];
}

/**
 * The author's `success` with the answer's values in it, if it asks for any.
 * @param {Config} config
 * @param {unknown} answer
 * @param {PageContext} context
 */
function quotingSuccess({ name, success = "" }, answer, { say }) {
  if (!quotesAnswer(success)) return;
  const { text, lacking } = fillSuccess(success, JSON.parse(JSON.stringify(answer) ?? "null"));
  if (!lacking[0]) return { text, isWhole: true };
  console.warn(`The answer of ${name} has no value for ${lacking.join(", ")}.`);
  return { text: say("answer_lacks"), isWhole: false };
}

/**
 * @param {unknown} answer
 * @param {() => Shown} show
 * @param {Config} config
 * @param {Job} job
 * @param {PageContext} context
 * @returns {Drawn}
 */
function drawOutcome(answer, show, config, job, context) {
  const { say } = context;
  // This throws for an answer that is no JSON, which the browser would hide from the agent.
  JSON.stringify(answer);
  if (isFailure(answer)) {
    // A template returns a failure only for a note from a data file, which is drawn as any note is.
    if (config.kind === "template") {
      const { nodes, inWords } = show();
      return inWords ? { answer, nodes, message: inWords } : { answer };
    }
    return { answer, message: typeof answer.error === "string" && answer.error || say("not_done") };
  }

  const { nodes = [], summary, isUnsent, inWords } = show();
  if (job.by === "live") {
    // A screen reader reads out a short result itself, and the summary of any other.
    const text = inWords ?? (config.kind === "lookup" ? "" : nodes[0]?.firstChild?.textContent);
    const isShort = text && text.length <= LONGEST_SPOKEN_TEXT;
    return { answer, nodes, summary: isShort ? text : summary ?? say("ready") };
  }
  const quoting = quotingSuccess(config, answer, context);
  // A result with a summary, such as a link or a table, is no raw answer.
  const result = quoting?.isWhole && !summary ? [] : nodes;
  const done = quoting?.text ?? config.success ??
    (isUnsent || summary && !job.hasAgentsValues ? "" : say("success"));
  const byAgent = `${say("agent_used")} ${config.readOnly && !quoting ? "" : done}`.trim();
  return {
    answer,
    summary,
    message: job.by === "agent" ? byAgent : done,
    nodes: [...result, ...job.hasAgentsValues ? valuesUsed(job, context, isUnsent) : []],
    reply: result[0] && answer,
    isReceipt: !config.readOnly && !summary,
  };
}

/**
 * During a call with autosubmit the real form shows the person's draft, which is not the agent's.
 * @param {HTMLFormElement} form
 * @param {Job} job
 */
function copyHolding(form, { sent }) {
  const copy = /** @type {HTMLFormElement} */ (Node.prototype.cloneNode.call(form, true));
  const holder = element("div", [copy]);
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
  const seconds = uploads || ownAnswer ? UPLOAD_TIMEOUT_SECONDS : undefined;
  /** @param {Job["sent"]} entries */
  async function work(entries) {
    if (ownAnswer) return { answer: await ownAnswer, verbatim: true };
    const { answer, show } = await backend(config.settings, valuesOf(specs, entries), context);
    const verbatim = config.kind === "handler";
    return { ...drawOutcome(answer, show, config, job, context), verbatim };
  }

  const outcome = await attempt(() => work(job.sent), clock, say, seconds);
  // These fail only if they cannot read the site's own files.
  const isCutOff = /lookup|table|search/.test(config.kind) && !navigator.onLine;
  if (isCutOff && isFailure(outcome.answer)) outcome.message = say("offline");
  const secrets = [...job.sent].filter(([name, [text]]) => text !== job.told.get(name)?.[0])
    .map(([, [text]]) => String(text));
  if (!secrets[0]) return outcome;
  // A template does nothing but build its text, so it can build one from the stand-ins too.
  const isRebuilt = config.kind === "template" && !ownAnswer && !isFailure(outcome.answer);
  const forAgent = isRebuilt
    ? (await attempt(() => work(job.told), clock, say, seconds)).answer
    : withoutSecrets(outcome.answer, secrets);
  return { ...outcome, forAgent };
}
