/** What the site tools are given, and the files that `publish/site_files.py` publishes for them. */

import type { Tool } from "../../types.d.ts";

export interface SiteContext {
  /** The root of the site, or of one language of it, with its closing slash. */
  baseUrl: string | URL;
  signal?: AbortSignal;
  /** The open page, where there is one. */
  pageUrl?: string;
  renamed?: Renamed[];
  /** What the server named as this call began. */
  build: Build;
}

/** A tool that an MCP server offers under another name than its pages do. */
export interface Renamed {
  name: string;
  offeredAs: string;
  urls: string[];
}

export type SiteTool = (input: never, context: SiteContext) => Promise<unknown>;

/** `site.json`: the one file that keeps its name, and names the others. */
export interface Build {
  format: number;
  /** Empty on a site that has a search form but no site tools. */
  tools: Tool[];
  manifest: string;
  publicUrl: string | null;
  /** The whole site's root, from this language's. */
  siteRoot: string;
  /** The file with the `PageList`. */
  pages?: string;
  /** Null if no page is searchable. */
  search: SearchIndex | null;
}

export interface SearchIndex {
  folder: string;
  /** The files that Pagefind needs in order to start. */
  startFiles: string[];
}

export interface PageList {
  pages: Page[];
  /** From a page's old path to its new one, which may have a fragment or be on another site. */
  redirects: Record<string, string>;
}

export interface Page {
  url: string;
  title: string;
  nav: string[];
  /** The file that has this page's `Copy` under its URL. */
  file: string;
}

export interface Copy {
  sections: Section[];
  tools: string[];
}

/** The first section of a page is what precedes any heading. It has level 0 and no id. */
export interface Section {
  id: string;
  title: string;
  level: number;
  /** The other ids in the section, such as those of tabs, footnotes and anchors. */
  innerIds?: string[];
  /** Markdown, cut wherever a link starts with the site's root, which only the reader knows. */
  text: string[];
}
