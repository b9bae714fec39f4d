// Reads the body of a server's reply, and changes neither its letters nor its digits.

export const MAX_REPLY_MEGABYTES = 1;
/** What is passed on of a reply that is too large. */
const START_OF_LARGE_REPLY = 2000;

/**
 * @typedef {object} Body
 * @property {unknown} reply Its JSON, or else its text. Of an HTML page, only the words.
 * @property {string} [html] If it is a page.
 * @property {boolean} [isTooLarge] The reply is then only the start of the text.
 * @property {boolean} [brokeOff]
 */

/** @param {string} contentType */
function decoderFor(contentType) {
  try {
    return new TextDecoder(/charset="?([^\s";]+)/i.exec(contentType)?.[1]);
  } catch {
    // The request has had its effect, so a misspelt charset must not make it a failure.
    return new TextDecoder();
  }
}

/** @param {string} number */
const significantDigits = (number) => number.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");

/**
 * A number that a double cannot hold becomes a text.
 * @param {string} _key
 * @param {unknown} value
 * @param {{ source?: string }} [parsed]
 */
function keepDigits(_key, value, { source } = {}) {
  if (typeof value !== "number" || !source) return value;
  const isExact = /^-?\d+$/.test(source)
    ? Number.isSafeInteger(value)
    : significantDigits(source) === significantDigits(String(value));
  return isExact ? value : source;
}

/**
 * @param {Response} response
 * @param {TextDecoder} decoder
 */
async function readUpToLimit({ body }, decoder) {
  const reader = body?.getReader();
  let [text, bytes] = ["", 0];
  while (reader) {
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) break;
    bytes += value.length;
    if (bytes > MAX_REPLY_MEGABYTES * 1e6) {
      reader.cancel().catch(() => {});
      return { text, isTooLarge: true };
    }
  }
  return { text, isTooLarge: false };
}

/**
 * @param {Response} response
 * @param {(html: string) => string} textOfPage
 * @returns {Promise<Body>}
 */
export async function readReply(response, textOfPage) {
  const contentType = response.headers.get("Content-Type") ?? "";
  const read = await readUpToLimit(response, decoderFor(contentType)).catch(() => {});
  if (!read) return { reply: "", brokeOff: true };
  const { text, isTooLarge } = read;
  const html = /^\s*<(!doctype|html)/i.test(text) ? text : undefined;
  const reply = html ? textOfPage(html) : text;
  if (isTooLarge) {
    return { reply: reply.slice(0, START_OF_LARGE_REPLY).toWellFormed(), html, isTooLarge };
  }
  try {
    return { reply: JSON.parse(text, keepDigits) };
  } catch {
    // Where a server states no length, half a JSON value is the only sign of a dropped connection.
    return { reply, html, brokeOff: /[/+]json\b/i.test(contentType) && /^\s*[{[]/.test(text) };
  }
}
