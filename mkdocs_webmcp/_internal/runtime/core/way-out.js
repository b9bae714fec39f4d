// Finds the fewest changes to a form's earlier choices that make an unavailable option available.

/** @import { Entries, Entry, Requirement } from "../types.d.ts" */
/** @import { Standing } from "./dependencies.js" */

import { holds } from "./conditions.js";
import { isBoolean, isList, isSame } from "./values.js";

/** Past this many tries the search gives up, so that a click stays quick. */
const MAX_TRIES = 20_000;

/**
 * What one act of the person's could make of a field. Nobody can choose their text for them.
 * @param {Standing} standing
 * @returns {Entry[]}
 */
function otherEntries({ field, entry }) {
  const { options = [] } = field;
  if (isBoolean(field)) return [entry[0] ? [] : [options[0] ?? "on"]];
  if (!isList(field)) return options.filter((it) => it !== entry[0]).map((it) => it ? [it] : []);
  return options.map((toggled) => options.filter((it) => entry.includes(it) !== (it === toggled)));
}

/**
 * The fields that the last one depends on, however indirectly, and that one.
 * @param {Standing[]} standings
 */
function relevant(standings) {
  const names = new Set([standings.at(-1)?.field.name]);
  return standings.toReversed().filter(({ field, own, conditional }) => {
    if (!names.has(field.name)) return false;
    const requirements = [...conditional.values(), ...own ? [own] : []];
    for (const test of requirements.flatMap(({ when }) => when.flat())) names.add(test.field);
    return true;
  }).reverse();
}

/**
 * @param {Standing[]} standings From the first field up to the one that has the option.
 * @param {string} option
 * @returns {Entries | undefined} The changes, with the option chosen last.
 */
export function wayOut(standings, option) {
  const path = relevant(standings);
  /** @type {Entries} */
  const active = new Map();
  let tries = 0;
  /** @param {Requirement} [requirement] */
  const isMet = (requirement) => !requirement || holds(requirement.when, (it) => active.get(it));

  /** @type {(index: number, changesLeft: number) => [string, Entry][] | undefined} */
  function search(index, changesLeft) {
    const standing = path[index];
    const { field, own, conditional, entry } = standing;
    /** @param {unknown} value */
    const isAvailable = (value) => isMet(conditional.get(value));
    if (++tries > MAX_TRIES) return;
    if (index === path.length - 1) {
      const chosen = field.options?.filter((it) =>
        it === option || isList(field) && entry.includes(it) && isAvailable(it)
      );
      return isMet(own) && isAvailable(option) ? [[field.name, chosen ?? []]] : undefined;
    }
    active.delete(field.name);
    if (!isMet(own)) return search(index + 1, changesLeft);
    for (const tried of [entry, ...changesLeft ? otherEntries(standing) : []]) {
      if (!tried.every(isAvailable)) continue;
      active.set(field.name, tried);
      const isKept = isSame(tried, entry);
      const rest = search(index + 1, changesLeft - (isKept ? 0 : 1));
      if (rest) return isKept ? rest : [[field.name, tried], ...rest];
    }
  }

  for (let changes = 1; changes < path.length; changes++) {
    const found = search(0, changes);
    if (found) return new Map(found);
  }
}
