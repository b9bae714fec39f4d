// Runs a site's tools with no page: `mkdocs-webmcp mcp` imports this module from the site.
// Servers of every release call `callTool`, so its arguments may only ever be added to.

/** @import { Context, FieldConditions, FieldSpec, Values } from "../types.d.ts" */
/** @import { Renamed } from "./site/types.d.ts" */

import { attempt, failure, speaker } from "./answer.js";
import { runLink } from "./backends/link.js";
import { runLookup } from "./backends/lookup.js";
import { runSearch } from "./backends/search.js";
import { runSection } from "./backends/section.js";
import { runTemplate } from "./backends/template.js";
import { readGiven, rulesFor, startingEntry } from "./rules.js";
import { SITE_ROOT } from "./site/build.js";
import { callSiteTool } from "./site/index.js";
import { defaultsOf, valuesOf } from "./values.js";

/**
 * @typedef {object} StoredForm As `pages/headless.py` writes it.
 * @property {keyof typeof BACKENDS} kind
 * @property {never} settings
 * @property {Record<string, string>} strings The texts that are this form's own.
 * @property {unknown} data
 * @property {FieldConditions[]} conditions
 * @property {FieldSpec[]} fields
 *
 * @typedef {{ run: StoredForm, strings: Record<string, string>, pageUrl: string }} FormOnPage
 * @typedef {{ form?: FormOnPage, hidden?: Record<string, string> }} ForForm
 * @typedef {{ signal?: AbortSignal, renamed?: Renamed[] }} ForSiteTool
 */

const BACKENDS = {
  template: runTemplate,
  lookup: runLookup,
  table: runLookup,
  link: runLink,
  github_issue: runLink,
  search: runSearch,
  section: runSection,
};

/**
 * As a call with autosubmit: on the agent's values and the defaults alone.
 * @param {FormOnPage} form
 * @param {Values} input
 * @param {Record<string, string>} hidden What hidden fields hold on the page that the agent means.
 */
async function callForm({ run, strings, pageUrl }, input, hidden) {
  const say = speaker({ ...strings, ...run.strings });
  const fields = run.fields.map((field) => ({
    ...field,
    initial: Object.hasOwn(hidden, field.name) ? [hidden[field.name]] : startingEntry(field),
  }));
  const rules = rulesFor(fields, run.conditions, say);
  const { given, problems: unreadable } = readGiven(fields, input);
  const entries = new Map([...defaultsOf(fields), ...given]);
  const problems = unreadable.length ? unreadable : rules.problems(entries, given);
  if (problems.length) return failure(say("invalid"), problems);

  const clock = new AbortController();
  /** @type {Context} */
  const context = { baseUrl: pageUrl, signal: clock.signal, say, fields, data: run.data };
  const work = async () => {
    const values = valuesOf(fields, rules.sent(entries));
    return { answer: await BACKENDS[run.kind](run.settings, values, context) };
  };
  return (await attempt(work, clock, say)).answer;
}

/**
 * @param {{ name: string, input: Values } & ForForm & ForSiteTool} call
 *   A site tool has no `form`, and can be given up through `signal`.
 * @returns {Promise<unknown>} The answer.
 */
export const callTool = ({ name, input, form, hidden = {}, signal, renamed }) =>
  form
    ? callForm(form, input, hidden)
    : callSiteTool(name, input, { baseUrl: SITE_ROOT, signal, renamed });
