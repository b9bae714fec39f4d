/** What passes between a form's controller and the scripts that load beside it. */

import type { Context, FieldSpec, Outcome, Values } from "../types.d.ts";
import type { Controller } from "./controller.js";
import type { NativeWay } from "./native.js";
import type { Offer } from "./offer.js";
import type { Live } from "./picker/index.js";

export interface Parts {
  /** One that gives receipts also draws them again after a reload. */
  backend: PageBackend & { showReply?(reply: unknown, fields: FieldSpec[]): Shown };
  texts: Record<string, string>;
  /** Only for a form in which Chromium keeps each value exact. Any other is registered by script. */
  native?: typeof NativeWay;
  /** Only for a form that the person confirms. */
  offer?: typeof Offer;
  picker?: Picker;
  /** The reader's, for `detect: arch`. Its name is empty if the browser does not tell. */
  processor?: { name: string };
  /** Ties the form to the page's own tabs and code. */
  content?(controller: Controller, presence: AbortSignal, origins: Origins): void;
  /** Hides the rows of the page's own tables that the form has filtered out. */
  rows?(controller: Controller, presence: AbortSignal): void;
}

/** Where each field's first value came from, if not from its default. A link's is `given`. */
export type Origins = Map<string, "detected" | "remembered" | "given">;

/** Adds conditions' reasons, `live`, `share`, `detect` and `remember` to a form. */
export type Picker = (controller: Controller, parts: Parts) => {
  live?: Live;
  connect(presence: AbortSignal): void;
};

/** Runs a back end. `show` draws its answer. */
export type InstantPageBackend<Settings> = (
  settings: Settings,
  values: Values,
  context: PageContext,
) => { answer: unknown; show(): Shown };

export type PageBackend<Settings = unknown> = (
  ...input: Parameters<InstantPageBackend<Settings>>
) => Promise<ReturnType<InstantPageBackend<Settings>>>;

/** One run of a back end in a page. */
export interface PageContext extends Context {
  form: HTMLFormElement;
  formData: FormData;
  agentInvoked: boolean;
  edited: Values;
}

/** An outcome, as the person gets it. */
export interface Drawn extends Outcome {
  nodes?: Node[];
  /** Read out in place of the nodes, where there is no message. */
  summary?: string;
  /** The answer that a receipt's nodes show, from which they can be drawn again. */
  reply?: unknown;
}

/** A successful answer, drawn. Without `summary`, it needs a "Done." above it. */
export type Shown = Pick<Drawn, "nodes" | "summary"> & {
  /** It says itself that nothing has been sent, so nothing may call it done. */
  isUnsent?: boolean;
  /** The text of all its nodes. */
  inWords?: string;
};
