// Makes any text one value. The build has checked that each placeholder stands where this holds.

/**
 * A JSON string is also one in YAML and TOML, once their unprintable characters are escaped.
 * @param {string} text
 */
const doubleQuoted = (text) =>
  JSON.stringify(text.toWellFormed()).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0"),
  );

/** @type {Record<string, (text: string) => string>} */
export const QUOTE = {
  shell: (text) => /^[\w@%+:./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`,
  // PowerShell takes typographic quotes for plain ones.
  powershell: (text) => `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`,
  json: doubleQuoted,
  yaml: doubleQuoted,
  toml: doubleQuoted,
};
