/** Letters with a stroke and ligatures, which Unicode does not take apart. */
const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/**
 * Text without case or accents. Marks that make another letter, as in kana, stay.
 * @param {string} text
 */
export const fold = (text) =>
  /[^ -~]/.test(text)
    ? text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize()
      .replace(/[ßæœøłđıς]/g, (letter) => Reflect.get(LETTERS, letter))
    : text.toLowerCase();
