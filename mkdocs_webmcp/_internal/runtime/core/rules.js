// What a form accepts: one field's value, an agent's arguments, and all fields with their conditions.
//
// These are HTML's rules in our own words. Browsers speak their own language and not the site's,
// and do not hold an agent to every rule. `tests/cases/values.json` ties them to Chromium.

/** @import { Entries, Entry, FieldConditions, FieldSpec, Problems, Rules, Say, Values } from "../types.d.ts" */
/** @import { Standing } from "./conditions.js" */

import { activeEntries, standings } from "./conditions.js";
import { isBoolean, isList, isSame, trimmed } from "./values.js";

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
function exampleIfMalformed(type, text) {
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
  if (/checkbox/.test(field.type)) return say("tick");
  return say(/select|radio|file/.test(field.type) ? "choose" : "required");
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
 * Reads an agent's arguments as Chromium does before it fills in a form, for the calls that do not
 * come through Chromium. The messages are for the agent alone, and in English, as Chromium's are.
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

/**
 * @param {Standing} standing
 * @param {Entries | undefined} given
 * @param {Say} say
 */
function problemOfStanding({ field, own, isActive, unavailable, entry }, given, say) {
  const passed = given?.get(field.name) ?? [];
  const condition = own?.forAgent;
  if (!isActive) {
    return passed[0] && !isSame(passed, field.initial) && say("only_if", { condition });
  }
  // "Choose one" would be no help where none can be chosen.
  const hasNoChoice = given && field.required && unavailable.size === field.options?.length;
  const option = (hasNoChoice && !passed[0] ? [...unavailable.keys()] : passed)
    .find((value) => unavailable.has(value));
  if (option) {
    const needed = unavailable.get(option)?.forAgent;
    if (needed) return say("option_if", { option, condition: needed });
    const options = field.options?.filter((it) => it && !unavailable.has(it)).join(", ");
    return `${say("unavailable", { option })} ${options ? say("available", { options }) : ""}`
      .trim();
  }
  const problem = problemWith(field, entry, say);
  const isMissing = problem && given && own && !entry[0];
  return isMissing ? `${problem} ${say("required_if", { condition })}` : problem;
}

/**
 * @param {FieldSpec[]} fields
 * @param {FieldConditions[]} conditions
 * @param {Say} say
 * @returns {Rules}
 */
export function rulesFor(fields, conditions, say) {
  /** @type {Standing[]} */
  let latest = [];
  /** @param {Entries} entries */
  const all = (entries) => {
    const counted = new Map(fields.map((it) => [it.name, trimmed(it, entries.get(it.name))]));
    // One click asks this many times, and a matrix's conditions can have thousands of tests.
    const isKnown = latest[0] &&
      latest.every(({ field, held }) => isSame(held, counted.get(field.name)));
    return latest = isKnown ? latest : standings(fields, conditions, counted);
  };
  return {
    // A field goes on showing its text as it was typed, spaces and all.
    standings: (entries) =>
      all(entries).map((standing) => {
        const held = entries.get(standing.field.name) ?? [];
        return standing.field.options ? standing : { ...standing, held, entry: held };
      }),
    validEntry(field, argument) {
      const entry = readEntry(field, argument);
      const isFaulty = typeof entry === "string" ||
        entry[0] && problemWith(field, trimmed(field, entry), say);
      return isFaulty ? undefined : entry;
    },
    sent: (entries) => activeEntries(all(entries)),
    problems: (entries, given) =>
      all(entries).flatMap((standing) => {
        const problem = problemOfStanding(standing, given, say);
        return problem ? [[standing.field.name, problem]] : [];
      }),
  };
}
