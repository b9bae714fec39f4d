// A plain value means the same to every shell and parser, in quotes or not.

// Windows turns the modifier letters from U+02B0 on into quotes when it passes an argument.
const WORD = /^(?!.*[\u02b0-\u02ff])[\p{L}\p{Nd}./][\p{L}\p{M}\p{Nd}._/:@+-]*(?<!:)$/u;

/** @param {string} text */
export const isPlain = (text) => WORD.test(text);

/**
 * Whether a program that reads the text again finds no syntax in it, and no flag.
 * @param {string} text
 */
export const isPlainWords = (text) => text.replace(/^~\//, "").split(" ").every(isPlain);
