import { fold } from "./fold.js";

const LEAST_LIKENESS = 0.15;
const COMPARED_CHARACTERS = 200;

/** @param {string} text */
const letterPairs = (text) =>
  new Set([...fold(text.slice(0, COMPARED_CHARACTERS)).matchAll(/(?=(..))/gu)].map((m) => m[1]));

/**
 * What a mistyped name may have meant, the likeliest first.
 * @template Item
 * @param {string} mistyped
 * @param {Item[]} items
 * @param {(item: Item) => string[]} namesOf
 */
export function closest(mistyped, items, namesOf) {
  const wanted = letterPairs(mistyped);
  /** @param {string} name */
  const likeness = (name) => {
    const own = letterPairs(name);
    return [...own].filter((pair) => wanted.has(pair)).length / (own.size + wanted.size || 1);
  };
  return items
    .map((item) => ({ item, score: Math.max(...namesOf(item).map(likeness)) }))
    .filter(({ score }) => score > LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
