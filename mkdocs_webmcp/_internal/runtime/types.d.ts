/** The shapes that the runtime's modules share. */

import type { Condition, Standing } from "./core/conditions.js";
import type { Display } from "./core/display.js";

/** By field name, typed as in the tool's schema. An empty field is left out. */
export type Values = Record<string, unknown>;
export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** What one field holds, whatever its type: its text, chosen options or files. Empty if unfilled. */
export type Entry = (string | File)[];
export type Entries = Map<string, Entry>;
/** A message for each faulty field, by name. */
export type Problems = [name: string, message: string][];

/** An interface text in the site's language, with its placeholders filled in. */
export type Say = (key: string, values?: Values) => string;

/** A field, as the core knows it. Types and limits are spelled as in front matter. */
export interface FieldSpec {
  name: string;
  type: string;
  label: string;
  initial: Entry;
  help?: string;
  required?: boolean;
  multiple?: boolean;
  /** A parameter that people do not see. */
  forAgents?: boolean;
  /** The values, and what people see for each. */
  options?: string[];
  captions?: string[];
  min?: string;
  max?: string;
  step?: string;
  minlength?: string;
  maxlength?: string;
  pattern?: string;
}

/** How a form's fields depend on one another, and what is wrong with their values. */
export interface Rules {
  /** How each field stands, in the form's order. */
  standings(entries: Entries): Standing[];
  /** What the field would hold for this value from outside, unless it does not fit. */
  validEntry(field: FieldSpec, argument: unknown): Entry | undefined;
  /** What a back end gets for these entries. */
  sent(entries: Entries): Entries;
  /** `given` is what an agent passed, if the entries are an agent's. */
  problems(entries: Entries, given?: Entries): Problems;
}

export interface Failure {
  status: "error";
  error: string;
  fields?: Record<string, string>;
}

export interface Success<Result = unknown> {
  status: "success";
  result: Result;
  note?: string;
}

/** One entry of the manifest. */
export interface Tool {
  name: string;
  title?: string;
  description: string;
  inputSchema: { properties: Record<string, Schema>; required: string[] };
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; untrustedContentHint?: boolean };
  _meta: Record<string, { pages?: string[]; kind: string; autosubmit: boolean }>;
}

export interface Schema {
  type: string;
  description?: string;
  minimum?: number;
  maximum?: number;
}

/** A condition, with its wording. That of an option has none if it would be too long to help. */
export interface Requirement {
  when: Condition;
  forAgent?: string;
  forPerson?: string;
}

export interface FieldConditions {
  name: string;
  own?: Requirement;
  options: [value: string, requirement: Requirement][];
}

/** What a form does before any submit. `render/runtime_config.py` is the other side. */
export interface Features {
  conditions?: FieldConditions[];
  live?: boolean;
  /** The fields that a link may fill. */
  share?: string[];
  /** Those that a shell reads, and that a link fills only with plain words. */
  inCommands?: string[];
  /** For each field with `detect`, the options of each system or processor, the best first. */
  detect?: Record<string, Record<string, string[]>>;
  remember?: string[];
  /** Only a section has this: the fields whose options are the labels of its tabs. */
  choices?: string[];
  /** For a field that tabs may follow, the groups of labels that name one system, the best first. */
  namesakes?: Record<string, string[][]>;
}

/** What `render/runtime_config.py` writes into `<webmcp-form data-config>`. */
export interface Config {
  name: string;
  kind: string;
  autosubmit: boolean;
  readOnly: boolean;
  /** Whether a person's submit is left to the browser. */
  navigates: boolean;
  /** The back end's own. URLs in them are relative to the page. */
  settings: unknown;
  /** Names the interface texts, which are sent once for all forms in that language. */
  language: string;
  /** The texts that are this form's own. */
  strings: Record<string, string>;
  /** The author's text for a success. */
  success?: string;
  features?: Features;
  /** The optional members of `Parts` that it waits for. */
  parts?: string[];
  /** The back end's large data: its URL or, on an encrypted page, the data itself. */
  data?: unknown;
  /** For registering the form by script, which must not wait for the manifest. */
  tool: Tool;
}

/** All that a back end may use besides its settings and the values. */
export interface Context {
  /** The URL of the form's page. */
  baseUrl: string;
  signal: AbortSignal;
  say: Say;
  fields: FieldSpec[];
  data?: unknown;
}

/** It throws a `Refusal` where it has no success to give. */
export type Backend<Settings, Answer = Success, Given = Context> = (
  settings: Settings,
  values: Values,
  context: Given,
) => Promise<Answer>;

export type InstantBackend<Settings, Answer> = (
  ...input: Parameters<Backend<Settings>>
) => Answer;

/** How a run of a back end ended. */
export interface Outcome {
  answer: unknown;
  /** The answer without the person's passwords, if it may hold any. */
  forAgent?: unknown;
  /** For the person. */
  message?: string;
  /** The answer is the author's own, and nothing may be added to it. */
  verbatim?: boolean;
  /** The result of a write, which stays on view until the next write succeeds. */
  isReceipt?: boolean;
}

// The rest passes between the state machine in `core/call.js` and the form that it governs.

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
