// Reads stored template forms with inputs from stdin, and prints what the runtime makes of each:
// the agent's answer, and what the person is shown. `test_twin.py` compares Python's with these.

import { isRefusal, speaker } from "../../mkdocs_webmcp/_internal/runtime/core/answer.js";
import {
  fillTemplate,
  plainText,
} from "../../mkdocs_webmcp/_internal/runtime/core/backends/template.js";
import { callTool } from "../../mkdocs_webmcp/_internal/runtime/core/headless.js";
import {
  readGiven,
  rulesFor,
  startingEntry,
} from "../../mkdocs_webmcp/_internal/runtime/core/rules.js";
import { defaultsOf, valuesOf } from "../../mkdocs_webmcp/_internal/runtime/core/values.js";

const inline = (part) =>
  typeof part === "string" ? part : [part.tag, part.parts.map(inline), part.href ?? ""];

function spansOf({ shown, kinds }) {
  const spans = [];
  kinds.forEach((kind, index) => {
    if (kind === kinds[index - 1]) spans.at(-1)[0] += shown[index];
    else spans.push([shown[index], kind]);
  });
  return spans;
}

/** In the shape of Python's `Shown`. Null if the input is refused before the template runs. */
function shownFor({ run, strings, pageUrl }, input) {
  const say = speaker({ ...strings, ...run.strings });
  const fields = run.fields.map((field) => ({ ...field, initial: startingEntry(field) }));
  const rules = rulesFor(fields, run.conditions, say);
  const { given, problems } = readGiven(fields, input);
  const entries = new Map([...defaultsOf(fields), ...given]);
  if (problems.length || rules.problems(entries, given).length) return null;
  try {
    const values = valuesOf(fields, rules.sent(entries));
    const context = { baseUrl: pageUrl, fields, say };
    const { answer, blocks, links, note } = fillTemplate(run.settings, values, context);
    return [
      blocks.map((it) => [it.title, it.language, it.text, it.shown, spansOf(it)]),
      links.map(({ label, url }) => [label, url]),
      note.map(inline),
      answer.error ? plainText(note) || answer.error : "",
    ];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return [[], [], [], error.details.forPerson];
  }
}

const outcomes = [];
for (const { form, inputs } of await new Response(Deno.stdin.readable).json()) {
  for (const input of inputs) {
    outcomes.push([await callTool({ name: "", input, form }), shownFor(form, input)]);
  }
}
console.log(JSON.stringify(outcomes));
