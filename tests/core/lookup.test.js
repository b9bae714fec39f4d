import assert from "node:assert/strict";
import { attempt } from "../../mkdocs_webmcp/_internal/runtime/core/answer.js";
import { runLookup } from "../../mkdocs_webmcp/_internal/runtime/core/backends/lookup.js";

const say = (key) => key;
const baseUrl = "https://example.org/docs/help/errors/";

function settingsFor(match) {
  const filters = [{ field: "a", match, column: 0 }];
  const columns = [{ name: "a" }];
  return { columns, filters, limit: 9, root: "../../", offset: "offset" };
}

function run(match, column, values, options) {
  const fields = [{ name: "a", options }];
  const context = { data: { columns: [column] }, fields, baseUrl, say };
  return runLookup(settingsFor(match), values, context);
}

async function found(match, cells, value, { options, ...extras } = {}) {
  const { result } = await run(match, { cells, ...extras }, { a: value }, options);
  return result.map((row) => row.a);
}

Deno.test("a choice ignores case and Unicode form, but not accents", async () => {
  const cells = ["Zürich", "ZU\u0308RICH", "Zurich", ["Bern", "zürich"], "Zürich HB", []];
  assert.deepEqual(await found("choice", cells, "zürich"), [cells[0], cells[1], cells[3]]);
  assert.deepEqual(await found("choice", cells, ["bern", "Zurich"]), [cells[2], cells[3]]);
  assert.deepEqual(await found("choice", ["STRASSE", "Ｓtraße"], "straße"), ["STRASSE", "Ｓtraße"]);
});

Deno.test("options that differ only in case are told apart", async () => {
  const options = ["-v", "-V"];
  assert.deepEqual(await found("choice", options, "-V", { options }), ["-V"]);
  assert.deepEqual(await found("choice", options, options, { options }), options);
});

Deno.test("a time matches by value", async () => {
  const moments = { "9:30": "09:30:00.000", "09:30:00": "09:30:00.000", "9:30:05": "09:30:05.000" };
  const cells = [...Object.keys(moments), "", "constructor"];
  assert.deepEqual(await found("moment", cells, "09:30", { moments }), ["9:30", "09:30:00"]);
  assert.deepEqual(await found("moment", cells, "09:30:05", { moments }), ["9:30:05"]);
});

Deno.test("numbers and truths match any item, and never an empty cell", async () => {
  assert.deepEqual(await found("number", ["", "0.0", ["1", "0"], "10"], 0), ["0.0", ["1", "0"]]);
  assert.deepEqual(await found("truth", ["YES", "no", ""], true, { truths: ["YES"] }), ["YES"]);
});

Deno.test("rows with a cell that equals the text come first, on the first page too", async () => {
  const cells = [...Array(12).fill("PERF401"), ["F4012", "f401"], "`F401`", " F401 "];
  const trees = { "`F401`": [{ tag: "code", children: ["F401"] }] };
  for (const match of ["anywhere", "contains"]) {
    const rows = await found(match, cells, "F401", { trees });
    assert.deepEqual(rows, [...cells.slice(12), ...cells.slice(0, 6)]);
  }
});

Deno.test("a search's exact match comes before a text field's", async () => {
  const filters = [{ field: "q", match: "anywhere" }, { field: "b", match: "contains", column: 1 }];
  const settings = { columns: [{ name: "a" }], filters, limit: 9, root: "" };
  const data = {
    columns: [{ cells: ["E1 x", "E12", "E1"] }, { cells: ["web 2", "web", "web 3"] }],
  };
  const context = { data, fields: [{ name: "q" }, { name: "b" }], baseUrl, say };
  const { result } = await runLookup(settings, { q: "e1", b: "web" }, context);
  assert.deepEqual(result.map((row) => row.a), ["E1", "E12", "E1 x"]);
});

Deno.test("text matches what people read, whatever space stands between the words", async () => {
  const cell = "[a.yml](b.md) is *gone*";
  const link = { tag: "a", children: ["a.yml"], href: "b.md" };
  const trees = { [cell]: [link, " is ", { tag: "em", children: ["gone"] }] };
  assert.deepEqual(await found("contains", [cell, "toString"], "yml is gone", { trees }), [cell]);
  assert.deepEqual(await found("anywhere", [cell], "b.md", { trees }), []);
  const spaced = ["New\u00a0York", "New\nYork", "New  York"];
  assert.deepEqual(await found("contains", spaced, "new york"), spaced);
});

