/** What `lookups/` tells the runtime, and what a lookup answers. */

import type { FieldSpec, Success } from "../../types.d.ts";

export type Cell = string | string[];
/** Inline Markdown. A link's `href` is as the cell has it. */
export type Tree =
  (string | { tag: "a" | "em" | "strong" | "code"; children: Tree; href?: string })[];

export interface Column {
  cells: Cell[];
  /** For each row: a link, one for each item, or an empty text. Pages start at the site's root. */
  links?: Cell[];
  /** By item, for those that have any Markdown in them. */
  trees?: Record<string, Tree>;
  /** Where each `href` in the trees leads. */
  targets?: Record<string, string>;
  /** By text: a date or time as HTML writes it, with milliseconds. */
  moments?: Record<string, string>;
  /** By text, for numbers such as `1.234,5`: the number as JavaScript writes it. */
  numbers?: Record<string, string>;
  /** The texts that a ticked checkbox matches. */
  truths?: string[];
  /**
   * For a page's table: each row's cell in an answer, with each link between two NUL characters.
   * It is null if the row's own table has no such column.
   */
  markdown?: (string | null)[];
}

/** First the columns that are shown, then those that are only filtered. */
export interface Table {
  columns: Column[];
  /** For a page's table: each row's `data-webmcp-row`, and the ids of the subsections' headings. */
  rowNumbers?: number[];
  subsections?: string[];
}

export interface Filter {
  field: string;
  match: "anywhere" | "contains" | "choice" | "number" | "moment" | "truth";
  column?: number;
}

export interface Lookup {
  columns: { name: string; label: string }[];
  filters: Filter[];
  limit: number;
  root: string;
  /** The name of the parameter that skips rows, if the table is longer than `limit`. */
  offset?: string;
}

/** The first filter that left no row. */
export interface Miss {
  field: FieldSpec;
  wanted: string[];
  near: string[];
  /** Every value that would match, if they are few. */
  all: string[];
}

export interface Matches {
  miss?: Miss;
  table: Table;
  /** The numbers of all the rows that match, and how many of them were skipped. */
  rows: number[];
  skipped: number;
  /** One of the table's links as a whole URL. Empty if it is none. */
  urlOf(link: string | undefined): string;
}

export type Rows = Success<Record<string, Cell>[]> & { total: number };
