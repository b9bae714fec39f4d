import assert from "node:assert/strict";
import cases from "../cases/values.json" with { type: "json" };
import { problemWith, readEntry } from "../../mkdocs_webmcp/_internal/runtime/core/rules.js";
import { isBoolean, isList } from "../../mkdocs_webmcp/_internal/runtime/core/values.js";

const say = (key, values) => key + (values ? JSON.stringify(values) : "");

function problemOf(declared, value) {
  const field = { initial: [declared.default ?? []].flat(), ...declared };
  if (!value.length) return problemWith(field, [], say);
  const argument = isBoolean(field) ? true : isList(field) || value[1] ? value : value[0];
  const entry = readEntry(field, argument);
  return typeof entry === "string" ? entry : problemWith(field, entry, say);
}

Deno.test("the cases that Python and Chromium also pass", () => {
  const wrong = cases.filter(({ field, value, valid }) => !problemOf(field, value) !== valid);
  assert.deepEqual(wrong, []);
});

Deno.test("each message says what to do", () => {
  for (
    const [field, value, message] of [
      [{ type: "text", required: true }, [], "required"],
      [{ type: "radio", required: true, options: ["a", "b"] }, [], "choose"],
      [{ type: "checkboxes", required: true, options: ["a", "b"] }, [], "choose_one"],
      [{ type: "checkbox", required: true }, [], "tick"],
      [{ type: "text", pattern: "\\d+" }, ["12 "], "stray_space"],
      [{ type: "text", pattern: "\\d+", help: "Digits." }, ["x"], "bad_format Digits."],
      [{ type: "range", max: "10" }, ["50"], 'highest{"max":"10"}'],
      [{ type: "date", min: "2030-01-01" }, ["2029-12-31"], 'earliest{"min":"2030-01-01"}'],
    ]
  ) assert.equal(problemOf(field, value), message);
});
