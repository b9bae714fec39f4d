import assert from "node:assert/strict";
import { standings, wayOut } from "../../mkdocs_webmcp/_internal/runtime/core/conditions.js";

const NAMES = ["a", "b", "c", "d"];
const OPTIONS = ["1", "2", "3"];
const fields = NAMES.map((name) => ({ name, type: "radio", options: OPTIONS, initial: ["1"] }));
const STATES = NAMES.reduce((all) => all.flatMap((it) => OPTIONS.map((o) => [...it, o])), [[]]);
const entriesOf = (state) => new Map(state.map((value, at) => [NAMES[at], [value]]));

Deno.test("the way out is as short as the shortest that trying every state finds", () => {
  let seed = 1;
  const pick = (list) => list[(seed = seed * 48271 % 2147483647) % list.length];
  const lengths = new Set();
  for (let round = 0; round < 300; round++) {
    const conditions = NAMES.slice(1).map((name, index) => {
      const test = () => ({ field: pick(NAMES.slice(0, index + 1)), any: [pick(OPTIONS)] });
      const when = () => ({ when: pick([[[test()]], [[test(), test()], [test(), test()]]]) });
      return { name, options: [["2", when()], ["3", when()]] };
    });
    const isValid = (entries) =>
      standings(fields, conditions, entries).every(({ held, entry }) => held[0] === entry[0]);
    const valid = STATES.filter((state) => isValid(entriesOf(state)));
    const now = pick(valid);
    const before = standings(fields, conditions, entriesOf(now));
    if (!before[3].unavailable.has("3")) continue;

    const distances = valid.filter((state) => state[3] === "3")
      .map((state) => state.filter((value, at) => value !== now[at]).length);
    const changes = wayOut(before, "3");
    assert.equal(!!changes, distances.length > 0);
    if (!changes) continue;
    // A field that the option does not depend on may have to move as well, and does so by itself.
    const after = standings(fields, conditions, new Map([...entriesOf(now), ...changes]));
    assert.deepEqual(after[3].entry, ["3"]);
    assert(changes.size <= Math.min(...distances));
    lengths.add(changes.size);
  }
  assert.deepEqual([...lengths].sort(), [2, 3, 4]);
});
