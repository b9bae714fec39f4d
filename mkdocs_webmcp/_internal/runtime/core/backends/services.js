// `action` with a `service`: reads that service's own way of saying no.

/** @import { Submission } from "../../types.d.ts" */
/** @import { Request } from "./action.js" */

import { failure } from "../../page/run.js";
import { httpFailure, send } from "./action.js";

/** @typedef {{ field?: string, message?: string }} Complaint */

/** @type {Record<string, (reply: unknown) => Complaint[] | undefined>} */
const COMPLAINTS = {
  formspree(reply) {
    const { errors, error, ok } = Object(reply);
    if (Array.isArray(errors) && errors.length) return errors;
    if (error || ok === false) return [{ message: error }];
  },
  // It promises no reply beyond the status.
  netlify: () => undefined,
  web3forms(reply) {
    const { success, message, body } = Object(reply);
    if (success !== true) return [{ message: message ?? body?.message }];
  },
};

/** @param {Submission<Request & { service: string, honeypot: string }>} submission */
export default async function service(submission) {
  const { settings: { service, honeypot }, formData, fields, say } = submission;
  const trapped = formData.get(honeypot);
  if (trapped) submission.values[honeypot] = trapped;
  // Its honeypot is documented as a checkbox, which is not sent when it is empty.
  else if (service === "web3forms") formData.delete(honeypot);

  const { status, ok, reply } = await send(submission);
  const complaints = COMPLAINTS[service](reply);
  if (ok && !complaints) {
    // What comes back is for programs, or is a whole page.
    submission.display = new Text();
    return { status: "success", result: reply };
  }
  const explained = complaints?.filter((complaint) => complaint?.message) ?? [];
  if (!explained.length) return httpFailure(submission, status, reply);

  const visible = fields.filter(({ type }) => type !== "hidden").map(({ name }) => name);
  const byField = Map.groupBy(explained, ({ field }) => field ?? "");
  const reason = explained.map(({ field, message }) => field ? `${field}: ${message}` : message);
  return failure(
    [say("failed", { reason: reason.join("; ") }), ...status >= 500 ? [say("advice")] : []].join(
      " ",
    ),
    [...byField].filter(([field]) => visible.includes(field))
      .map(([field, all]) => [field, all.map(({ message }) => message).join("; ")]),
  );
}
