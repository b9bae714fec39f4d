// `{answer.KEY}` in a form's `success`. `backends/success.py` checks how it is written.

const ANSWER_PLACEHOLDER = /{answer((?:\.[^\s.{}[\]]+)+)}/g;

/**
 * @param {unknown} value JSON.
 * @returns {string} Empty if a sentence cannot hold it.
 */
function inSentence(value) {
  const items = [value].flat();
  return items.some((item) => typeof item === "object") ? "" : items.join(", ").trim();
}

/** @param {string} success */
export const quotesAnswer = (success) => success.search(ANSWER_PLACEHOLDER) >= 0;

/**
 * @param {string} success
 * @param {unknown} answer JSON.
 * @returns {{ text: string, lacking: string[] }} The text is true only if nothing is lacking.
 */
export function fillSuccess(success, answer) {
  /** @type {string[]} */
  const lacking = [];
  const text = success.replace(ANSWER_PLACEHOLDER, (written, path) => {
    let value = answer;
    for (const key of path.slice(1).split(".")) {
      const has = value && typeof value === "object" && Object.hasOwn(value, key);
      value = has ? /** @type {Record<string, unknown>} */ (value)[key] : null;
    }
    const words = inSentence(value);
    if (!words) lacking.push(written);
    return words;
  });
  return { text, lacking };
}
