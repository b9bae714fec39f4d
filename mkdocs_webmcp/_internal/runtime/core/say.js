/** @import { Say } from "../types.d.ts" */

/**
 * @param {Record<string, string>} strings
 * @returns {Say}
 */
export const speaker = (strings) => (key, values = {}) =>
  strings[key].replace(/{(\w+)}/g, (written, name) => String(values[name] ?? written));
