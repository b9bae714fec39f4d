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

/** `conditional` shows the field `third` only while `other` has a value. */
export const KINDS = ["manual", "conditional", "autosubmit", "live"];

/** Each action gives the `answers` that it causes, by call, and what is `sent`. */
class Oracle {
  draft = {};
  /** The call whose values are on view. */
  open;
  /** The call that waits out of sight. */
  offer;
  /** What is on its way. */
  sends = [];
  /** The send whose result a live form shows, and the one that it waits for. */
  result;
  #latest;

  constructor(kind) {
    this.kind = kind;
    this.autosubmit = kind === "autosubmit" || kind === "live";
  }

  get shown() {
    return inEveryField((name) => this.open?.values[name] ?? this.draft[name] ?? "");
  }

  get #isSending() {
    return this.sends.some(({ isConfirmed }) => isConfirmed);
  }

  hides(name, values = this.shown) {
    return this.kind === "conditional" && name === "third" && !values.other;
  }

  type({ id, name, text }) {
    const { open, draft } = this;
    const isEdit = open && name in open.values;
    if (open?.waiter && !isEdit && name === "third") open.thirdBefore ??= draft.third ?? "";
    (isEdit ? open.values : draft)[name] = text;
    if (isEdit || open?.waiter) open.isTouched = true;
    const isHidden = this.hides("third") || this.hides("third", draft);
    if (isHidden && open?.thirdBefore !== undefined && Object.keys(open.values)[0]) {
      [open.values.third, draft.third] = [draft.third, open.thirdBefore];
      delete open.thirdBefore;
    }
    if (this.kind === "live") return this.#send({ id, sent: this.shown });
  }

  call({ id, given, inForm }) {
    if (!this.autosubmit && (this.open && (this.open.isTouched || inForm) || this.#isSending)) {
      return { answers: { [id]: "error" } };
    }
    const answers = this.#close(this.open?.waiter ?? this.offer);
    if (Object.values(given).includes(INVALID) || given.third && this.hides("third", given)) {
      return { answers: { ...answers, [id]: "error" } };
    }
    if (this.autosubmit) {
      const sent = inEveryField((name) => given[name] ?? "");
      return this.#send({ id, waiter: id, sent, edited: {} });
    }
    this.open = undefined;
    this.offer = { waiter: id, given, values: { ...given } };
    if (!inForm) this.review();
    return { answers };
  }

  review() {
    if (this.offer) [this.open, this.offer] = [this.offer, undefined];
  }

  submit({ id }) {
    if (this.#isSending || this.kind === "live") return;
    const answers = this.#close(this.offer);
    const sent = inEveryField((name) => this.hides(name) ? "" : this.shown[name]);
    const { waiter, given } = this.open ?? {};
    const edits = Object.entries(sent).filter(([name, text]) => text !== (given?.[name] ?? ""));
    const edited = Object.fromEntries(edits);
    this.open &&= { values: this.open.values };
    const isCalls = !!this.open;
    return { answers, ...this.#send({ id, waiter, sent, edited, isConfirmed: true, isCalls }) };
  }

  cancel() {
    return { answers: this.#close(!this.#isSending) };
  }

  withdraw({ call }) {
    const send = this.sends.find(({ waiter }) => waiter === call);
    if (!send) return { answers: this.#close((this.open ?? this.offer)?.waiter === call) };
    this.#arrive(send, false);
    this.result = undefined;
    return { answers: { [call]: "error" } };
  }

  end({ send: id, fails }) {
    const send = this.sends.find((send) => send.id === id);
    if (!send) return;
    const { draft } = this;
    const { waiter, sent, edited, isConfirmed, isCalls } = send;
    this.#arrive(send, fails);
    if (this.kind === "live" && send === this.#latest && !fails) this.result = id;
    const showsUnsent = this.kind === "conditional" && draft.third && draft.third !== sent.third;
    const hasUnsent = NAMES.some((name) =>
      draft[name] && draft[name] !== sent[name] && !this.hides(name, draft)
    );
    for (const name of isConfirmed && !fails && !(isCalls && hasUnsent) ? NAMES : []) {
      if (draft[name] === sent[name] && !(name === "other" && showsUnsent)) delete draft[name];
    }
    return waiter && { answers: { [waiter]: fails ? "error" : { sent, edited } } };
  }

  #send(send) {
    this.sends.push(this.#latest = { ...send, held: this.shown });
    this.result = undefined;
    return { sent: send.sent };
  }

  #arrive(send, keepsValues) {
    this.sends = this.sends.filter((other) => other !== send);
    const values = Object.entries(this.open?.values ?? {});
    const typedSince = values.filter(([name, text]) => text !== send.held[name]);
    const left = keepsValues ? values : typedSince;
    this.open = left[0] && { values: Object.fromEntries(left), isTouched: !!typedSince[0] };
  }

  #close(condition) {
    if (!condition) return {};
    const waiter = (this.open ?? this.offer)?.waiter;
    this.open = this.offer = undefined;
    return waiter ? { [waiter]: "error" } : {};
  }
}

export function story(seed, mayWithdraw = true) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const kind = KINDS[seed % KINDS.length];
  const oracle = new Oracle(kind);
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
    const call = { action: "call", given, inForm: random() < 0.5 };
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
      ...Array(oracle.offer ? 4 : 1).fill({ action: "review" }),
      withdraw,
      ...ends,
    ]);
    const changesNothing = step === type &&
      (oracle.shown[type.name] === type.text || oracle.hides(type.name));
    return step && !changesNothing ? { id, ...step } : choose(id);
  }

  function take(step) {
    const { answers = {}, sent } = oracle[step.action](step) ?? {};
    if (step.action === "call") calls.push(step.id);
    if (sent) sends.push(step.id);
    const { shown, result } = oracle;
    steps.push({ ...step, expected: { shown, answers, sent: sent ? [sent] : [], result } });
  }

  for (let id = 1; id <= STEPS; id++) take(choose(id));
  // With every call ended, a draft that was lost underneath one comes to light.
  for (const { id } of oracle.sends) take({ action: "end", send: id, fails: true });
  take({ action: "cancel" });
  return { seed, kind, steps };
}

if (import.meta.main) {
  const mayWithdraw = !Deno.args.includes("--no-withdrawals");
  const stories = Array.from(
    { length: Number(Deno.args[0]) },
    (_, seed) => story(seed, mayWithdraw),
  );
  console.log(JSON.stringify(stories));
}
