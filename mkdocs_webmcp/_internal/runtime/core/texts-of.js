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
