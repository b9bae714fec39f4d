/** @import { Submission } from "../../types.d.ts" */

import { failure } from "../../page/run.js";
import { element } from "../../page/view.js";

/** @typedef {(string | { field: string })[]} Parts */

/** GitHub starts to fail at about 8,000 characters, and earlier for readers who must log in. */
const MAX_LENGTH = 6000;

/** @param {string} text */
const encode = (text) => encodeURIComponent(text.toWellFormed());
/** @param {string} url */
const countDotSegments = (url) => url.split(/[?#]/)[0].match(/\/\.\.?(?=\/|$)/g)?.length ?? 0;

/** @param {Submission<{ parts: Parts, query: [string, Parts][] }>} submission */
export default function link(submission) {
  const { settings, say, agentInvoked } = submission;
  const values = new Map(Object.entries(submission.values));
  /** @type {(parts: Parts, convert: (text: string) => string) => string} */
  const fillIn = (parts, convert) =>
    parts.map((part) =>
      typeof part === "string" ? part : convert([values.get(part.field) ?? ""].flat().join(","))
    ).join("");

  const written = fillIn(settings.parts, encode);
  // No encoding keeps ".." from climbing the path.
  if (countDotSegments(written) > countDotSegments(fillIn(settings.parts, () => "x"))) {
    return failure(say("link_dots"));
  }
  const url = new URL(written, document.baseURI);
  // Not URLSearchParams, which writes a space as "+": mail programs would show that.
  const pairs = settings.query.map(([key, parts]) => [key, fillIn(parts, String)])
    .filter(([, text]) => text).map((pair) => pair.map(encode).join("="));
  url.search = [url.search.slice(1), ...pairs].filter(Boolean).join("&");
  const { href, host } = url;
  if (href.length > MAX_LENGTH) {
    return failure(say("link_too_long", { length: href.length, max: MAX_LENGTH }));
  }

  const anchor = element("a", [say("link_open", { host: host || url.pathname })]);
  // A new tab keeps the text here, in case the other site asks to log in and loses it.
  Object.assign(anchor, { href, rel: "noopener" }, /^https?:/.test(href) && { target: "_blank" });
  submission.display = element("div", [element("p", [say("link_note")]), anchor]);
  if (!agentInvoked) anchor.click();
  return { status: "success", result: href, note: say("link_note") };
}
