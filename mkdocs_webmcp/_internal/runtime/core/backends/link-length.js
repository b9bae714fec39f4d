// A link's length says little to someone who is typing: one letter may take nine characters.

/** @import { Context, FieldSpec, Problems, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";

/**
 * How many characters to cut from the end of which texts, starting with the one that takes most room.
 * @param {(values: Values) => number} lengthWith
 * @param {number} max
 * @param {Values} values
 * @param {FieldSpec[]} fields
 * @returns {[FieldSpec, number][]} Empty if no cut is enough.
 */
function cutsToFit(lengthWith, max, values, fields) {
  const whole = lengthWith(values);
  const texts = fields
    .filter(({ name, type }) => /text|search|url|email|tel/.test(type) && values[name])
    .map((field) => ({ field, room: whole - lengthWith({ ...values, [field.name]: "" }) }))
    .filter(({ room }) => room).sort((one, other) => other.room - one.room);
  const shortened = { ...values };
  /** @type {[FieldSpec, number][]} */
  const cuts = [];
  for (const { field } of texts) {
    const characters = [...String(values[field.name])];
    /** @param {number} count */
    const fitsWith = (count) =>
      lengthWith({ ...shortened, [field.name]: characters.slice(0, count).join("") }) <= max;
    let [kept, tooMany] = [0, Math.min(characters.length, max)];
    while (tooMany - kept > 1) {
      const middle = (kept + tooMany) >> 1;
      if (fitsWith(middle)) kept = middle;
      else tooMany = middle;
    }
    cuts.push([field, characters.length - kept]);
    if (fitsWith(kept)) return cuts;
    shortened[field.name] = "";
  }
  return [];
}

/**
 * @param {(values: Values) => number} lengthWith
 * @param {number} max
 * @param {Values} values
 * @param {Context} context
 */
export function tooLong(lengthWith, max, values, { fields, say }) {
  const cuts = cutsToFit(lengthWith, max, values, fields);
  /** @type {(key: "name" | "label") => Problems} */
  const problemsBy = (key) =>
    cuts.map(([field, count]) => [field[key], say("link_cut", { count })]);
  const lead = say("link_too_long", { length: lengthWith(values), max });
  /** @param {Problems} problems */
  const message = (problems) => [lead, ...problems.map((pair) => pair.join(": "))].join(" ");
  return new Refusal(message(problemsBy("name")), {
    fields: problemsBy("name"),
    forPerson: message(problemsBy("label")),
  });
}
