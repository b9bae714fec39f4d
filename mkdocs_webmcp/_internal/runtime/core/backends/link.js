/** @import { InstantBackend, Success } from "../../types.d.ts" */

import { Refusal } from "../answer.js";
import { wordsFor } from "../texts-of.js";

/**
 * @typedef {(string | { field: string })[]} LinkParts
 * @typedef {{ parts: LinkParts, query: [string, LinkParts][], left?: string[] }} LinkSettings
 *   `left` has the labels of what the person must fill in at the other end.
 */

/** GitHub starts to fail at about 8,000 characters, and earlier for readers who must log in. */
const MAX_LINK_LENGTH = 6000;

/** @param {string} text */
const percentEncoded = (text) => encodeURIComponent(text.toWellFormed());
/** @param {string} url */
const countDotSegments = (url) => url.split(/[?#]/)[0].match(/\/\.\.?(?=\/|$)/g)?.length ?? 0;

/** @type {InstantBackend<LinkSettings, Success<string>>} */
export const runLink = (settings, values, { baseUrl, fields, say }) => {
  /** @param {string} name */
  const textOf = (name) => wordsFor(fields.find((field) => field.name === name), values).join(",");
  /** @type {(parts: LinkParts, convert: (text: string) => string) => string} */
  const fillIn = (parts, convert) =>
    parts.map((part) => typeof part === "string" ? part : convert(textOf(part.field))).join("");

  const written = fillIn(settings.parts, percentEncoded);
  // No encoding keeps ".." from climbing the path.
  if (countDotSegments(written) > countDotSegments(fillIn(settings.parts, () => "x"))) {
    throw new Refusal(say("link_dots"));
  }
  const url = new URL(written, baseUrl);
  // Not URLSearchParams, which writes a space as "+": mail programs would show that.
  const pairs = settings.query.map(([key, parts]) => [key, fillIn(parts, String)])
    .filter(([, text]) => text).map((pair) => pair.map(percentEncoded).join("="));
  url.search = [url.search.slice(1), ...pairs].filter(Boolean).join("&");
  const { href } = url;
  if (href.length > MAX_LINK_LENGTH) {
    throw new Refusal(say("link_too_long", { length: href.length, max: MAX_LINK_LENGTH }));
  }
  const left = settings.left?.[0]
    ? ` ${say("link_left", { labels: settings.left.join("; ") })}`
    : "";
  return { status: "success", result: href, note: say("link_note") + left };
};
