import assert from "node:assert/strict";
import { ALLOWED, Call } from "../../mkdocs_webmcp/_internal/runtime/core/call.js";
import { rulesFor } from "../../mkdocs_webmcp/_internal/runtime/core/rules.js";
import { NAMES, story } from "./stories.js";

const STORIES = 10_000;
const say = (key) => key;
const specs = NAMES.map((name) => ({ name, type: "text", maxlength: 12, initial: [] }));
const WHEN_OTHER = { when: [[{ field: "other", any: [""], not: true }]] };
const CONDITIONS = [{ name: "third", own: WHEN_OTHER, options: [] }];
const entryOf = (text) => text ? [text] : [];
const textsOf = (entries) =>
  Object.fromEntries(NAMES.map((name) => [name, entries.get(name)[0] ?? ""]));

/** Does for a `Call` what a page does, and notes what a person, an agent and a server would see. */
class Stage {
  seen = {
    shown: Object.fromEntries(NAMES.map((name) => [name, ""])),
    answers: {},
    sent: [],
    result: undefined,
  };
  #callers = {};
  #endings = {};
  #stepId;

  constructor(kind) {
    const live = this.live = kind === "live";
    const autosubmit = this.autosubmit = live || kind === "autosubmit";
    this.machine = new Call(
      this.host = {
        config: { autosubmit, readOnly: live, features: { live } },
        specs,
        rules: rulesFor(specs, kind === "conditional" ? CONDITIONS : [], say),
        say,
        controlProblems: () => [],
        draw: () => {
          const { layers, display } = this.machine;
          this.seen.shown = textsOf(layers.entries);
          this.seen.result = live && !display.isStale ? display.result?.id : undefined;
        },
        send: (job) => {
          const sent = textsOf(job.sent);
          this.seen.sent.push(sent);
          return new Promise((resolve) => {
            const id = this.#stepId;
            this.#endings[id] = (fails) =>
              resolve({ id, answer: fails ? { status: "error" } : { sent } });
          });
        },
        guardDraft() {},
        scrollToOutcome() {},
        emit() {},
      },
    );
  }

  async play(step) {
    this.#stepId = step.id;
    this.seen = { ...this.seen, answers: {}, sent: [] };
    await this[step.action](step);
    return this.seen;
  }

  type({ name, text }) {
    this.machine.change(new Map([[name, entryOf(text)]]));
  }

  call({ id, given, inForm }) {
    this.#callers[id] = ({ status, sent, edited = {} }) => {
      assert(!this.seen.answers[id], "A call is answered once.");
      this.seen.answers[id] = status ?? { sent, edited };
    };
    const entries = new Map(Object.entries(given).map(([name, text]) => [name, entryOf(text)]));
    this.host.isPersonInForm = inForm;
    const isTaken = this.machine.fill(entries, this.#callers[id]);
    if (isTaken && this.autosubmit) this.machine.submit();
  }

  review() {
    this.machine.review();
  }

  submit() {
    if (this.machine.state === "offered") this.machine.passOver();
    if (this.machine.allows("submit") && !this.live) this.machine.submit();
  }

  cancel() {
    this.machine.cancel();
  }

  withdraw({ call }) {
    this.machine.withdraw(this.#callers[call]);
  }

  end({ send, fails }) {
    this.#endings[send](fails);
  }
}

/** Quicker than `deepEqual`, which is then needed only to say what differs. */
const looksSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

Deno.test("no story loses typed text, sends unconfirmed, or leaks a value", async () => {
  const states = new Set();
  for (let seed = 0; seed < STORIES; seed++) {
    const { kind, steps } = story(seed);
    const stage = new Stage(kind);
    for (const [index, step] of steps.entries()) {
      const seen = await stage.play(step);
      states.add(stage.machine.state);
      if (looksSame(seen, step.expected)) continue;
      const told = [...steps.slice(0, index + 1), seen].map((step) => JSON.stringify(step));
      assert.deepEqual(
        seen,
        step.expected,
        `Seed ${seed}, and last what was seen:\n${told.join("\n")}`,
      );
    }
    assert.equal(stage.machine.state, "idle", `Seed ${seed}`);
  }
  // `serving` ends within its step. No story has a search with a button, which is `reading`.
  assert.deepEqual([...states, "serving", "reading"].sort(), Object.keys(ALLOWED).sort());
});

Deno.test("a call that is withdrawn while it is served leaves the form usable", async () => {
  const stage = new Stage("autosubmit");
  const caller = () => {};
  stage.machine.fill(new Map(), caller);
  stage.machine.withdraw(caller);
  if (stage.machine.request) stage.machine.submit();
  const { sent } = await stage.play({ action: "call", id: 1, given: { text: "x" } });
  assert.deepEqual(sent, [{ text: "x", other: "", third: "" }]);
});

Deno.test("the manual's table is the machine's", async () => {
  const manual = await Deno.readTextFile(new URL("../../docs/calls.md", import.meta.url));
  const [table] = manual.slice(manual.indexOf("| State |")).split("\n\n");
  const [events, , ...rows] = table.split("\n").map((line) =>
    line.replaceAll("`", "").split("|").slice(1, -1).map((cell) => cell.trim())
  );
  const allowedIn = (row) => events.filter((_, at) => row[at] === "yes");
  assert.deepEqual(Object.fromEntries(rows.map((row) => [row[0], allowedIn(row)])), ALLOWED);
});
