/** @import { InstantBackend, FieldSpec, Success, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";
import { wordsFor } from "../texts-of.js";
import { QUOTE } from "./quoting.js";

/**
 * @typedef {{ field: string, quoted: boolean, separator: string }} Placeholder
 * @typedef {{ when: Values, parts: (string | Placeholder)[] }} Case
 * @typedef {{ cases: Case[], language: string, dialect: string }} Template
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
 * @param {FieldSpec | undefined} field
 * @param {Values} values
 * @param {string} dialect
 */
function fillIn({ quoted, separator }, field, values, dialect) {
  const text = wordsFor(field, values).join(separator);
  const isNumber = /number|range/.test(field?.type ?? "");
  if (!quoted || (isNumber && text)) return text;
  return isNumber && /json|yaml/.test(dialect) ? "null" : QUOTE[dialect](text);
}

/** @type {InstantBackend<Template, Success<string>>} */
export const runTemplate = ({ cases, dialect }, values, { fields, say }) => {
  const byName = new Map(Object.entries(values));
  const chosen = cases.find(({ when }) =>
    Object.entries(when).every(([name, wanted]) => matches(byName.get(name), wanted))
  );
  if (!chosen) {
    const covered = cases.map(({ when }) =>
      Object.entries(when).map(([name, wanted]) => `${name} = ${JSON.stringify(wanted)}`).join(", ")
    );
    throw new Refusal(say("no_case", { cases: covered.join("; ") }), { forPerson: say("no_text") });
  }
  const pieces = chosen.parts.map((part) =>
    typeof part === "string"
      ? part
      : fillIn(part, fields.find(({ name }) => name === part.field), values, dialect)
  );
  return { status: "success", result: pieces.join("") };
};
