// How HTML spells numbers, colours, dates and times.

const SECONDS_A_DAY = 86400;
const MONTH_FORMAT = String.raw`(?!0+-)\d{4,6}-(0[1-9]|1[0-2])`;
const DAY_FORMAT = MONTH_FORMAT + String.raw`-(0[1-9]|[12]\d|3[01])`;
const TIME_FORMAT = String.raw`([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?`;
const NUMBER_FORMAT = String.raw`-?(\d+|\d*\.\d+)([eE][+-]?\d+)?`;

/** @type {Record<string, [pattern: string, example: string] | undefined>} */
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
