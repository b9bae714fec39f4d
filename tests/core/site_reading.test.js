import assert from "node:assert/strict";
import { callSiteTool } from "../../mkdocs_webmcp/_internal/runtime/core/site/index.js";

const properties = {
  url: { type: "string" },
  section: { type: "string" },
  offset: { type: "integer" },
};

/** Reads from a site of one page. Each has its own address, since published files are kept. */
function readerOf(sections, redirects = {}) {
  const baseUrl = `https://docs.example/${crypto.randomUUID()}/`;
  const tools = [{ name: "read_page", inputSchema: { properties, required: [] } }];
  const files = {
    "site.json": { format: 2, tools, siteRoot: "./", pages: "list.json" },
    "list.json": { pages: [{ url: "a/", title: "A", nav: [], file: "a.json" }], redirects },
    "a.json": { "a/": { sections: [{ id: "", level: 0, text: [""] }, ...sections], tools: [] } },
  };
  const fetch = (url) => Promise.resolve(Response.json(files[url.split("/").pop()]));
  return (input) => callSiteTool("read_page", { url: "a", ...input }, { fetch, baseUrl });
}

const section = (id, level, more) => ({ id, title: id, level, text: [`${id}\n`], ...more });

Deno.test("an outline of too many headings keeps the upper ones, and says so", async () => {
  const deep = Array.from({ length: 300 }, (_, n) => section(`deep-${n}`, 3));
  const read = readerOf([...deep, section("last", 2)]);
  const { outline, note } = await read({ section: "deep-7" });
  assert.deepEqual([outline.length, outline.at(-1).section], [200, "last"]);
  assert.match(note, /200 of the page's 301/);
  assert.match((await read({ section: "lasts" })).error, /It has: last, .*and more/);
});

Deno.test("a heading inside a table leads to the section that holds it", async () => {
  const read = readerOf([section("one", 2), section("two", 2, { innerIds: ["cell"] })]);
  assert.equal((await read({ url: "a/#cell" })).result, "two\n");
});

Deno.test("redirects in a circle end", async () => {
  const read = readerOf([], { "b.md": "./c/", "c.md": "./b/" });
  assert.match((await read({ url: "b" })).error, /No page is listed/);
});

Deno.test("arguments of the wrong kind are named", async () => {
  const { fields } = await readerOf([])({ url: [], offset: true, constructor: 1 });
  assert.deepEqual(Object.keys(fields), ["url", "offset", "constructor"]);
});
