// What a form's fields hold is three layers: the defaults, the person's draft over them, and the
// values of a call on top. No value ever sinks from a call into the draft, so none can leak.

/** @import { Entries, Entry, Host, Note } from "../types.d.ts" */

import { noteOnMoves } from "./conditions.js";
import { defaultsOf, isSame, trimmed } from "./values.js";

export class Layers {
  /** @type {Entries} What the person has typed outside any call. */
  draft = new Map();
  /** @type {Entries} The agent's values that are on view, with the person's edits to them. */
  call = new Map();
  /** @type {Map<string, Entry | undefined>} What the draft held before it was changed in a call. */
  #beforeCall = new Map();
  #host;
  #note;

  /**
   * @param {Pick<Host, "specs" | "rules" | "say" | "config">} host
   * @param {(note: Note) => void} note Gets the news of choices that had to move.
   */
  constructor(host, note) {
    this.#host = host;
    this.#note = note;
    this.#moveChoices();
  }

  /** What the fields hold. */
  get entries() {
    return this.overDefaults(this.draft, this.call);
  }

  /** What a back end would get. */
  get sent() {
    return this.#host.rules.sent(this.entries);
  }

  /** Whether leaving the page would lose something that the person has entered. */
  get hasUnsentDraft() {
    return this.#host.specs.some(({ name, initial }) =>
      !this.#isPreference(name) && !isSame(this.draft.get(name) ?? initial, initial)
    );
  }

  /**
   * A detected or remembered value is there again on the next visit, and an open tab is no work.
   * @param {string} name
   */
  #isPreference(name) {
    const { detect = {}, remember = [], choices = [] } = this.#host.config.features ?? {};
    return Object.hasOwn(detect, name) || [...remember, ...choices].includes(name);
  }

  /** @param {Entries[]} layers */
  overDefaults(...layers) {
    return new Map([defaultsOf(this.#host.specs), ...layers].flatMap((layer) => [...layer]));
  }

  /**
   * @param {Entries} changes By the person.
   * @param {boolean} isInCall
   */
  change(changes, isInCall) {
    const { call, draft } = this;
    for (const [name, entry] of changes) {
      const isFirstInCall = isInCall && !call.has(name) && !this.#beforeCall.has(name);
      if (isFirstInCall) this.#beforeCall.set(name, draft.get(name));
      (call.has(name) ? call : draft).set(name, entry);
    }
    if (isInCall) this.#liftHiddenChanges();
    this.#moveChoices();
  }

  /** @param {Entries} values They take the place of the call on view. None brings the draft back. */
  showCall(values = new Map()) {
    const hadCall = this.call.size;
    this.call = new Map(values);
    this.#beforeCall.clear();
    if (hadCall || values.size) this.#moveChoices();
  }

  /**
   * Clears the draft of what was sent. A preference stays. So does a field whose value keeps another
   * field on view, if that one holds text that was not sent.
   * @param {Entries} sent
   * @param {boolean} wasCall If so, a draft with anything unsent is another entry, and stays whole.
   */
  clearSent(sent, wasCall) {
    const { draft } = this;
    const typed = new Map(this.#host.specs.map((it) => [it.name, trimmed(it, draft.get(it.name))]));
    const unsentOnView = () => {
      const active = this.#host.rules.sent(this.overDefaults(draft));
      return [...typed].filter(([name, entry]) =>
        draft.has(name) && entry[0] && !isSame(entry, sent.get(name)) &&
        isSame(entry, active.get(name))
      ).map(([name]) => name);
    };
    const before = unsentOnView();
    if (wasCall && before.some((name) => !this.#isPreference(name))) return;
    for (const [name, entry] of [...draft]) {
      if (!isSame(typed.get(name), sent.get(name)) || this.#isPreference(name)) continue;
      draft.delete(name);
      const after = before[0] ? unsentOnView() : [];
      if (before.some((unsent) => !after.includes(unsent))) draft.set(name, entry);
    }
  }

  /**
   * What the person types during a call would linger unseen in the draft if a condition hides its
   * field, now or once the call is over. Such a change belongs to the call.
   */
  #liftHiddenChanges() {
    const { call, draft } = this;
    if (!call.size || !this.#beforeCall.size) return;
    const hidden = [this.entries, this.overDefaults(draft)]
      .flatMap((entries) => this.#host.rules.standings(entries))
      .filter(({ isActive }) => !isActive);
    for (const { field: { name } } of hidden) {
      const before = this.#beforeCall.get(name);
      if (!this.#beforeCall.delete(name)) continue;
      call.set(name, draft.get(name) ?? []);
      if (before) draft.set(name, before);
      else draft.delete(name);
    }
  }

  /** A choice that has become unavailable stays moved: in a call, for as long as that lasts. */
  #moveChoices() {
    const standings = this.#host.rules.standings(this.entries);
    const layer = this.call.size ? this.call : this.draft;
    for (const { field, held, entry } of standings) {
      if (!isSame(entry, held)) layer.set(field.name, entry);
    }
    this.#note(noteOnMoves(standings, this.#host.say));
  }
}
