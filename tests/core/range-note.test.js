import assert from "node:assert/strict";
import { withRangeNote } from "../../mkdocs_webmcp/_internal/runtime/core/range-note.js";

const say = (_key, { name, value }) => `${name}=${value}`;
const noteFor = (field, value, answer = {}) =>
  withRangeNote(answer, [{ name: "n", type: "range", ...field }], new Map([["n", value]]), say)
    .note;

Deno.test("the outermost values that a browser allows get the note, and no others", () => {
  for (
    const [field, ends, others] of [
      [{}, ["0", "100"], ["1", "99"]],
      [{ min: "0", max: "10", step: "3" }, ["0", "9"], ["3", "6"]],
      [{ min: "-0.3", max: "0.3", step: "0.1" }, ["-0.3", "0.3"], ["-0.2", "0.2"]],
      [{ min: "1", max: "2", step: "any" }, ["1", "2"], ["1.001", "1.999"]],
      [{ type: "number", min: "0", max: "10" }, [], ["0", "10"]],
    ]
  ) {
    for (const value of ends) assert.equal(noteFor(field, [value]), `n=${value}`);
    for (const value of others) assert.equal(noteFor(field, [value]), undefined);
  }
  assert.equal(noteFor({}, undefined), undefined);
});

Deno.test("it follows the answer's own note", () => {
  assert.equal(noteFor({}, ["0"], { note: "Open it." }), "Open it. n=0");
});
