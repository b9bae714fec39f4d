// Sends a form to its `action`, and reads the reply.

/** @import { Backend, Context, Problems, Say, Success, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";
import { isList } from "../values.js";

/**
 * @typedef {Record<"url" | "method" | "encoding" | "service" | "honeypot", string>} Request
 * @typedef {object} FromPage
 * @property {FormData} formData What the browser would send, with what other scripts have added.
 * @property {(html: string) => string} textOfPage
 * @property {(html: string, selector: string) => boolean} pageHas
 * @property {boolean} [wasOffline] A request that fails has then reached nobody.
 *
 * @typedef {Context & FromPage} ActionContext
 * @typedef {Body & { status: number, ok: boolean, endedAt?: string }} Exchange
 *   `endedAt` is the other page that a redirect led to.
 *
 * @typedef {object} Body
 * @property {unknown} reply Its JSON, or else its text. Of an HTML page, only the words.
 * @property {string} [html] If it is a page.
 * @property {boolean} [isTooLarge] The reply is then only the start of the text.
 * @property {boolean} [brokeOff]
 */

const ERROR_EXCERPT = 300;
const MAX_REPLY_MEGABYTES = 1;
/** What is passed on of a reply that is too large. */
const START_OF_LARGE_REPLY = 2000;

/** @param {string} url Its query may hold what was sent, or a token. */
const pageOf = (url) => url.split(/[?#]/)[0];

/**
 * Sends the form once, as the browser would.
 * @param {Request} request
 * @param {Values} values
 * @param {ActionContext} context
 * @returns {Promise<Exchange>}
 */
async function sendRequest(request, values, context) {
  const { method, encoding } = request;
  const { formData, signal, say } = context;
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

  const response = await fetch(url, { method, headers, body, signal }).catch(() => {
    const unknown = `${say("unreachable")} ${say("advice")}`;
    throw new Refusal(context.wasOffline ? say("offline") : unknown);
  });
  const { status, ok, redirected } = response;
  const end = redirected && pageOf(response.url);
  const endedAt = end && end !== pageOf(url.href) ? end : undefined;
  return { status, ok, endedAt, ...await readReply(response, context.textOfPage) };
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
 * @param {Exchange} exchange
 * @param {Context} context
 * @param {string} words What the person is told of the reply.
 */
function refusalOf({ status, ok, reply, endedAt, brokeOff }, { say }, words) {
  const lead = [
    endedAt && say("redirected", { url: endedAt }),
    !ok && say("http_error", { status }),
    ok && !endedAt && say(brokeOff ? "reply_broke_off" : "unconfirmed"),
    // Only the server's own "no" shows that the request was not acted on.
    (ok || endedAt || status >= 500) && say("advice"),
  ].filter(Boolean).join(" ");
  /** @param {string} detail */
  const withDetail = (detail) => `${lead} ${detail.slice(0, ERROR_EXCERPT).toWellFormed()}`.trim();
  const whole = typeof reply === "string" ? reply : JSON.stringify(reply);
  return new Refusal(withDetail(whole), { forPerson: withDetail(brokeOff ? "" : words) });
}

/**
 * @param {Exchange} exchange
 * @param {Context} context
 * @returns {Success}
 */
function successOf({ reply, endedAt, isTooLarge }, { say }) {
  const note = [
    endedAt && say("redirected", { url: endedAt }),
    isTooLarge && say("reply_too_large", { max: MAX_REPLY_MEGABYTES }),
  ].filter(Boolean).join(" ");
  return { status: "success", result: reply, ...note && { note } };
}

/**
 * Whether JSON says in so many words that all went well, which no sign-in page does.
 * @param {unknown} reply
 */
function acknowledges(reply) {
  const members = /** @type {Record<string, string | boolean>} */ (reply ?? {});
  return ["ok", "success", "status", "result"]
    .some((key) => [true, "ok", "success"].includes(members[key]));
}

/** @type {Backend<Request, Success, ActionContext>} */
export const runAction = async (request, values, context) => {
  const exchange = await sendRequest(request, values, context);
  const { ok, reply, endedAt, brokeOff } = exchange;
  // Most redirects turn a POST into a GET, and a page of thanks looks like one that asks to sign in.
  const mayBeLost = endedAt && request.method === "post" && !acknowledges(reply);
  if (!ok || brokeOff || mayBeLost) throw refusalOf(exchange, context, textsIn(reply).join(" "));
  return successOf(exchange, context);
};

/** @param {string} number */
const significantDigits = (number) => number.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");

/**
 * A number that a double cannot hold becomes a text.
 * @param {string} _key
 * @param {unknown} value
 * @param {{ source?: string }} [parsed]
 */
function keepDigits(_key, value, { source } = {}) {
  if (typeof value !== "number" || !source) return value;
  const isExact = /^-?\d+$/.test(source)
    ? Number.isSafeInteger(value)
    : significantDigits(source) === significantDigits(String(value));
  return isExact ? value : source;
}

/** @param {string} contentType */
function decoderFor(contentType) {
  try {
    return new TextDecoder(/charset="?([^\s";]+)/i.exec(contentType)?.[1]);
  } catch {
    // The request has had its effect, so a misspelt charset must not make it a failure.
    return new TextDecoder();
  }
}

/**
 * @param {Response} response
 * @param {TextDecoder} decoder
 */
async function readUpToLimit({ body }, decoder) {
  const reader = body?.getReader();
  let [text, bytes] = ["", 0];
  while (reader) {
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) break;
    bytes += value.length;
    if (bytes > MAX_REPLY_MEGABYTES * 1e6) {
      reader.cancel().catch(() => {});
      return { text, isTooLarge: true };
    }
  }
  return { text, isTooLarge: false };
}

/**
 * Reads the body of a server's reply, and changes neither its letters nor its digits.
 * @param {Response} response
 * @param {(html: string) => string} textOfPage
 * @returns {Promise<Body>}
 */
export async function readReply(response, textOfPage) {
  const contentType = response.headers.get("Content-Type") ?? "";
  const read = await readUpToLimit(response, decoderFor(contentType)).catch(() => {});
  if (!read) return { reply: "", brokeOff: true };
  const { text, isTooLarge } = read;
  const html = /^\s*<(!doctype|html)/i.test(text) ? text : undefined;
  const reply = html ? textOfPage(html) : text;
  if (isTooLarge) {
    return { reply: reply.slice(0, START_OF_LARGE_REPLY).toWellFormed(), html, isTooLarge };
  }
  try {
    return { reply: JSON.parse(text, keepDigits) };
  } catch {
    // Where a server states no length, half a JSON value is the only sign of a dropped connection.
    return { reply, html, brokeOff: /[/+]json\b/i.test(contentType) && /^\s*[{[]/.test(text) };
  }
}

// With a `service`, the form sends what that service takes, and reads the service's own yes and no.

/**
 * @typedef {{ field?: string, message?: string }} Complaint
 * @typedef {{
 *   errors?: Complaint[], error?: string, next?: string,
 *   success?: boolean, message?: string, body?: { message?: string },
 * }} ServiceReply
 *
 * @typedef {object} Service
 * @property {(reply: ServiceReply, exchange: Exchange, context: ActionContext) => boolean} confirms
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
 * @param {Request} request
 * @param {Values} values
 * @param {ActionContext} context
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

/** @type {Backend<Request, Success, ActionContext>} */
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
