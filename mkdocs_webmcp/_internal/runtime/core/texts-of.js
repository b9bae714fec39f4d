/** @import { FieldSpec, Values } from "../types.d.ts" */

/**
 * A field's value as its author wrote it: the chosen options, or the one text. A ticked checkbox
 * gives `true`. An empty field gives nothing.
 * @param {FieldSpec | undefined} field
 * @param {Values} values
 * @returns {string[]}
 */
export function textsOf(field, values) {
  const value = field && Object.hasOwn(values, field.name) ? values[field.name] : false;
  if (value === true) return field?.options ?? ["true"];
  return value === false ? [] : [value].flat().map(String);
}

/**
 * What a placeholder stands for. Unlike an unticked option, an unticked checkbox has a word.
 * @param {FieldSpec | undefined} field
 * @param {Values} values
 */
export function wordsFor(field, values) {
  const texts = textsOf(field, values);
  return field?.type === "checkbox" && !texts[0] ? ["false"] : texts;
}
