import assert from "node:assert/strict";
import { callSiteTool } from "../../mkdocs_webmcp/_internal/runtime/core/site/index.js";

const properties = {
  url: { type: "string" },
  section: { type: "string" },
  offset: { type: "integer" },
};

/** Reads from a site of one page. Each has its own address, since published files are kept. */
function readerOf(sections, redirects = {}, top = {}) {
  const baseUrl = `https://docs.example/${crypto.randomUUID()}/`;
  const tools = [{ name: "read_page", inputSchema: { properties, required: [] } }];
  const files = {
    "site.json": { format: 3, tools, siteRoot: "./", pages: "list.json" },
    "list.json": { pages: [{ url: "a/", title: "A", nav: [], file: "a.json" }], redirects },
    "a.json": {
      "a/": {
        sections: [{ id: "", title: "", level: 0, text: [""], ...top }, ...sections],
        tools: [],
      },
    },
  };
  return (input) => {
    globalThis.fetch = (url) => Promise.resolve(Response.json(files[url.split("/").pop()]));
    return callSiteTool("read_page", { url: "a", ...input }, { baseUrl });
  };
}

const section = (id, level, more) => ({ id, title: id, level, text: [`${id}\n`], ...more });

const many = (name, level) => Array.from({ length: 300 }, (_, n) => section(`${name}-${n}`, level));

Deno.test("a long page's outline keeps the upper headings, and says so", async () => {
  const last = section("last", 2, { text: ["word ".repeat(2000)] });
  const { outline, note } = await readerOf([...many("deep", 3), last])({});
  assert.deepEqual([outline.length, outline.at(-1).section], [200, "last"]);
  assert.match(note, /200 of the page's 301/);
});

Deno.test("an outline beside a section is short, and has what is around it", async () => {
  const sections = [section("page", 1), ...many("part", 2)];
  sections.splice(152, 0, section("child", 3));
  const { outline, note } = await readerOf(sections)({ section: "part-150" });
  assert.ok(JSON.stringify({ outline, note }).length < 2000);
  assert.match(
    outline.map((entry) => entry.section).join(" "),
    /^page part-1[34]\d .* part-149 part-150 child part-151 /,
  );
  assert.match(note, /of the page's 302 headings/);
  const wordy = many("long ".repeat(90), 2);
  const answer = await readerOf(wordy)({ section: wordy[9].id });
  assert.ok(JSON.stringify(answer.outline).length < 2000);
});

Deno.test("a fragment that is no heading gives the section that holds it", async () => {
  const sections = [
    section("one", 2, { title: "Tab" }),
    section("two", 2, { innerIds: ["tab", "fn:é", "why?"] }),
    section("below", 3),
  ];
  const read = readerOf(sections, {}, { text: ["intro\n"], innerIds: ["badge"] });
  for (const id of ["tab", "fn:%C3%A9", "why?", "two:~:text=x"]) {
    const { result, url } = await read({ url: `a/#${id}` });
    assert.deepEqual([result, new URL(url).hash], ["two\nbelow\n", "#two"]);
  }
  assert.equal((await read({ section: "tab" })).result, "one\n");
  assert.equal((await read({ url: "a/#badge" })).result, "intro\n");
  for (const noPlace of ["", "top", "?os=linux", ":~:text=two"]) {
    assert.equal((await read({ url: `a/#${noPlace}` })).result, "intro\none\ntwo\nbelow\n");
  }
});

Deno.test("an unknown fragment or section fails, and names near ones", async () => {
  const read = readerOf([...many("deep", 3), section("last", 2, { innerIds: ["retry-limit"] })]);
  assert.match((await read({ url: "a/#lasts" })).error, /Did you mean: last\? It has: .*and more/);
  assert.match((await read({ section: "retry-limits" })).error, /Did you mean: retry-limit\?/);
  assert.match((await readerOf([])({ url: "a/#x" })).error, /no section "x". It has: none/);
});

Deno.test("redirects in a circle end", async () => {
  const read = readerOf([], { "b.md": "./c/", "c.md": "./b/" });
  assert.match((await read({ url: "b" })).error, /No page is listed/);
});

Deno.test("arguments of the wrong kind are named", async () => {
  const { fields } = await readerOf([])({ url: [], offset: true, constructor: 1 });
  assert.deepEqual(Object.keys(fields), ["url", "offset", "constructor"]);
});
