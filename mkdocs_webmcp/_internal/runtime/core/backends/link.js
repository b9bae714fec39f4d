// Builds a link from the values. The form itself sends nothing.

/** @import { Context, FieldSpec, InstantBackend, Problems, Success, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";
import { textsOf } from "../values.js";

/**
 * @typedef {{ field: string, isRecipient?: boolean }} LinkPlaceholder
 * @typedef {(string | LinkPlaceholder)[]} LinkParts
 * @typedef {{ parts: LinkParts, query: [string, LinkParts][], left?: string[] }} LinkSettings
 *   `left` has the labels of what the person must fill in at the other end.
 */

/** GitHub starts to fail at about 8,000 characters, and earlier for readers who must log in. */
const MAX_LINK_LENGTH = 6000;
/** Mail programs on Windows cut a longer one without a word. */
const MAX_MAILTO_LENGTH = 2000;
const ENCODED_LINE_BREAK = /%0D%0A|%0D|%0A/gi;

/** @param {string} text */
const percentEncoded = (text) => encodeURIComponent(text.toWellFormed());
/** @param {string} url */
const countDotSegments = (url) => url.split(/[?#]/)[0].match(/\/\.\.?(?=\/|$)/g)?.length ?? 0;
/** @type {(parts: LinkParts, fill: (placeholder: LinkPlaceholder) => string) => string} */
const joinLinkParts = (parts, fill) =>
  parts.map((part) => typeof part === "string" ? part : fill(part)).join("");

/**
 * @param {LinkSettings} settings
 * @param {Values} values
 * @param {Context} context
 */
function buildLink({ parts, query }, values, { baseUrl, fields }) {
  /** @param {LinkPlaceholder} placeholder */
  const specOf = ({ field }) => fields.find(({ name }) => name === field);
  /** @param {LinkPlaceholder} placeholder */
  const textOf = (placeholder) => {
    const field = specOf(placeholder);
    // Unlike an unticked option, an unticked checkbox has a word.
    return textsOf(field, values).join(",") || (field?.type === "checkbox" ? "false" : "");
  };
  const written = joinLinkParts(parts, (placeholder) => {
    const encoded = percentEncoded(textOf(placeholder));
    const { multiple, options, type } = specOf(placeholder) ?? {};
    const mayBeSeveral = !!(multiple || options) || type === "hidden";
    return placeholder.isRecipient ? asRecipients(encoded, mayBeSeveral) : encoded;
  });
  const url = new URL(written, baseUrl);
  // Not URLSearchParams, which writes a space as "+": mail programs would show that.
  const pairs = query.map(([key, value]) => [key, joinLinkParts(value, textOf)])
    .filter(([, text]) => text).map((pair) => pair.map(percentEncoded).join("="));
  url.search = [url.search.slice(1), ...pairs].filter(Boolean).join("&");
  const isMail = url.protocol === "mailto:";
  return {
    href: isMail ? withMailHeaders(url.href) : url.href,
    max: isMail ? MAX_MAILTO_LENGTH : MAX_LINK_LENGTH,
    // No encoding keeps ".." from climbing the path.
    climbs: countDotSegments(written) > countDotSegments(joinLinkParts(parts, () => "x")),
  };
}

/** @type {InstantBackend<LinkSettings, Success<string>>} */
export const runLink = (settings, values, context) => {
  const { say } = context;
  const { href, max, climbs } = buildLink(settings, values, context);
  if (climbs) throw new Refusal(say("link_dots"));
  if (href.length > max) {
    const lengthWith = (/** @type {Values} */ it) => buildLink(settings, it, context).href.length;
    const cuts = cutsToFit(lengthWith, max, values, context.fields);
    const lead = say("link_too_long", { length: href.length, max });
    /** @type {(key: "name" | "label") => Problems} */
    const problemsBy = (key) => cuts.map(([it, count]) => [it[key], say("link_cut", { count })]);
    /** @param {"name" | "label"} key */
    const message = (key) => [lead, ...problemsBy(key).map((pair) => pair.join(": "))].join(" ");
    throw new Refusal(message("name"), { fields: problemsBy("name"), forPerson: message("label") });
  }
  const labels = settings.left?.join("; ");
  const left = labels ? ` ${say("link_left", { labels })}` : "";
  return { status: "success", result: href, note: say("link_note") + left };
};

/**
 * RFC 6068 spells a `mailto:` URL otherwise than plain percent-encoding would, here and in headers.
 * @param {string} encoded A value that stands for whole addresses.
 * @param {boolean} areSeveral Otherwise a comma must not add a recipient.
 */
const asRecipients = (encoded, areSeveral) =>
  (areSeveral ? encoded.split("%2C") : [encoded])
    // An earlier "@" is part of a quoted name, and stays encoded.
    .map((address) => address.replace(/^(.*)%40/, "$1@")).join(",");

/**
 * A line break is CRLF in the body. Anywhere else it could start another header.
 * @param {string} url
 */
const withMailHeaders = (url) =>
  url.split(/(?=[?&])/).map((part) => {
    const text = /^.(to|cc|bcc)=/i.test(part) ? part.replaceAll("%40", "@") : part;
    return text.replace(ENCODED_LINE_BREAK, /^.body=/i.test(part) ? "%0D%0A" : "%20");
  }).join("");

/**
 * A link's length says little to someone who is typing: one letter may take nine characters.
 * How many characters to cut from the end of which texts, starting with the one that takes most room.
 * @param {(values: Values) => number} lengthWith
 * @param {number} max
 * @param {Values} values
 * @param {FieldSpec[]} fields
 * @returns {[FieldSpec, number][]} Empty if no cut is enough.
 */
function cutsToFit(lengthWith, max, values, fields) {
  const whole = lengthWith(values);
  const texts = fields
    .filter(({ name, type }) => /text|search|url|email|tel/.test(type) && values[name])
    .map((field) => ({ field, room: whole - lengthWith({ ...values, [field.name]: "" }) }))
    .filter(({ room }) => room).sort((one, other) => other.room - one.room);
  const shortened = { ...values };
  /** @type {[FieldSpec, number][]} */
  const cuts = [];
  for (const { field } of texts) {
    const characters = [...String(values[field.name])];
    /** @param {number} count */
    const fitsWith = (count) =>
      lengthWith({ ...shortened, [field.name]: characters.slice(0, count).join("") }) <= max;
    let [kept, tooMany] = [0, Math.min(characters.length, max)];
    while (tooMany - kept > 1) {
      const middle = (kept + tooMany) >> 1;
      if (fitsWith(middle)) kept = middle;
      else tooMany = middle;
    }
    cuts.push([field, characters.length - kept]);
    if (fitsWith(kept)) return cuts;
    shortened[field.name] = "";
  }
  return [];
}
