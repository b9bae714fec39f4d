/** What passes between a form's element and the modules that it loads late. */

import type { Context, Outcome, Values } from "../types.d.ts";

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
  /** The result of a write, which stays until the next write succeeds. */
  isReceipt?: boolean;
}

/** How a back end's successful answer is drawn. Without `summary`, it needs a "Done." above it. */
export type Show<Settings, Answer> = (
  answer: Answer,
  settings: Settings,
  context: PageContext,
) => Display;

export type Display = Pick<Drawn, "nodes" | "summary"> & {
  /** It says itself that nothing has been sent, so nothing may call it done. */
  isUnsent?: boolean;
};
