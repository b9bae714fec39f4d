// HTML's rules for a valid value, in our own words. Browsers speak their own language and not the
// site's, and do not hold an agent to every rule. `tests/cases/values.json` ties this to Chromium.

/** @import { Entry, FieldSpec, Say } from "../types.d.ts" */

import { isList } from "./values.js";

const ADDRESS = /^[\w.!#$%&'*+/=?^\x60{|}~-]+@((?!-)[a-z\d-]{1,63}(?<!-)(\.(?!$)|$))+$/i;
const SECONDS_A_DAY = 86400;
const MONTH_FORMAT = String.raw`(?!0+-)\d{4,6}-(0[1-9]|1[0-2])`;
const DAY_FORMAT = MONTH_FORMAT + String.raw`-(0[1-9]|[12]\d|3[01])`;
const TIME_FORMAT = String.raw`([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?`;
const NUMBER_FORMAT = String.raw`-?(\d+|\d*\.\d+)([eE][+-]?\d+)?`;

/**
 * How HTML spells numbers, colours, dates and times.
 * @type {Record<string, [pattern: string, example: string] | undefined>}
 */
const FORMATS = {
  number: [NUMBER_FORMAT, "12.5"],
  range: [NUMBER_FORMAT, "12"],
  color: ["#[0-9a-fA-F]{6}", "#3366cc"],
  date: [DAY_FORMAT, "2030-01-31"],
  time: [TIME_FORMAT, "09:30"],
  "datetime-local": [`${DAY_FORMAT}[T ]${TIME_FORMAT}`, "2030-01-31T09:30"],
  month: [MONTH_FORMAT, "2030-01"],
  week: [String.raw`(?!0+-)\d{4,6}-W(0[1-9]|[1-4]\d|5[0-3])`, "2030-W05"],
};

/**
 * A well-formed number, date or time on a scale whose unit is that of its `step`.
 * @param {string} type
 * @param {string} text
 */
function position(type, text) {
  if (/number|range/.test(type)) return Number(text);
  const parts = ((type === "time" ? "1970-1-1T" : "") + text).match(/[\d.]+/g) ?? [];
  const [year, month, day = 1, hours = 0, minutes = 0, seconds = 0] = parts.map(Number);
  /** @type {(month: number, day: number) => number} */
  const days = (month, day) => new Date(0).setUTCFullYear(year, month - 1, day) / 864e5;
  if (type === "month") return year * 12 + month;
  // A year's first week holds its 4 January, and day 0 was a Thursday.
  if (type === "week") return Math.floor((days(1, 4) + 3) / 7) + month;
  if (type === "date") return days(month, day);
  return days(month, day) * SECONDS_A_DAY + hours * 3600 + minutes * 60 + seconds;
}

/**
 * Whether a value that has the right form exists, as 30 February does not.
 * @param {string} type
 * @param {string} text
 */
function exists(type, text) {
  const [year, month] = text.split("-").map(Number);
  if (type === "week") return position(type, text) < position(type, `${year + 1}-W01`);
  if (/date/.test(type)) return position(type, text) < position(type, `${year}-${month + 1}-01`);
  return type === "color" || Number.isFinite(position(type, text));
}

/**
 * @param {string} type
 * @param {string} text
 * @returns {string | undefined} A value of this type, unless the text is one.
 */
export function exampleIfMalformed(type, text) {
  const [pattern, example] = FORMATS[type] ?? [];
  const fits = !pattern || new RegExp(`^(?:${pattern})$`).test(text) && exists(type, text);
  return fits ? undefined : example;
}

/**
 * @param {FieldSpec} field
 * @param {string} text
 * @param {Say} say
 */
function problemOnScale(field, text, say) {
  const { type } = field;
  // Firefox has no control for these two, and gives a box for any text.
  const example = /month|week/.test(type) && exampleIfMalformed(type, text);
  if (example) return `${say("bad_format")} (${example})`;
  const isNumber = /number|range/.test(type);
  const { min, max } = { ...type === "range" && { min: "0", max: "100" }, ...field };
  const step = field.step ?? (/time/.test(type) ? 60 : 1);
  const zero = isNumber ? "0" : type === "time" ? "00:00" : "1970-01";
  const start = String(field.min ?? field.initial[0] ?? zero);
  const [value, low, high, base] = [text, min, max, start].map((text) =>
    text ? position(type, text) : NaN
  );
  // A range of times may run over midnight.
  if (!(type === "time" && low > high && (value >= low || value <= high))) {
    if (value < low) return say(isNumber ? "lowest" : "earliest", { min });
    if (value > high) return say(isNumber ? "highest" : "latest", { max });
  }
  const steps = (value - base) / Number(step);
  return Math.abs(steps - Math.round(steps)) > 1e-6 ? say("steps", { step, start }) : "";
}

/**
 * @param {FieldSpec} field
 * @param {string} text
 * @param {Say} say
 */
function problemInText({ type, multiple, minlength, maxlength, pattern, help = "" }, text, say) {
  const items = multiple ? text.split(",") : [text];
  /** @param {string} item */
  const fits = (item) => {
    try {
      return !pattern || new RegExp(`^(?:${pattern})$`, "v").test(item);
    } catch {
      // Browsers ignore a pattern that does not compile. The build has warned of it.
      return true;
    }
  };
  if (text.length < Number(minlength)) return say("min_length", { min: minlength });
  if (text.length > Number(maxlength)) return say("max_length", { max: maxlength });
  if (type === "email" && !items.every((item) => ADDRESS.test(item))) return say("bad_email");
  if (type === "url" && !URL.canParse(text)) return say("bad_url");
  if (items.every(fits)) return "";
  return fits(text.trim()) ? say("stray_space") : `${say("bad_format")} ${help}`.trim();
}

/**
 * @param {FieldSpec} field
 * @param {Say} say
 */
function askFor(field, say) {
  if (isList(field)) return say("choose_one");
  return say(
    /checkbox/.test(field.type)
      ? "tick"
      : /select|radio|file/.test(field.type)
      ? "choose"
      : "required",
  );
}

/**
 * @param {FieldSpec} field
 * @param {Entry | undefined} entry Well formed: a control or `readEntry` has seen to that.
 * @param {Say} say
 * @returns {string} Empty if the entry is valid.
 */
export function problemWith(field, [first = ""] = [], say) {
  const text = String(first);
  if (field.required && !(field.type === "password" ? text : text.trim())) {
    return askFor(field, say);
  }
  if (!text || field.options || /file|hidden/.test(field.type)) return "";
  const isOnScale = /number|range|date|time|month|week/.test(field.type);
  return (isOnScale ? problemOnScale : problemInText)(field, text, say);
}
