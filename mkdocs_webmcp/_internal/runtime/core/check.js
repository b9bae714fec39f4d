// HTML's rules for a valid value, in our own words. Browsers speak their own language and not the
// site's, and do not hold an agent to every rule. `tests/cases/values.json` ties this to Chromium.

/** @import { Entry, FieldSpec, Say } from "../types.d.ts" */

import { isList } from "./values.js";

const ADDRESS = /^[\w.!#$%&'*+/=?^\x60{|}~-]+@((?!-)[a-z\d-]{1,63}(?<!-)(\.(?!$)|$))+$/i;
const SECONDS_A_DAY = 86400;

/**
 * A well-formed number, date or time on a scale whose unit is that of its `step`.
 * @param {string} type
 * @param {string} text
 */
export function position(type, text) {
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
 * @param {FieldSpec} field
 * @param {string} text
 * @param {Say} say
 */
function problemOnScale(field, text, say) {
  const { type } = field;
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
  if (field.required && !text.trim()) return askFor(field, say);
  if (!text || field.options || /file|hidden/.test(field.type)) return "";
  const isOnScale = /number|range|date|time|month|week/.test(field.type);
  return (isOnScale ? problemOnScale : problemInText)(field, text, say);
}
