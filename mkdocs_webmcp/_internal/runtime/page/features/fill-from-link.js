// Anyone can write a link. So its values are checked as an agent's are, and it submits nothing.

/** @import { Entry, FieldSpec, Say } from "../../types.d.ts" */
/** @import { Field } from "../field.js" */
/** @import { WebMCPForm } from "../form.js" */
/** @import { ActiveFeatures } from "./start.js" */

import { problemWith } from "../../core/check.js";
import { activeEntries, staysChosen } from "../../core/dependencies.js";
import { isSame } from "../../core/entries.js";
import { readEntry } from "../../core/given.js";
import { defaultsOf, isBoolean, isList } from "../../core/values.js";
import { reveal } from "../reveal.js";

/** Control and formatting characters, which could hide a part of a command from its reader. */
const INVISIBLE = /[^\P{Cc}\n\r\t]|[\u202a-\u202e\u2066-\u2069]/u;

/** @type {WeakMap<Field, Entry>} What the latest link put there, which a new link may replace. */
const fromLink = new WeakMap();

/**
 * A link can do no more than a person, and the check of a template counts on that.
 * @param {FieldSpec} field
 */
const canBeEmptied = (field) => !staysChosen(field) && !/range|color/.test(field.type);

/**
 * Every shared form on a page reads the link. It was made for the one that it says most about.
 * @param {URLSearchParams} parameters
 */
function formMeantBy(parameters) {
  const forms = /** @type {NodeListOf<WebMCPForm>} */ (document.querySelectorAll("webmcp-form"));
  /** @param {WebMCPForm} form */
  const count = ({ config, specs }) =>
    config?.features?.share ? specs.filter(({ name }) => parameters.has(name)).length : 0;
  return [...forms].sort((one, other) => count(other) - count(one))[0];
}

/**
 * @param {FieldSpec} field
 * @param {string[]} written The parameter's values.
 * @param {Say} say
 * @returns {Entry | undefined} Undefined if they do not fit the field.
 */
function entryFrom(field, written, say) {
  const texts = [...new Set(written)].filter(Boolean);
  if (!texts[0]) return canBeEmptied(field) ? [] : undefined;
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
  // What the person left in the form is newer than the link that they came by.
  if (isAtLoad && host.isRestored) return;
  // A default that other defaults rule out has moved already, which was not the person's doing.
  const untouched = features.standings([...defaultsOf(host.specs)]);
  const isBusy = !!host.controller?.call.values.size;
  /** @type {Map<string, Entry | undefined>} */
  const wanted = new Map();
  for (const [index, field] of host.fields.entries()) {
    const { name, spec, known } = field;
    if (!parameters.has(name) || !field.box) continue;
    // What the person has typed, or the browser has restored, is newer than the link.
    const isUntouched = isSame(known, untouched[index].entry) ||
      isSame(known, fromLink.get(field) ?? untouched[index].entry);
    const isThePersons = !isUntouched && (isAtLoad || !field.choices);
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
    if (kept && (kept[0] || !entry?.[0])) {
      field.write(kept);
      fromLink.set(field, field.read());
    }
    if (!kept || kept.length !== entry?.length) ignored.push(field.spec.label);
  }
  host.notice();
  if (ignored[0]) features.note(host.say("link_ignored", { fields: ignored.join(", ") }));
  // Unless the link also names a place on the page.
  if (/^(#\?|$)/.test(location.hash) && formMeantBy(parameters) === host) {
    reveal(host);
    host.scrollIntoView({ block: "nearest" });
  }
}
