// A password that the person types is theirs. An agent hears a stand-in wherever it would appear.

/** @import { Entries, FieldSpec } from "../types.d.ts" */

import { isSame } from "./values.js";

export const STAND_IN = "••••••";

/**
 * @param {FieldSpec[]} fields
 * @param {Entries} sent
 * @param {Entries} given What the agent passed, and so knows already.
 * @returns {Entries} What the agent may hear of the values that are sent.
 */
export const withStandIns = (fields, sent, given) =>
  new Map(fields.map(({ name, type }) => {
    const entry = sent.get(name) ?? [];
    const isSecret = type === "password" && entry[0] && !isSame(entry, given.get(name));
    return [name, isSecret ? [STAND_IN] : entry];
  }));

/**
 * How a server or a script would write a text into a URL, JSON, HTML or a shell's quotes.
 * @param {string} text
 */
const spellingsOf = (text) => [
  encodeURIComponent(text.toWellFormed()),
  String(new URLSearchParams({ "": text })).slice(1),
  JSON.stringify(text).slice(1, -1),
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
  text.replaceAll("'", "'\\''"),
  text.replaceAll("'", "''"),
  text,
  text.trim(),
];

/**
 * An answer that a server or the author's code has made, and that may repeat what it was sent.
 * @param {unknown} answer
 * @param {string[]} secrets
 */
export function withoutSecrets(answer, secrets) {
  const spellings = secrets.flatMap(spellingsOf).filter(Boolean)
    .sort((one, other) => other.length - one.length);
  /** @param {string} text */
  const hidden = (text) => spellings.reduce((it, secret) => it.replaceAll(secret, STAND_IN), text);
  /** @type {(key: string, value: unknown) => unknown} */
  const hide = (key, value) => {
    if (key === "status" && (value === "success" || value === "error")) return value;
    if (typeof value === "string") return hidden(value);
    if (typeof value === "number") return secrets.includes(String(value)) ? STAND_IN : value;
    if (value?.constructor !== Object) return value;
    // Only a whole key is replaced, since a short password may be a part of any other.
    return Object.fromEntries(
      Object.entries(value).map(([name, it]) => [spellings.includes(name) ? STAND_IN : name, it]),
    );
  };
  return answer === undefined ? answer : JSON.parse(JSON.stringify(answer), hide);
}
