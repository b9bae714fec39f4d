import assert from "node:assert/strict";
import { fillSuccess, quotesAnswer } from "../../mkdocs_webmcp/_internal/runtime/page/outcome.js";

const result = { id: "$& {answer.a}", zero: 0, no: false, list: ["a", 2], blank: " ", none: null };

Deno.test("values of any depth go into the sentence as text", () => {
  const keys = ["id", "zero", "no", "list", "list.1"].map((key) => `{answer.result.${key}}`);
  assert.deepEqual(fillSuccess(`${keys.join("|")} {other}`, { result }), {
    text: "$& {answer.a}|0|false|a, 2|2 {other}",
    lacking: [],
  });
  assert.deepEqual(["{answer}", "{answer.a}", "{answer.a}"].map(quotesAnswer), [false, true, true]);
});

Deno.test("what a sentence cannot hold is lacking", () => {
  for (const key of ["", ".x", ".x.y", ".blank", ".none", ".constructor", ".id.0", ".list.2"]) {
    const written = `{answer.result${key}}`;
    assert.deepEqual(fillSuccess(written, { result }).lacking, [written]);
  }
});
