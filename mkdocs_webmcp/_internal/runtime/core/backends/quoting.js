// Makes any text one value. The build has checked that each placeholder stands where this holds.

/**
 * @typedef {{ quote?: keyof typeof QUOTE, bare?: string, lead?: string, refuses?: string }} Quoting
 *   `bare` is a pattern for the start of a text, or all of it, that needs no quotes at its place.
 *   `lead` goes before the opening quote. `refuses` is a pattern for what the place cannot hold.
 */

const QUOTE = {
  /** @param {string} text */
  url: (text) => encodeURIComponent(text.toWellFormed()),
  /** @param {string} text */
  shell: (text) => `'${text.replaceAll("'", "'\\''")}'`,
  /** @param {string} text PowerShell takes typographic quotes for plain ones. */
  powershell: (text) => `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`,
  /** @param {string} text A program takes `\"` for a literal quote, unless the `\` is doubled. */
  cmd: (text) => `"${text.replace(/(?<!\\)\\+$/, "$&$&")}"`,
  /** @param {string} text With unprintable characters escaped, it is also YAML and TOML. */
  json: (text) =>
    JSON.stringify(text.toWellFormed()).replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
      (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0"),
    ),
};

/**
 * @param {string} text
 * @param {Quoting} quoting
 */
export function quoted(text, { quote, bare, lead = "" }) {
  const start = bare && text.match(bare)?.[0] || "";
  if (!quote || start && start === text) return text;
  return lead + start + QUOTE[quote](text.slice(start.length));
}

/**
 * What a text holds that no quotes can protect. Wherever it stands, cmd.exe has such characters.
 * @param {string} text
 * @param {Quoting} quoting
 */
export function unquotable(text, { quote, refuses }) {
  const pattern = quote === "cmd" ? '["%!\r\n]' : refuses;
  const found = pattern && text.match(new RegExp(pattern, "g")) || [];
  return [...new Set(found.map((character) => character.trim() || "↵"))].join(" ");
}
