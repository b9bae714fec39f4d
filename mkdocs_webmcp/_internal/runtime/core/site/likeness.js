// How well a word of a text answers a term of a query.

import { fold } from "../fold.js";
import { exactKey, exactTermsIn } from "./words.js";

export const LIKENESS = { same: 1, inflected: 0.85, related: 0.25 };

/** Where a compound such as `max_age`, `maxAge` or `a/b` divides. */
const JOINT = /[^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const SHORT_WORDS_ENDING = /^(|[ey]|i?es?|i?ed|s|.?(ing|ed|er)|[^ -~]{1,2})$/;

/**
 * Without punctuation, except for the points in a number.
 * @param {string} text
 */
const lettersOf = (text) => fold(text).replace(/(\d\.(?=\d))|[^\p{L}\p{N}]/gu, "$1");

/**
 * Two forms of a word start alike and differ in a short ending, which is near enough to a stem.
 * @param {string} term
 * @param {string} word
 */
function likenessOfWords(term, word) {
  if (term === word) return LIKENESS.same;
  let shared = 0;
  while (shared < term.length && term[shared] === word[shared]) shared++;
  const endings = [term.slice(shared), word.slice(shared)];
  const isInflected = shared > 3
    ? endings.every(({ length }) => length <= Math.max(3, shared - 2))
    : shared > 1 && endings.every((ending) => SHORT_WORDS_ENDING.test(ending));
  // Numbers have no forms: 4041 is not a kind of 4042.
  if (isInflected && !/\d/.test(endings.join(""))) return LIKENESS.inflected;
  return !endings[0] || (shared > 4 && !/\d/.test(endings[0])) ? LIKENESS.related : 0;
}

/**
 * Version 1.12.3 is also a version 1.12.
 * @param {string} term
 * @param {string} other
 */
const likenessOfExactTerms = (term, other) =>
  other === term ? LIKENESS.same : other.startsWith(`${term}.`) ? LIKENESS.related : 0;

/**
 * @param {string} term
 * @returns {(word: string) => number} One of `LIKENESS`, or 0 for another word.
 */
export function likenessTo(term) {
  const letters = lettersOf(term);
  const exact = exactKey(term) && exactTermsIn(term)[0];
  /** @type {Map<string, number>} */
  const known = new Map();
  return (word) => {
    if (!known.has(word)) {
      const parts = exact
        ? exactTermsIn(word).map((other) => likenessOfExactTerms(exact, other))
        : [word, ...word.split(JOINT)].map((part) => likenessOfWords(letters, lettersOf(part)));
      known.set(word, parts.reduce((most, likeness) => Math.max(most, likeness), 0));
    }
    return known.get(word) ?? 0;
  };
}
