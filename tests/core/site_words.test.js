import assert from "node:assert/strict";
import { closest } from "../../mkdocs_webmcp/_internal/runtime/core/closest.js";
import { LIKENESS, likenessTo } from "../../mkdocs_webmcp/_internal/runtime/core/site/likeness.js";
import { termsOf } from "../../mkdocs_webmcp/_internal/runtime/core/site/words.js";

Deno.test("a question's terms", () => {
  assert.deepEqual(termsOf("How do I use C++ or C# with v1.12?").sort(), [
    "c#",
    "c++",
    "use",
    "v1.12",
  ]);
  assert.deepEqual(termsOf("the client’s max_age"), ["max_age", "client"]);
  assert.deepEqual(termsOf("to be"), ["to", "be"]);
  assert.deepEqual(termsOf("如何设置超时"), ["设置", "置超", "超时"]);
});

Deno.test("how a word answers a term", () => {
  const { same, inflected, related } = LIKENESS;
  const cases = [
    ["zurich", "Zürich,", same],
    ["age", "maxAge", same],
    ["running", "run", inflected],
    ["proxies", "proxy", inflected],
    ["using", "use", inflected],
    ["log", "logical", related],
    ["cat", "car", 0],
    ["e4042", "E4041", 0],
    ["c", "(C)", same],
    ["c", "C++", 0],
    ["1.12", "v1.12.", same],
    ["1.12", "1.12.3", related],
    ["1.1", "1.12", 0],
  ];
  assert.deepEqual(cases.map(([term, word]) => [term, word, likenessTo(term)(word)]), cases);
});

Deno.test("a mistyped name's likeliest meanings", () => {
  assert.deepEqual(closest("refrence", ["guide", "reference"], (name) => [name]), ["reference"]);
});
