// Anyone can write a link. So its values are checked as an agent's are, and it submits nothing.

/** @import { Entry, FieldSpec, Say } from "../../types.d.ts" */
/** @import { WebMCPForm } from "../form.js" */
/** @import { ActiveFeatures } from "./start.js" */

import { problemWith } from "../../core/check.js";
import { activeEntries } from "../../core/dependencies.js";
import { isSame } from "../../core/entries.js";
import { readEntry } from "../../core/given.js";
import { isBoolean, isList } from "../../core/values.js";
import { reveal } from "../reveal.js";

/** Control and formatting characters, which could hide a part of a command from its reader. */
const INVISIBLE = /[^\P{Cc}\n\r\t]|[\u202a-\u202e\u2066-\u2069]/u;

/**
 * @param {FieldSpec} field
 * @param {string[]} written The parameter's values.
 * @param {Say} say
 * @returns {Entry | undefined} Undefined if they do not fit the field.
 */
function entryFrom(field, written, say) {
  const texts = [...new Set(written)].filter(Boolean);
  if (!texts[0]) return /range|color/.test(field.type) ? undefined : [];
  if (texts.some((text) => INVISIBLE.test(text))) return undefined;
  const isTick = isBoolean(field) && (field.options ?? ["on", "yes"]).includes(texts[0]);
  const entry = readEntry(field, isTick || (isList(field) || texts[1] ? texts : texts[0]));
  return typeof entry === "string" || entry[0] && problemWith(field, entry, say)
    ? undefined
    : entry;
}

/**
 * @param {WebMCPForm} host
 * @param {ActiveFeatures} features
 * @param {{ parameters: URLSearchParams, names: string[], isAtLoad: boolean }} link
 */
export default function fillFromLink(host, features, { parameters, names, isAtLoad }) {
  const isBusy = !!host.controller?.call.values.size;
  /** @type {Map<string, Entry | undefined>} */
  const wanted = new Map();
  for (const field of host.fields) {
    const { name, spec, known } = field;
    if (!parameters.has(name) || !field.box) continue;
    // What the person has typed, or the browser has restored, is newer than the link.
    const isThePersons = !isSame(known, spec.initial) && (isAtLoad || !field.choices);
    if (isThePersons && isAtLoad) continue;
    const mayFill = names.includes(name) && !isBusy && !isThePersons;
    const entry = entryFrom(spec, parameters.getAll(name), host.say);
    wanted.set(name, entry && (mayFill || isSame(entry, known)) ? entry : undefined);
  }
  // A value for a field that stays hidden would wait there unseen.
  const fitting = /** @type {[string, Entry][]} */ ([...wanted].filter(([, entry]) => entry));
  const sent = activeEntries(features.standings(fitting));
  const ignored = [];
  for (const field of host.fields.filter(({ name }) => wanted.has(name))) {
    const entry = wanted.get(field.name);
    const kept = entry?.filter((value) => sent.get(field.name)?.includes(value));
    if (kept && (kept[0] || !entry?.[0])) field.write(kept);
    if (!kept || kept.length !== entry?.length) ignored.push(field.spec.label);
  }
  host.notice();
  if (ignored[0]) features.note(host.say("link_ignored", { fields: ignored.join(", ") }));
  // Unless the link also names a place on the page.
  if (/^(#\?|$)/.test(location.hash)) {
    reveal(host);
    host.scrollIntoView({ block: "nearest" });
  }
}
