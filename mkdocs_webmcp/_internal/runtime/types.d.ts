/** The shapes that the runtime's modules share. */

import type { Field } from "./page/field.js";

export type Values = Record<string, unknown>;
export type Strings = Record<string, string>;
export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
export type Respond = (answer: Promise<unknown>) => void;

export interface Failure {
  status: "error";
  error: string;
  fields?: Record<string, string>;
}

export interface Example {
  input: Values;
  expect: string | null;
}

/** One entry of the manifest. */
export interface Tool {
  name: string;
  title?: string;
  description: string;
  inputSchema: { properties: Record<string, Schema>; required: string[] };
  annotations: { readOnlyHint: boolean; destructiveHint: boolean };
  _meta: Record<string, { pages?: string[]; kind: string; autosubmit: boolean }>;
}

export interface Schema {
  type: string;
  description?: string;
  enum?: string[];
  items?: Schema;
  minimum?: number;
  maximum?: number;
}

/** What the build writes into `<webmcp-form data-config>`. URLs are relative to the page. */
export interface Config {
  name: string;
  kind: string;
  autosubmit: boolean;
  readOnly: boolean;
  navigates: boolean;
  settings: unknown;
  strings: Strings;
  examples?: Example[];
  /** The plan's data, or its URL. */
  data?: unknown;
  /** The page's URL in the manifest, or the tool itself if the manifest leaves the page out. */
  page?: string;
  tool?: Tool;
}

/** What a back end's default export is called with. */
export interface Submission<Settings> {
  settings: Settings;
  config: Config;
  values: Values;
  formData: FormData;
  /** For their names and labels. Their controls may have been cleared since the submit. */
  fields: Field[];
  form: HTMLFormElement;
  agentInvoked: boolean;
  signal: AbortSignal;
  /** An interface text with its placeholders filled in. */
  say(key: string, values?: Values): string;
  /** Lets a back end show its answer in its own way. */
  display?: Node;
}
