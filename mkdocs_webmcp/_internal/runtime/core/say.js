/** @import { Say } from "../types.d.ts" */

/**
 * Only a form that sends has the text `unsent`, so any other leaves that sentence out.
 * @param {Record<string, string>} strings
 * @returns {Say}
 */
export const speaker = (strings) => (key, values = {}) => {
  const { unsent = "" } = strings;
  values = { unsent, ...values };
  const text = key === "unsent" ? unsent : strings[key];
  return (unsent ? text : text.replace(/^{unsent} *| *{unsent}/g, ""))
    .replace(/{(\w+)}/g, (written, name) => String(values[name] ?? written));
};
