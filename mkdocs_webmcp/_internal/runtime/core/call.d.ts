/** What passes between the state machine in `call.js` and the form that it governs. */

import type {
  Config,
  Entries,
  FieldSpec,
  Outcome,
  Problems,
  Rules,
  Say,
  Values,
} from "../types.d.ts";
import type { Display } from "./display.js";

export type State =
  /** The form shows the person's draft. */
  | "idle"
  /** The same, and a call waits out of sight, since it came while the person was in the form. */
  | "offered"
  /** An agent's values are on view, and wait for the person to confirm or cancel. */
  | "waiting"
  /** The same, and the person is in the form or has changed it, so no other call may overwrite it. */
  | "edited"
  /** The values of a call with autosubmit stand in the form, for the length of one submit event. */
  | "serving"
  /** A back end that only reads is at work for the person alone, who may ask it something else. */
  | "reading"
  /** A back end is at work on what the person has sent or confirmed. */
  | "sending"
  /** A call's values could not be sent, and stay to be sent again. */
  | "kept"
  /** The same, and the person is in the form or has changed them since. */
  | "mending";

/** The value of the element's `data-state`. */
export type Look = "" | "waiting" | "working" | "success" | "error" | "cancelled";

/** Tells the person of something that they did not do, such as a choice that had to move. */
export interface Note {
  text: string;
  /** The name of the field that it is about. */
  field?: string;
  /** A button beside the text. */
  action?: { label: string; run(): void };
}

/** Gives an agent its answer. It also stands for that one call. */
export type Caller = (answer: unknown) => void;

/** A call that the form has taken, and that has not been submitted. */
export interface Request {
  caller: Caller;
  /** What the agent passed. */
  given: Entries;
  stage: "offered" | "waiting" | "serving";
}

/** One run of the back end. */
export interface Job {
  /** What started it: the person's submit, a call with autosubmit, or a change in a live form. */
  by: "person" | "agent" | "live";
  /** Where its outcome goes. */
  display: Display;
  caller?: Caller;
  /** What the fields held at the start, and what of it goes to the back end. */
  entries: Entries;
  sent: Entries;
  /** What is sent, as the agent and the events may know it: without the person's passwords. */
  told: Entries;
  edited: Values;
  /** Also true when a person sends again what a failed call left. */
  hasAgentsValues: boolean;
  ownAnswer?: Promise<unknown>;
  controller: AbortController;
}

export interface Host {
  config: Pick<Config, "autosubmit" | "features" | "kind" | "readOnly">;
  specs: FieldSpec[];
  rules: Rules;
  say: Say;
  isPersonInForm: boolean;
  isPersonInResult: boolean;
  /** What only the controls know: a script's own check, or a person's half-written value. */
  controlProblems(areAgents: boolean): Problems;
  /** Brings the page in line with the call. */
  draw(): void;
  /** Never rejects. */
  send(job: Job): Promise<Outcome>;
  /** The draft is back unasked, so a submit that the person has begun was meant for other values. */
  guardDraft(): void;
  scrollToOutcome(): void;
  emit(event: string, detail?: object): void;
}
