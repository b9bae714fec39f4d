// Reads an agent's arguments as Chromium does before it fills in a form, for the calls that do not
// come through Chromium. The messages are for the agent alone, and in English, as Chromium's are.

/** @import { Entries, FieldSpec, Problems, Values } from "../types.d.ts" */

import { exampleIfMalformed } from "./check.js";
import { isBoolean, isList } from "./values.js";

/**
 * The text that a control of this type would hold.
 * @param {FieldSpec} field
 * @param {string} text
 */
function tidied({ type, multiple }, text) {
  if (type === "textarea") return text.replace(/\r\n?/g, "\n");
  if (type === "color") return text.toLowerCase();
  if (type === "datetime-local") {
    return text.replace(" ", "T").replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "")
      .replace(/(T\d\d:\d\d):00$/, "$1");
  }
  const line = text.replace(/[\r\n]/g, "");
  if (!/email|url/.test(type)) return line;
  return (multiple ? line.split(",") : [line]).map((item) => item.trim()).join(",");
}

/**
 * @param {FieldSpec} field
 * @param {unknown} argument
 * @returns {string[] | string} The field's entry, or what is wrong with the argument.
 */
export function readEntry(field, argument) {
  const { type, options } = field;
  if (Array.isArray(argument) !== isList(field)) {
    return isList(field) ? "Pass a list." : "Pass one value.";
  }
  const items = [argument].flat();
  if (items.some((item) => typeof item === "object")) return "Pass text, a number or a boolean.";
  const texts = items.map(String);
  if (isBoolean(field)) {
    if (!/^(true|false|1|0)$/.test(texts[0])) return "Pass true or false.";
    return /true|1/.test(texts[0]) ? options ?? ["on"] : [];
  }
  if (options) {
    const chosen = options.filter((option) => texts.includes(option));
    if (chosen.length === texts.length) return chosen.filter(Boolean);
    return `Choose from: ${options.join(", ")}.${texts[1] ? " Name each only once." : ""}`;
  }
  const [text] = texts;
  const mayBeEmpty = !/number|range|color/.test(type);
  const example = (text || !mayBeEmpty) && exampleIfMalformed(type, text);
  if (example) {
    return `This is not a valid ${type === "range" ? "number" : type}. Write it like ${example}.`;
  }
  // A control would drop the break, and so run two words together.
  if (type !== "textarea" && /[\r\n]/.test(type === "password" ? text : text.trim())) {
    return "This takes one line. Pass it without line breaks.";
  }
  const held = tidied(field, text);
  if (text && !held) return "This is only white space. Pass a value, or an empty text.";
  return [held].filter(Boolean);
}

/**
 * @param {FieldSpec[]} fields
 * @param {Values} input
 */
export function readGiven(fields, input) {
  const parameters = fields.filter(({ type }) => !/hidden|file/.test(type));
  /** @type {Entries} */
  const given = new Map();
  /** @type {Problems} */
  const problems = [];
  for (const [name, argument] of Object.entries(input)) {
    const field = parameters.find((field) => field.name === name);
    const entry = field ? readEntry(field, argument) : "There is no such parameter.";
    if (typeof entry === "string") problems.push([name, entry]);
    else given.set(name, entry);
  }
  return { given, problems };
}

/**
 * What a control with this default holds at the start.
 * @param {FieldSpec} field
 */
export function startingEntry(field) {
  const { type, initial, options } = field;
  if (options) return options.filter((option) => initial.includes(option));
  if (initial[0]) return type === "hidden" ? initial : [tidied(field, String(initial[0]))];
  if (type !== "range") return type === "color" ? ["#000000"] : [];
  // A slider starts on the step that is nearest to its middle.
  const low = Number(field.min ?? 0);
  const span = Math.max(Number(field.max ?? 100) - low, 0);
  const step = Number(field.step ?? 1);
  const offset = step
    ? Math.min(Math.round(span / 2 / step), Math.floor(span / step)) * step
    : span / 2;
  return [String(Number((low + offset).toPrecision(15)))];
}
