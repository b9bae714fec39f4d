/** @import { Submission, Values } from "../../types.d.ts" */

import { failure } from "../../page/run.js";
import { resultStyles } from "../../page/styles.js";
import { element } from "../../page/view.js";
import { QUOTE } from "./quoting.js";

/**
 * @typedef {{ field: string, quoted: boolean, separator: string }} Placeholder
 * @typedef {{ when: Values, parts: (string | Placeholder)[] }} Case
 * @typedef {Submission<{ cases: Case[], language: string, dialect: string }>} TemplateSubmission
 */

/**
 * @param {unknown} value
 * @param {unknown} wanted A list means that all of these are ticked; an empty one, that none is.
 */
function matches(value, wanted) {
  if (!Array.isArray(wanted)) return (value ?? "") === wanted;
  return wanted.length ? wanted.every((item) => [value].flat().includes(item)) : !value;
}

/**
 * @param {Placeholder} placeholder
 * @param {unknown} value
 * @param {TemplateSubmission} submission
 */
function fillIn({ field, quoted, separator }, value, { settings: { dialect }, fields }) {
  const control = fields.find(({ name }) => name === field)?.control;
  // A `checkboxes` field with one option is a boolean to the browser, but an option to its author.
  if (typeof value === "boolean" && control?.hasAttribute("value")) {
    return value ? control.value : "";
  }
  if (!quoted || typeof value === "number") return [value ?? ""].flat().join(separator);
  if (control?.type === "number" && /json|yaml/.test(dialect)) return "null";
  return QUOTE[dialect](String(value ?? ""));
}

/**
 * @param {string} text
 * @param {TemplateSubmission} submission
 */
function codeBlock(text, { settings, say }) {
  const code = element("code", [text]);
  code.className = `language-${settings.language}`;
  const button = Object.assign(element("button", [say("copy")]), { type: "button" });
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = say("copied");
      setTimeout(() => button.textContent = say("copy"), 2000);
    } catch {
      // There is no clipboard on plain HTTP. Selected, the text is one keystroke from it.
      getSelection()?.selectAllChildren(code);
    }
  });
  const block = element("div", [Object.assign(element("pre", [code]), { dir: "ltr" }), button]);
  block.className = "webmcp-code";
  return block;
}

/** @param {TemplateSubmission} submission */
export default async function template(submission) {
  const { settings: { cases }, say } = submission;
  const values = new Map(Object.entries(submission.values));
  const chosen = cases.find(({ when }) =>
    Object.entries(when).every(([name, wanted]) => matches(values.get(name), wanted))
  );
  if (!chosen) {
    const covered = cases.map(({ when }) =>
      Object.entries(when).map(([name, wanted]) => `${name} = ${JSON.stringify(wanted)}`).join(", ")
    );
    return failure(say("no_case", { cases: covered.join("; ") }));
  }
  const text = chosen.parts
    .map((part) =>
      typeof part === "string" ? part : fillIn(part, values.get(part.field), submission)
    )
    .join("");
  await resultStyles();
  submission.display = codeBlock(text, submission);
  return { status: "success", result: text };
}
