import assert from "node:assert/strict";
import {
  LIKENESS,
  likenessTo,
  termsOf,
} from "../../mkdocs_webmcp/_internal/runtime/core/site/words.js";
import { closest } from "../../mkdocs_webmcp/_internal/runtime/core/comparing.js";

Deno.test("the terms that weigh in full", () => {
  const subjects = (query) =>
    termsOf(query).filter(({ weight }) => weight === 1).map(({ text }) => text);
  assert.deepEqual(subjects("How do I mix C++ or C# with v1.12?"), ["1.12", "c++", "c#", "mix"]);
  assert.deepEqual(subjects("what is the client’s max_age"), ["max_age", "client"]);
  assert.deepEqual(subjects("to be"), ["to", "be"]);
  assert.deepEqual(subjects("for loop"), ["loop", "for"]);
  assert.deepEqual(subjects("install with pip ?"), ["install", "pip"]);
  assert.deepEqual(subjects("the ? operator"), ["operator", "?"]);
  assert.deepEqual(subjects("如何设置超时？"), ["设置", "置超", "超时"]);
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
    ["add_item", "shop.Cart.add_item()", same],
    ["add_item", "shop.add_cart_item", 0],
    ["??", "a??b", same],
    ["값은", "값을", inflected],
    ["값은", "값어치", 0],
    ["c", "(C)", same],
    ["c", "C++", 0],
    ["1.12", "v1.12.", same],
    ["1.12", "1.12.3", related],
    ["1.1", "1.12", 0],
  ];
  const found = cases.map(([term, word]) => [term, word, likenessTo(termsOf(term)[0])(word)]);
  assert.deepEqual(found, cases);
});

Deno.test("a mistyped name's likeliest meanings", () => {
  assert.deepEqual(closest("refrence", ["guide", "reference"], (name) => [name]), ["reference"]);
});
