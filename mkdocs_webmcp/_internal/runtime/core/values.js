// From what the fields hold to the values that agents and back ends know.

/** @import { Entries, Entry, FieldSpec, Values } from "../types.d.ts" */

/**
 * A `checkboxes` field with one option is a boolean to the browser, as a `checkbox` is.
 * @param {FieldSpec} field
 */
export const isBoolean = ({ type, options }) => /checkbox/.test(type) && !(options?.[1]);

/** @param {FieldSpec} field */
export const isList = (field) =>
  field.type === "checkboxes" ? !isBoolean(field) : field.type === "select" && !!field.multiple;

/**
 * An entry as it counts: spaces alone are nothing, and one line has none at its ends.
 * @param {FieldSpec} field
 * @param {Entry} entry
 */
export function trimmed({ type }, entry = []) {
  if (!/^(text|textarea|search|tel|email|url)$/.test(type)) return entry;
  const text = String(entry[0] ?? "").trim();
  return !text ? [] : type === "textarea" ? entry : [text];
}

/**
 * @param {FieldSpec[]} fields
 * @returns {Entries}
 */
export const defaultsOf = (fields) => new Map(fields.map(({ name, initial }) => [name, initial]));

/**
 * @param {FieldSpec} field
 * @param {Entry} entry
 * @returns {unknown} Undefined for an empty field.
 */
export function typedValue(field, entry = []) {
  const [first] = entry;
  if (isBoolean(field)) return !!first;
  if (first && /number|range/.test(field.type)) return Number(first);
  return first && (isList(field) || field.type === "file" && field.multiple) ? [...entry] : first;
}

/**
 * @param {FieldSpec[]} fields
 * @param {Entries} entries
 * @returns {Values}
 */
export const valuesOf = (fields, entries) =>
  Object.fromEntries(
    fields.map((field) => [field.name, typedValue(field, entries.get(field.name))])
      .filter((pair) => pair[1] !== undefined),
  );

/**
 * @param {unknown[]} [one]
 * @param {unknown[]} [other]
 */
export const isSame = (one = [], other = []) =>
  one.length === other.length && one.every((item, index) => item === other[index]);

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
 * What people see for an option. Any other value stands for itself.
 * @param {FieldSpec | undefined} field
 * @param {unknown} value
 */
export const captionOf = (field, value) =>
  field?.captions?.[field.options?.indexOf(String(value)) ?? -1] ?? String(value);

// Windows turns the modifier letters from U+02B0 on into quotes when it passes an argument.
const PLAIN_WORD = /^(?!.*[\u02b0-\u02ff])[\p{L}\p{Nd}./][\p{L}\p{M}\p{Nd}._/:@+-]*(?<!:)$/u;

/**
 * A plain value means the same to every shell and parser, in quotes or not.
 * @param {string} text
 */
export const isPlain = (text) => PLAIN_WORD.test(text);

/**
 * Whether a program that reads the text again finds no syntax in it, and no flag.
 * @param {string} text
 */
export const isPlainWords = (text) => text.replace(/^~\//, "").split(" ").every(isPlain);
