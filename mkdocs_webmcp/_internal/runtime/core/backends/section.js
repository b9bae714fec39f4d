// Answers with a section of a page. `sections/answer.py` writes its Markdown, with gaps.

/** @import { Backend, Context, Success, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";
import { fetchFile } from "../fetching.js";
import { captionOf, isPlain, textsOf } from "../values.js";

/**
 * @typedef {object} Section
 * @property {string} heading Its id. Empty for the whole page.
 * @property {[text: string, field: string][]} texts What the fields replace.
 * @property {string} root The site's, relative to the page.
 * @property {string} fileField In a shared form, this hidden field names the page's own data.
 *
 * @typedef {{ label: string, parts: Part[] }} Tab It is a quotation under its label.
 * @typedef {{ field: string, tabs: Tab[], indent: string }} TabSet
 * @typedef {string | { root: true } | { field: string, text: string } | TabSet} Part
 * @typedef {{ result: Part[], url: Part[] }} Data
 */

/**
 * Code may be in any language, and only a plain value is safe in all of them.
 * @param {Values} values
 * @param {Context} context
 */
export function refuseUnplain(values, { fields, say }) {
  const faulty = fields.filter((field) =>
    !field.options && field.type !== "hidden" && !textsOf(field, values).every(isPlain)
  );
  if (!faulty[0]) return;
  throw new Refusal(say("invalid"), {
    fields: faulty.map(({ name }) => [name, say("plain_value")]),
    forPerson: `${faulty.map(({ label }) => label).join(", ")}: ${say("plain_value")}`,
  });
}

/**
 * @param {Part[]} parts
 * @param {string} root
 * @param {Values} values
 * @param {Context} context
 * @returns {string}
 */
function filled(parts, root, values, context) {
  return parts.map((part) => {
    if (typeof part === "string") return part;
    if ("root" in part) return root;
    const field = context.fields.find(({ name }) => name === part.field);
    const [value] = textsOf(field, values);
    if ("text" in part) return value ?? part.text;

    /** @param {Tab} tab */
    const textOf = (tab) => filled(tab.parts, root, values, context);
    const chosen = part.tabs.filter(({ label }) => value && label === captionOf(field, value));
    // The chosen tab loses its label, the blank line under that, and its marks of quotation.
    const lines = chosen.length === 1
      ? textOf(chosen[0]).split("\n").slice(2).map((line) => line.slice(2))
      : part.tabs.map(textOf).join("\n\n").split("\n");
    const { indent } = part;
    return lines.map((line, index) => index ? (line ? indent + line : indent.trimEnd()) : line)
      .join("\n");
  }).join("");
}

/** @type {Backend<Section, Success<string> & { url: string }>} */
export async function runSection(section, values, context) {
  refuseUnplain(values, context);
  const { baseUrl, signal } = context;
  let data = /** @type {Data | string} */ (context.data);
  if (typeof data === "string") {
    const file = new URL(String(values[section.fileField] ?? ""), new URL(data, baseUrl));
    // The file keeps its name when the page changes, so a cached copy could be out of date.
    data = /** @type {Data} */ (await (await fetchFile(file, signal, "no-cache")).json());
  }
  const root = new URL(section.root, baseUrl).href;
  const [result, url] = [data.result, data.url].map((it) => filled(it, root, values, context));
  return { status: "success", result, url };
}
