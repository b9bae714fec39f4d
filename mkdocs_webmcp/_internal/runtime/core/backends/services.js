// `action` with a `service`: reads that service's own way of saying no.

/** @import { Backend, Success } from "../../types.d.ts" */
/** @import { ActionContext, Request } from "./action.js" */

import { Refusal } from "../answer.js";
import { httpRefusal, sendRequest } from "./action.js";

/**
 * @typedef {Request & { service: string, honeypot: string }} ServiceRequest
 * @typedef {{ field?: string, message?: string }} Complaint
 * @typedef {{
 *   errors?: Complaint[], error?: string, ok?: boolean,
 *   success?: boolean, message?: string, body?: { message?: string },
 * }} ServiceReply
 */

/** @type {Record<string, (reply: ServiceReply) => Complaint[] | undefined>} */
const COMPLAINTS = {
  formspree({ errors, error, ok }) {
    if (Array.isArray(errors) && errors.length) return errors;
    if (error || ok === false) return [{ message: error }];
  },
  // It promises no reply beyond the status.
  netlify: () => undefined,
  web3forms({ success, message, body }) {
    if (success !== true) return [{ message: message ?? body?.message }];
  },
};

/** @type {Backend<ServiceRequest, Success, ActionContext>} */
export const runService = async (request, values, context) => {
  const { service, honeypot } = request;
  const { formData, fields, say } = context;
  const trapped = formData.get(honeypot);
  // Its honeypot is documented as a checkbox, which is not sent when it is empty.
  if (!trapped && service === "web3forms") formData.delete(honeypot);

  const sent = trapped ? { ...values, [honeypot]: trapped } : values;
  const { status, ok, reply } = await sendRequest(request, sent, context);
  const complaints = COMPLAINTS[service](reply ?? {});
  if (ok && !complaints) return { status: "success", result: reply };
  const explained = complaints?.filter((complaint) => complaint?.message) ?? [];
  // Text is meant for people, and may come from a network's sign-in page. JSON is not.
  const words = typeof reply === "string" ? reply : "";
  if (!explained.length) throw httpRefusal(status, reply, context, words);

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
