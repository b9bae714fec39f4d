// Compares texts as people mean them: without case or accents, and despite a slip.

/** Letters with a stroke and ligatures, which Unicode does not take apart. */
const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const LEAST_LIKENESS = 0.15;
const COMPARED_CHARACTERS = 200;

/**
 * Text without case or accents. Marks that make another letter, as in kana, stay.
 * @param {string} text
 */
export const fold = (text) =>
  /[^ -~]/.test(text)
    ? text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize()
      .replace(/[ßæœøłđıς]/g, (letter) => Reflect.get(LETTERS, letter))
    : text.toLowerCase();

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
    return own.intersection(wanted).size / (own.size + wanted.size || 1);
  };
  return items
    .map((item) => ({ item, score: Math.max(...namesOf(item).map(likeness)) }))
    .filter(({ score }) => score > LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
