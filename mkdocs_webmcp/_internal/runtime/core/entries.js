/** @import { Entry } from "../types.d.ts" */

/**
 * @param {Entry} [one]
 * @param {Entry} [other]
 */
export const isSame = (one = [], other = []) =>
  one.length === other.length && one.every((item, index) => item === other[index]);
