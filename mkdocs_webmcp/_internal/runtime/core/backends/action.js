/** @import { Submission } from "../../types.d.ts" */

import { failure, load, Refusal } from "../../page/run.js";

/** @typedef {{ url: string, method: string, encoding: string, service?: string }} Request */

const ERROR_EXCERPT = 300;

/**
 * Sends the form once, as the browser would. The reply is the body's JSON, or else its text.
 * @param {Submission<Request>} submission
 * @returns {Promise<{ status: number, ok: boolean, reply: unknown }>}
 */
export async function send({ settings, formData, values, signal, say }) {
  const { method, encoding } = settings;
  const url = new URL(settings.url, document.baseURI);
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
    if (/^\s*<(!doctype|html)/i.test(reply)) {
      reply = (await import("../../page/page-text.js").catch(() => {}))?.pageText(reply) ?? reply;
    }
  }
  return { status: response.status, ok: response.ok, reply };
}

/**
 * @param {Submission<Request>} submission
 * @param {number} status
 * @param {unknown} reply
 */
export function httpFailure({ say }, status, reply) {
  const detail = typeof reply === "string" ? reply : JSON.stringify(reply);
  // After a server's or gateway's own failure, the request may or may not have been acted on.
  const advice = status >= 500 ? say("advice") : "";
  const parts = [say("http_error", { status }), advice, detail.slice(0, ERROR_EXCERPT)];
  return failure(parts.filter(Boolean).join(" "));
}

/** @param {Submission<Request>} submission */
export default async function action(submission) {
  if (submission.settings.service) {
    return (await load(import.meta.resolve("./services.js"), submission.say)).default(submission);
  }
  const { status, ok, reply } = await send(submission);
  return ok ? { status: "success", result: reply } : httpFailure(submission, status, reply);
}
