// `action` with a `service`: sends what that service takes, and reads its own yes and no.

/** @import { Backend, Problems, Say, Success, Values } from "../../types.d.ts" */
/** @import { ActionContext, Exchange, Request } from "./action.js" */

import { Refusal } from "../answer.js";
import { isList } from "../values.js";
import { refusalOf, sendRequest, successOf } from "./action.js";

/**
 * @typedef {Request & { service: string, honeypot: string }} ServiceRequest
 * @typedef {ActionContext & { pageHas(html: string, selector: string): boolean }} ServiceContext
 * @typedef {{ field?: string, message?: string }} Complaint
 * @typedef {{
 *   errors?: Complaint[], error?: string, next?: string,
 *   success?: boolean, message?: string, body?: { message?: string },
 * }} ServiceReply
 *
 * @typedef {object} Service
 * @property {(reply: ServiceReply, exchange: Exchange, context: ServiceContext) => boolean} confirms
 * @property {(reply: ServiceReply) => Complaint[]} complaints
 * @property {(name: string) => boolean} [needsJoining] It would keep only one of this list's values.
 * @property {(name: string, value: unknown) => boolean} [leavesOut]
 * @property {UploadLimits} [uploads]
 *
 * @typedef {{ megabytes: number, isPerField: boolean }} UploadLimits The size of all files together,
 *   and whether it takes one file for each field, or one in all.
 */

/** @type {Record<string, Service>} */
const SERVICES = {
  formspree: {
    confirms: ({ next }) => typeof next === "string",
    complaints: ({ errors, error }) =>
      Array.isArray(errors) && errors.length ? errors : [{ message: error }],
  },
  netlify: {
    // It promises no reply beyond the status. But it strips this attribute from the forms that it
    // has detected, so a page that still has it comes from a server that has stored nothing.
    confirms: (_reply, { endedAt, brokeOff, html }, { pageHas }) =>
      !endedAt && !brokeOff && !(html && pageHas(html, "form[data-netlify]")),
    complaints: () => [],
    needsJoining: (name) => !name.endsWith("[]"),
    uploads: { megabytes: 8, isPerField: true },
  },
  web3forms: {
    confirms: ({ success }) => success === true,
    complaints: ({ success, message, body }) =>
      success === true ? [] : [{ message: message ?? body?.message }],
    needsJoining: () => true,
    // `redirect` would take the place of the JSON reply. Its honeypot is documented as a checkbox,
    // which is not sent when it is empty, and an empty file would count as an attachment.
    leavesOut: (name, value) =>
      name === "redirect" || name === "botcheck" && !value || value instanceof File && !value.name,
    uploads: { megabytes: 5, isPerField: false },
  },
};

/**
 * Brings `formData` in line with the service's rules, and gives the same as values, for JSON.
 * @param {ServiceRequest} request
 * @param {Values} values
 * @param {ServiceContext} context
 */
function adaptTo({ service, honeypot }, values, { formData, fields }) {
  const { needsJoining, leavesOut } = SERVICES[service];
  const adapted = { ...values };
  if (formData.get(honeypot)) adapted[honeypot] = formData.get(honeypot);
  for (const { name } of fields.filter(isList)) {
    if (!needsJoining?.(name) || !formData.has(name)) continue;
    formData.set(name, adapted[name] = formData.getAll(name).join(", "));
  }
  for (const [name, value] of [...formData]) {
    if (!leavesOut?.(name, value)) continue;
    formData.delete(name);
    delete adapted[name];
  }
  return adapted;
}

/**
 * A service drops a file too many without a word, and refuses a large one only after the upload.
 * @param {UploadLimits} limits
 * @param {Values} values
 * @param {Say} say
 */
function checkUploads({ megabytes, isPerField }, values, say) {
  const files = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().filter((item) => item instanceof File).map(({ size }) => ({ name, size }))
  );
  const isTooLarge = files.reduce((sum, { size }) => sum + size, 0) > megabytes * 2 ** 20;
  /** @type {Problems} */
  const problems = [];
  for (const [name, own] of Map.groupBy(files, (file) => file.name)) {
    if ((isPerField ? own : files).length > 1) problems.push([name, say("one_file")]);
    else if (isTooLarge) problems.push([name, say("files_too_large", { max: megabytes })]);
  }
  if (problems[0]) throw new Refusal(say("invalid"), { fields: problems });
}

/** @type {Backend<ServiceRequest, Success, ServiceContext>} */
export const runService = async (request, values, context) => {
  const { fields, say } = context;
  const service = SERVICES[request.service];
  if (service.uploads) checkUploads(service.uploads, values, say);
  const exchange = await sendRequest(request, adaptTo(request, values, context), context);
  const { status, ok } = exchange;
  const reply = exchange.reply ?? {};
  const explained = service.complaints(reply).filter((complaint) => complaint?.message);
  if (!explained.length) {
    if (ok && service.confirms(reply, exchange, context)) return successOf(exchange, context);
    // Text is meant for people, and may come from a network's sign-in page. JSON is not.
    throw refusalOf(exchange, context, typeof reply === "string" ? reply : "");
  }

  const labels = new Map(
    fields.filter(({ type }) => type !== "hidden").map(({ name, label }) => [name, label]),
  );
  /** @param {(field: string) => string | undefined} nameOf */
  const sentence = (nameOf) => {
    const reasons = explained.map(({ field = "", message }) =>
      [nameOf(field), message].filter(Boolean).join(": ")
    );
    const advice = status >= 500 ? ` ${say("advice")}` : "";
    return say("failed", { reason: reasons.join("; ") }) + advice;
  };
  throw new Refusal(sentence((field) => field), {
    forPerson: sentence((field) => labels.get(field)),
    fields: [...Map.groupBy(explained, ({ field }) => field ?? "")]
      .filter(([field]) => labels.has(field))
      .map(([field, all]) => [field, all.map(({ message }) => message).join("; ")]),
  });
};
