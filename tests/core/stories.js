// Seeded stories of a person and an agent at one form, with what must be true after each step.
//
// The expectations follow docs/calls.md, and use none of the runtime. Each typed or given value is
// a token of its own, so that one which is lost or leaks cannot pass for another.
// `deno run stories.js COUNT [--no-withdrawals]` prints stories as JSON, to be played in a browser.

export const NAMES = ["text", "other", "third"];
export const INVALID = "far too long to be valid";
const STEPS = 24;

/** Numbers from 0 to 1, by a linear congruential generator. */
function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return () => (state = Math.imul(state, 1664525) + 1013904223 >>> 0) / 2 ** 32;
}

const inEveryField = (valueOf) => Object.fromEntries(NAMES.map((name) => [name, valueOf(name)]));

/** Each action gives the `answers` that it causes, by call, and what is `sent`. */
class Oracle {
  draft = {};
  /** The call whose values are on view. */
  open;
  /** What is on its way. */
  sends = [];

  constructor(autosubmit) {
    this.autosubmit = autosubmit;
  }

  get shown() {
    return inEveryField((name) => this.open?.values[name] ?? this.draft[name] ?? "");
  }

  type({ name, text }) {
    const { open } = this;
    const isEdit = open && name in open.values;
    (isEdit ? open.values : this.draft)[name] = text;
    if (isEdit || open?.waiter) open.isTouched = true;
  }

  call({ id, given }) {
    const { open } = this;
    if (!this.autosubmit && (open?.isTouched || this.sends[0])) {
      return { answers: { [id]: "error" } };
    }
    const answers = this.#close(open?.waiter);
    if (Object.values(given).includes(INVALID)) return { answers: { ...answers, [id]: "error" } };
    if (this.autosubmit) {
      const sent = inEveryField((name) => given[name] ?? "");
      this.sends.push({ id, waiter: id, sent, edited: {} });
      return { sent };
    }
    this.open = { waiter: id, given, values: { ...given } };
    return { answers };
  }

  submit({ id }) {
    if (this.sends[0]) return;
    const sent = this.shown;
    const { waiter, given } = this.open ?? {};
    const edits = Object.entries(sent).filter(([name, text]) => text !== (given?.[name] ?? ""));
    this.sends.push({ id, waiter, sent, edited: Object.fromEntries(edits), isConfirmed: true });
    this.open &&= { values: this.open.values };
    return { sent };
  }

  cancel() {
    return { answers: this.#close(!this.sends[0]) };
  }

  withdraw({ call }) {
    const send = this.sends.find(({ waiter }) => waiter === call);
    if (!send) return { answers: this.#close(this.open?.waiter === call) };
    this.#arrive(send, false);
    return { answers: { [call]: "error" } };
  }

  end({ send: id, fails }) {
    const send = this.sends.find((send) => send.id === id);
    if (!send) return;
    const { waiter, sent, edited, isConfirmed } = send;
    this.#arrive(send, fails);
    for (const name of isConfirmed && !fails ? NAMES : []) {
      if (this.draft[name] === sent[name]) delete this.draft[name];
    }
    return waiter && { answers: { [waiter]: fails ? "error" : { sent, edited } } };
  }

  #arrive(send, keepsValues) {
    this.sends = this.sends.filter((other) => other !== send);
    const values = Object.entries(this.open?.values ?? {});
    const typedSince = values.filter(([name, text]) => text !== send.sent[name]);
    const left = keepsValues ? values : typedSince;
    this.open = left[0] && { values: Object.fromEntries(left), isTouched: !!typedSince[0] };
  }

  #close(condition) {
    if (!condition) return {};
    const waiter = this.open?.waiter;
    this.open = undefined;
    return waiter ? { [waiter]: "error" } : {};
  }
}

export function story(seed, mayWithdraw = true) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const autosubmit = seed % 3 === 2;
  const oracle = new Oracle(autosubmit);
  const calls = [];
  const sends = [];
  const steps = [];

  function choose(id) {
    const type = {
      action: "type",
      name: pick(NAMES),
      text: pick([`p${id}`, `p${id}`, `p${id}`, ""]),
    };
    const given = {};
    for (const name of NAMES.filter(() => random() < 0.55)) {
      // An agent may pass the very value that stands in the field.
      given[name] = random() < 0.04 ? INVALID : random() < 0.2 ? oracle.shown[name] : name + id;
    }
    const call = { action: "call", given };
    // An end or a withdrawal may also come too late.
    const end = sends[0] && { action: "end", send: pick(sends.slice(-2)), fails: random() < 0.4 };
    const withdraw = mayWithdraw && calls[0] && { action: "withdraw", call: pick(calls.slice(-2)) };
    const submit = { action: "submit" };
    const ends = Array(oracle.sends[0] ? 5 : 1).fill(end);
    const step = pick([
      type,
      type,
      call,
      call,
      call,
      submit,
      submit,
      { action: "cancel" },
      withdraw,
      ...ends,
    ]);
    const changesNothing = step === type && oracle.shown[type.name] === type.text;
    return step && !changesNothing ? { id, ...step } : choose(id);
  }

  function take(step) {
    const { answers = {}, sent } = oracle[step.action](step) ?? {};
    if (step.action === "call") calls.push(step.id);
    if (sent) sends.push(step.id);
    steps.push({ ...step, expected: { shown: oracle.shown, answers, sent: sent ? [sent] : [] } });
  }

  for (let id = 1; id <= STEPS; id++) take(choose(id));
  // With every call ended, a draft that was lost underneath one comes to light.
  for (const { id } of oracle.sends) take({ action: "end", send: id, fails: true });
  take({ action: "cancel" });
  return { seed, autosubmit, steps };
}

if (import.meta.main) {
  const mayWithdraw = !Deno.args.includes("--no-withdrawals");
  const stories = Array.from(
    { length: Number(Deno.args[0]) },
    (_, seed) => story(seed, mayWithdraw),
  );
  console.log(JSON.stringify(stories));
}
