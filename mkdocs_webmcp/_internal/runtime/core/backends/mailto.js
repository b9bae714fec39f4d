// Where RFC 6068 spells a `mailto:` URL otherwise than plain percent-encoding would.

const ENCODED_LINE_BREAK = /%0D%0A|%0D|%0A/gi;

/**
 * @param {string} encoded A value that stands for whole addresses.
 * @param {boolean} areSeveral Otherwise a comma must not add a recipient.
 */
export const asRecipients = (encoded, areSeveral) =>
  (areSeveral ? encoded.split("%2C") : [encoded])
    // An earlier "@" is part of a quoted name, and stays encoded.
    .map((address) => address.replace(/^(.*)%40/, "$1@")).join(",");

/**
 * A line break is CRLF in the body. Anywhere else it could start another header.
 * @param {string} url
 */
export const withMailHeaders = (url) =>
  url.split(/(?=[?&])/).map((part) => {
    const text = /^.(to|cc|bcc)=/i.test(part) ? part.replaceAll("%40", "@") : part;
    return text.replace(ENCODED_LINE_BREAK, /^.body=/i.test(part) ? "%0D%0A" : "%20");
  }).join("");
