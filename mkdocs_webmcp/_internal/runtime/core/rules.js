// A whole form's validation, with its conditions.

/** @import { Entries, FieldConditions, FieldSpec, Rules, Say } from "../types.d.ts" */
/** @import { Standing } from "./dependencies.js" */

import { problemWith } from "./check.js";
import { activeEntries, standings } from "./dependencies.js";
import { readEntry } from "./given.js";
import { isSame, trimmed } from "./values.js";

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
