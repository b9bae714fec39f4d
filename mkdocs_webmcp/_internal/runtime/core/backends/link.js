/** @import { Context, FieldSpec, InstantBackend, Success, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";
import { textsOf } from "../texts-of.js";
import { tooLong } from "./link-length.js";
import { asRecipients, withMailHeaders } from "./mailto.js";

/**
 * What a placeholder stands for. Unlike an unticked option, an unticked checkbox has a word.
 * @param {FieldSpec | undefined} field
 * @param {Values} values
 */
function wordsFor(field, values) {
  const texts = textsOf(field, values);
  return field?.type === "checkbox" && !texts[0] ? ["false"] : texts;
}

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
  const textOf = (placeholder) => wordsFor(specOf(placeholder), values).join(",");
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
    throw tooLong((tried) => buildLink(settings, tried, context).href.length, max, values, context);
  }
  const labels = settings.left?.join("; ");
  const left = labels ? ` ${say("link_left", { labels })}` : "";
  return { status: "success", result: href, note: say("link_note") + left };
};
