/** @import { Backend, Context, Success, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";

/**
 * @typedef {{ url: string, method: string, encoding: string }} Request
 * @typedef {Context & { formData: FormData, textOfPage(html: string): string }} ActionContext
 *   `formData` is what the browser would send, so it has what other scripts add to a form.
 */

const ERROR_EXCERPT = 300;

/**
 * Sends the form once, as the browser would. The reply is the body's JSON, or else its text.
 * @param {Request} request
 * @param {Values} values
 * @param {ActionContext} context
 * @returns {Promise<{ status: number, ok: boolean, reply: unknown }>}
 */
export async function sendRequest(request, values, context) {
  const { method, encoding } = request;
  const { fetch, formData, signal, say } = context;
  const url = new URL(request.url, context.baseUrl);
  const pairs = new URLSearchParams(
    [...formData].map(([name, value]) => [name, String(value).replace(/\r?\n/g, "\r\n")]),
  );
  /** @type {Record<string, string>} */
  const headers = { Accept: "application/json, */*;q=0.8" };
  let body;
  if (method === "get") url.search = String(pairs);
  else if (encoding === "json") {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(values);
  } else body = encoding === "multipart" ? formData : pairs;

  let response, reply;
  try {
    response = await fetch(url, { method, headers, body, signal });
    reply = await response.text();
  } catch {
    throw new Refusal(`${say("unreachable")} ${say("advice")}`);
  }
  try {
    reply = JSON.parse(reply);
  } catch {
    if (/^\s*<(!doctype|html)/i.test(reply)) reply = context.textOfPage(reply);
  }
  return { status: response.status, ok: response.ok, reply };
}

/**
 * The texts in a reply, without its keys.
 * @param {unknown} reply
 * @returns {string[]}
 */
function textsIn(reply) {
  if (reply && typeof reply === "object") return Object.values(reply).flatMap(textsIn);
  return typeof reply === "string" ? [reply] : [];
}

/**
 * @param {number} status
 * @param {unknown} reply
 * @param {Context} context
 * @param {string} [words] What the person is told of the reply.
 */
export function httpRefusal(status, reply, { say }, words = "") {
  // After a server's or gateway's own failure, the request may or may not have been acted on.
  const lead = say("http_error", { status }) + (status >= 500 ? ` ${say("advice")}` : "");
  /** @param {string} detail */
  const withDetail = (detail) => `${lead} ${detail.slice(0, ERROR_EXCERPT)}`.trim();
  const whole = typeof reply === "string" ? reply : JSON.stringify(reply);
  return new Refusal(withDetail(whole), { forPerson: withDetail(words) });
}

/** @type {Backend<Request, Success, ActionContext>} */
export const runAction = async (request, values, context) => {
  const { status, ok, reply } = await sendRequest(request, values, context);
  if (!ok) throw httpRefusal(status, reply, context, textsIn(reply).join(" "));
  return { status: "success", result: reply };
};