Deno.test("links are absolute, and a row without one has no key for it", async () => {
  const cells = ["a", "b", ["c", "d"], "e", "f"];
  const links = ["./setup/#x", "#b", ["", "mailto:d@example.org"], "", "https://["];
  assert.deepEqual((await run("contains", { cells, links }, {})).result, [
    { a: "a", a_url: "https://example.org/docs/setup/#x" },
    { a: "b", a_url: `${baseUrl}#b` },
    { a: ["c", "d"], a_url: ["", "mailto:d@example.org"] },
    { a: "e" },
    { a: "f" },
  ]);
});

Deno.test("following next_offset gives each match once", async () => {
  for (const size of [0, 8, 9, 10, 18, 19]) {
    const cells = Array.from({ length: size }, (_, row) => `r${row}`);
    const seen = [];
    for (let offset = 0; offset !== undefined;) {
      const answer = await run("contains", { cells }, { offset });
      assert.equal(answer.total, size);
      assert.ok(answer.result[0] || !size);
      seen.push(...answer.result.map((row) => row.a));
      offset = answer.next_offset;
    }
    assert.deepEqual(seen, cells);
  }
});

const WHOLE = JSON.stringify({ columns: [{ cells: ["x"] }] });
const FAULTS = {
  busy: () => new Response(WHOLE, { status: 503 }),
  gone: () => new Response("", { status: 404 }),
  cut: () => new Response(WHOLE.slice(0, -2)),
  "other-json": () => new Response('{"error": "sign in"}'),
  stalled: () => new Promise(() => {}),
};

for (const [name, fault] of Object.entries(FAULTS)) {
  Deno.test(`data that is ${name} gives a failure, and the next call recovers`, async () => {
    const call = async (respond, seconds) => {
      const controller = new AbortController();
      globalThis.fetch = () => Promise.resolve(respond());
      const context = { data: name, fields: [], baseUrl, say, signal: controller.signal };
      const work = async () => ({ answer: await runLookup(settingsFor("contains"), {}, context) });
      return (await attempt(work, controller, say, seconds)).answer;
    };
    const { error } = await call(fault, name === "stalled" ? 0.01 : undefined);
    assert.equal(error, name === "stalled" ? "timeout advice" : "not_loaded");
    assert.deepEqual((await call(() => new Response(WHOLE))).result, [{ a: "x" }]);
  });
}

Deno.test("an empty answer names the filter that left nothing, and its near values", async () => {
  const note = async (match, column, a) => {
    const say = (key, values) => `${key} ${Object.values(values).join("=")}`;
    const context = { data: { columns: [column] }, fields: [{ name: "a" }], baseUrl, say };
    return (await runLookup(settingsFor(match), { a }, context)).note;
  };
  const cells = ["Oslo", "Zürich", "A long sentence about the road that leads to Zurigo"];
  assert.equal(await note("contains", { cells }, "Oslo"), undefined);
  assert.equal(await note("contains", { cells }, "qq"), "no_match a=qq");
  assert.equal(
    await note("anywhere", { cells }, "zurih"),
    "no_match a=zurih near_values Zürich, Zurigo",
  );
  assert.equal(await note("choice", { cells: ["x", ""] }, "y"), "no_match a=y near_values x");
  const six = { cells: [..."abcdefa"].map((letter) => letter.repeat(3)) };
  const all = "available aaa, bbb, ccc, ddd, eee, fff";
  assert.equal(await note("contains", six, "q"), `no_match a=q ${all}`);
  assert.equal(await note("choice", six, "q"), `no_match a=q ${all}`);
  assert.equal(await note("contains", six, "bbbq"), `no_match a=bbbq near_values bbb ${all}`);
  assert.equal(await note("contains", { cells: [..."abcdefghijklm"] }, "q"), "no_match a=q");
  const prices = { cells: ["1", "n/a", "9,5", ""], numbers: { "9,5": "9.5" } };
  assert.equal(await note("number", prices, 9), "no_match a=9 near_values 9.5, 1");
  const times = {
    cells: ["9:30", "7 pm"],
    moments: { "9:30": "09:30:00.000", "7 pm": "19:00:00.000" },
  };
  assert.equal(await note("moment", times, "18:00"), "no_match a=18:00 near_values 19:00, 09:30");
});
