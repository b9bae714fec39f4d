// A browser clamps an agent's value for a `range` before any script sees it. So 10 may have been 50,
// and every caller gets the same note, whichever way it came.

/** @import { Entries, FieldSpec, Say } from "../types.d.ts" */

/**
 * @param {FieldSpec} field
 * @param {number} value
 */
function isAtAnEnd({ min, max = "100", step = "1" }, value) {
  const [low, high] = [Number(min ?? 0), Number(max)];
  // The outermost step may fall short of its end.
  const reach = (Number(step) || 0) * (1 - 1e-6);
  return value <= low + reach || value >= high - reach;
}

/**
 * @template {object} Answer
 * @param {Answer & { note?: string }} answer Not a handler's, which stays as it is.
 * @param {FieldSpec[]} fields
 * @param {Entries} given What the agent passed.
 * @param {Say} say
 * @returns {Answer}
 */
export function withRangeNote(answer, fields, given, say) {
  const notes = fields.flatMap((field) => {
    const value = given.get(field.name)?.[0];
    const isSuspect = field.type === "range" && value && isAtAnEnd(field, Number(value));
    return isSuspect ? say("range_end", { name: field.name, value: Number(value) }) : [];
  });
  return notes[0] ? { ...answer, note: [answer.note ?? [], notes].flat().join(" ") } : answer;
}
