/** What passes between the state machine in `call.js` and the form that it governs. */

import type { Entries, FieldSpec, Outcome, Problems, Rules, Say, Values } from "../types.d.ts";

export type State =
  /** The form shows the person's draft. */
  | "idle"
  /** An agent's values wait for the person to confirm or cancel. */
  | "waiting"
  /** The same, and the person has changed something, which no other call may overwrite. */
  | "edited"
  /** The values of a call with autosubmit stand in the form, for the length of one submit event. */
  | "serving"
  /** A back end is at work. */
  | "sending"
  /** A call's values could not be sent, and stay to be sent again. */
  | "kept"
  /** The same, and the person has changed them since. */
  | "mending";

/** Gives an agent its answer. It also stands for that one call. */
export type Caller = (answer: unknown) => void;

/** One run of the back end. */
export interface Job {
  caller?: Caller;
  /** What the fields held at the submit, and what of it goes to the back end. */
  entries: Entries;
  sent: Entries;
  /** What the agent passed. Empty for a person's own submit. */
  given: Entries;
  edited: Values;
  /** Nobody has confirmed it. */
  isUnattended: boolean;
  /** Also true when a person sends again what a failed call left. */
  hasAgentsValues: boolean;
  ownAnswer?: Promise<unknown>;
  controller: AbortController;
}

/** What the person is told, apart from an outcome. `interrupted` is a write withdrawn on its way. */
export type News = "waiting" | "refused" | "declined" | "dropped" | "withdrawn" | "interrupted";

export interface Host {
  config: { autosubmit: boolean; readOnly: boolean };
  specs: FieldSpec[];
  rules: Rules;
  say: Say;
  problems(entries: Entries, given?: Entries): Problems;
  /** Brings the fields and buttons in line with the call. */
  draw(): void;
  /** Never rejects. */
  send(job: Job): Promise<Outcome>;
  show(job: Job, outcome: Outcome): void;
  tell(news: News): void;
  emit(event: string, detail?: object): void;
}
