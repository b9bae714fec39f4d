// Chooses a template's case, and fills in the data that `templates/compiling.py` writes.
// The file goes from the smallest piece to the whole: one value, a text, a note, and the answer.

/** @import { Failure, InstantBackend, Success } from "../../types.d.ts" */
/** @import { Condition } from "../conditions.js" */

import { failure, Refusal } from "../answer.js";
import { holds } from "../conditions.js";
import { captionOf, isPlain, textsOf } from "../values.js";

// Quotes make any text one value. The build has checked that each placeholder stands where this holds.

/**
 * @typedef {{ quote?: keyof typeof QUOTE, bare?: string, lead?: string, refuses?: string }} Quoting
 *   `bare` is a pattern for the start of a text, or all of it, that needs no quotes at its place.
 *   `lead` goes before the opening quote. `refuses` is a pattern for what the place cannot hold.
 */

const QUOTE = {
  /** @param {string} text */
  url: (text) => encodeURIComponent(text.toWellFormed()),
  /** @param {string} text */
  shell: (text) => `'${text.replaceAll("'", "'\\''")}'`,
  /** @param {string} text PowerShell takes typographic quotes for plain ones. */
  powershell: (text) => `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`,
  /** @param {string} text A program takes `\"` for a literal quote, unless the `\` is doubled. */
  cmd: (text) => `"${text.replace(/(?<!\\)\\+$/, "$&$&")}"`,
  /** @param {string} text With unprintable characters escaped, it is also YAML and TOML. */
  json: (text) =>
    JSON.stringify(text.toWellFormed()).replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
      (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0"),
    ),
};

/**
 * @param {string} text
 * @param {Quoting} quoting
 */
function quoted(text, { quote, bare, lead = "" }) {
  const start = bare && text.match(bare)?.[0] || "";
  if (!quote || start && start === text) return text;
  return lead + start + QUOTE[quote](text.slice(start.length));
}

/**
 * What a text holds that no quotes can protect. Wherever it stands, cmd.exe has such characters.
 * @param {string} text
 * @param {Quoting} quoting
 */
function unquotable(text, { quote, refuses }) {
  const pattern = quote === "cmd" ? '["%!\r\n]' : refuses;
  const found = pattern && text.match(new RegExp(pattern, "g")) || [];
  return [...new Set(found.map((character) => character.trim() || "↵"))].join(" ");
}

// A text is passages in groups, each with its condition, and with slots for the values.

/**
 * @typedef {object} Items
 * @property {string} field
 * @property {string} [value] A variable's or a cell's, in place of a field's.
 * @property {string} [split] Cuts a field's one text into items.
 * @property {string} [column] Names the options' data to give instead.
 * @property {Record<string, Pieces[]>} [cells] That data, if it holds placeholders itself.
 * @property {boolean} [repeats] In an `each`, the text is repeated for every item of that data.
 *
 * @typedef {Items & Quoting & Layout & Demands & { kind?: string }} Slot
 * @typedef {{ plain?: boolean, needed?: boolean, optional?: boolean }} Demands
 *   Without a `needed` value the text would mean something else. A URL can do without `optional` ones.
 * @typedef {{ join?: string, list?: string[], empty?: string }} Layout
 *   `list` is what opens and what closes one. `empty` stands in for no value.
 * @typedef {[text: string, kind?: string, quote?: string]} Span
 *   `kind` is one of Pygments' class names.
 * @typedef {(string | Slot)[]} Pieces
 * @typedef {{ when?: Condition, text: (string | Span | Slot)[], each?: Items }} Passage
 * @typedef {{ when?: Condition, parts: (Passage | Group)[], join: string, first?: boolean }} Group
 * @typedef {object} Source
 * @property {(field: string) => string[]} held
 * @property {string} baseUrl
 * @property {Record<string, Record<string, string[]>>} [columns] For each, the options' values.
 * @property {number} [round] Which of its items a slot that `repeats` gives.
 * @property {(slot: Slot, items: string[]) => void} [check] It is told of all that is filled in.
 */

/**
 * @param {Items} items
 * @param {Source} source
 * @returns {string[]}
 */
function itemsOf({ field, value, split, column, cells }, source) {
  if (value !== undefined) return [value];
  return source.held(field).flatMap((text) => {
    if (cells) return cells[text]?.map((pieces) => textOf(pieces, source)) ?? [];
    if (column) return source.columns?.[column][text] ?? [];
    return split ? text.split(split).map((item) => item.trim()).filter(Boolean) : text;
  }).filter((item) => item || !column);
}

/**
 * @param {Slot} slot
 * @param {Source} source
 */
function fillIn(slot, source) {
  const { list, join, empty, repeats } = slot;
  const items = itemsOf(slot, source).filter((_, index) => !repeats || index === source.round);
  source.check?.(slot, items);
  if (list) return list[0] + items.map((item) => quoted(item, slot)).join(join) + list[1];
  return !items[0] && empty || quoted(items.join(join), slot);
}

/**
 * @param {Pieces} pieces
 * @param {Source} source
 * @returns {string}
 */
const textOf = (pieces, source) =>
  pieces.map((piece) => typeof piece === "string" ? piece : fillIn(piece, source)).join("");

/**
 * @param {{ when?: Condition }} branch
 * @param {Source} source
 */
const applies = ({ when }, { held }) => !when || holds(when, held);

/**
 * @param {Passage | Group} branch
 * @param {Source} source
 * @param {(slot: Slot, source: Source) => Span} fill
 * @returns {Span[][]} What it adds to its group: no text, one, or one for each item.
 */
function expand(branch, source, fill) {
  if (!applies(branch, source)) return [];
  if ("parts" in branch) {
    const given = branch.parts.map((part) => expand(part, source, fill));
    const texts = branch.first ? given.find((texts) => texts[0]) ?? [] : given.flat();
    const join = /** @type {Span} */ ([branch.join]);
    return texts[0] ? [texts.flatMap((spans) => [join, ...spans]).slice(1)] : [];
  }
  return (branch.each ? repetitions(branch, branch.each, source) : [source]).map((own) =>
    branch.text.map((piece) =>
      typeof piece === "string" ? [piece] : Array.isArray(piece) ? piece : fill(piece, own)
    )
  );
}

/**
 * What a repeated text is filled from, each time.
 * @param {Passage} passage
 * @param {Items} each
 * @param {Source} source
 * @returns {Source[]}
 */
const repetitions = ({ text }, each, source) =>
  itemsOf(each, source).flatMap((item) => {
    /** @type {Source} */
    const own = { ...source, held: (name) => name === each.field ? [item] : source.held(name) };
    const counts = /** @type {Slot[]} */ (text).map((it) =>
      it.repeats ? itemsOf(it, own).length : 1
    );
    return Array.from({ length: Math.max(1, ...counts) }, (_, round) => ({ ...own, round }));
  });

// In a note or a link, values go into a tree, and so can never become markup.

/**
 * @typedef {"b" | "i" | "code" | "br" | "a"} Tag
 * @typedef {Pieces | Note | { tag: Tag, url?: Pieces, parts: Written[] }} Written From the build.
 * @typedef {{ when: Condition, parts: Written[] }} Note One of a list, each on a line of its own.
 * @typedef {string | { tag: Tag, href?: string, parts: Inline[] }} Inline With its values.
 */

/** What Markdown would take for syntax within a line. An underscore within a word is none. */
const SYNTAX = /[\\`*[\]]|\b_+|_\b/g;

/**
 * @param {Pieces} url
 * @param {Source} source
 * @returns {string} Absolute. Empty if a value is missing, or if a raw one makes it no safe link.
 */
function hrefOf(url, source) {
  const { baseUrl } = source;
  const text = textOf(url, source);
  const isWhole = url.every((it) => typeof it !== "string" && it.optional || textOf([it], source));
  const href = isWhole && URL.canParse(text, baseUrl) ? new URL(text, baseUrl).href : "";
  // A site that is opened from a folder has `file:` links to its own pages.
  return /^(https?|mailto|tel):/.test(href) || href.startsWith(baseUrl.slice(0, 5)) ? href : "";
}

/**
 * @param {Written[]} written
 * @param {Source} source
 * @returns {Inline[]}
 */
function fillNote(written, source) {
  /** @type {Inline[]} */
  const filled = [];
  for (const part of written) {
    if (Array.isArray(part)) {
      filled.push(textOf(part, source).replace(/\s*[\n\r]\s*/g, " "));
      continue;
    }
    const parts = fillNote(part.parts, source);
    if ("tag" in part) {
      const href = part.url && hrefOf(part.url, source);
      filled.push(...href === "" ? parts : [{ tag: part.tag, href, parts }]);
    } else if (applies(part, source) && plainText(parts).trim()) {
      if (filled.length) filled.push({ tag: "br", parts: [] });
      filled.push(...parts);
    }
  }
  return filled;
}

/**
 * @param {Inline[]} parts
 * @returns {string}
 */
export const plainText = (parts) =>
  parts.map((part) =>
    typeof part === "string" ? part : part.tag === "br" ? " " : plainText(part.parts)
  ).join("");

/**
 * @param {string} before
 * @param {Inline} part
 * @returns {string}
 */
function append(before, part) {
  if (typeof part === "string") {
    return before + part.replace(SYNTAX, (found) => found.replace(/./g, "\\$&"))
      .replace(/&(?=#?\w+;)/g, "&amp;").replace(/<(?![\s=])/g, "&lt;");
  }
  const { tag, href = "", parts } = part;
  if (tag === "br") return before + "  \n";
  const inner = tag === "code" ? plainText(parts) : parts.reduce(append, "");
  if (href) {
    // After an exclamation mark, the link would be an image. `escape` percent-encodes brackets too.
    return before.replace(/!$/, "\\!") + `[${inner}](${href.replace(/[ ()<>\\]/g, escape)})`;
  }
  let mark = { b: "**", i: "*", code: "`", a: "" }[tag];
  while (tag === "code" && inner.includes(mark)) mark += "`";
  const pad = tag === "code" && mark[1] ? " " : "";
  // Marks count only where they touch their text.
  return before + inner.replace(/\S(.*\S)?/s, (text) => mark + pad + text + pad + mark);
}

/** @param {Inline[]} parts No line of the result starts a list, a heading or a quotation. */
const toMarkdown = (parts) =>
  parts.reduce(append, "").trim().replace(/^ *(\d+(?=[.)] )|(?=[#>]|[+-][ -]))/gm, "$1\\");

/**
 * @typedef {(Passage | Group) & { title?: Pieces, language?: string, commands?: string }} Block
 *   `commands` is a pattern for a prompt and, in its first group, the command after it.
 * @typedef {object} Case
 * @property {Condition} [when]
 * @property {boolean} [error] The message is its note, or else its one block.
 * @property {string} [language]
 * @property {Block[]} blocks A case's own text is one block too.
 * @property {Written[]} [note]
 * @property {{ label: Pieces, url: Pieces }[]} [links]
 *
 * @typedef {object} Template
 * @property {Case[]} cases
 * @property {string} covered For choices that match no case.
 * @property {boolean} listsChoices
 * @property {string} language
 * @property {Source["columns"]} [columns]
 * @property {boolean} [hasBlocks] Whether every result is a list of blocks.
 * @property {boolean} [namesLanguage] Whether every success has `language`.
 * @property {string} [highlight] The class under which the site colours Pygments' tokens.
 *
 * @typedef {object} Code A block with its values.
 * @property {string} title
 * @property {string} language
 * @property {string} text What is copied.
 * @property {string} shown The same, with any prompts and output.
 * @property {string[]} kinds The class of each character in `shown`.
 *
 * @typedef {{ label: string, url: string }} Link
 * @typedef {Failure | Success & { language?: string, links?: Link[] }} Answer
 * @typedef {{ answer: Answer, blocks: Code[], links: Link[], note: Inline[] }} Filled
 */

export const PROMPT = "webmcp-prompt gp";

/**
 * The stretches of a text that are copied: a terminal session's commands, or else all of it.
 * @param {string} text
 * @param {string} [pattern] A block's `commands`.
 * @returns {[start: number, end: number][]}
 */
function copiedRanges(text, pattern) {
  /** @type {[number, number][]} */
  const ranges = [];
  for (const match of pattern ? text.matchAll(new RegExp(pattern, "gm")) : []) {
    let start = match.index + match[0].length - match[1].length;
    // Every second piece is the prompt of a line that goes on with the command.
    match[1].split(/(?<=\n)(>>? )/).forEach(({ length }, index) => {
      if (index % 2 === 0) ranges.push([start, start + length]);
      start += length;
    });
  }
  const last = ranges.at(-1);
  if (!last) return [[0, text.length]];
  // The last line break goes with the output, or the command would run the moment it is pasted.
  if (text[last[1] - 1] === "\n") last[1]--;
  return ranges;
}

/**
 * @param {Block} block
 * @param {Source} source
 */
function fillBlock(block, source) {
  const [spans = []] = expand(block, source, (slot, source) => {
    const text = fillIn(slot, source);
    return [text, slot.bare && !text.includes("'") ? "" : slot.kind, slot.quote];
  });
  // A quoted value is blotted out, so that none of its lines can pass for a prompt.
  let blotted = spans.map(([text, , quote]) => quote ? "\0".repeat(text.length) : text)
    .join("");
  // Whichever part comes last, a copied command must not run the moment that it is pasted.
  if ("parts" in block) blotted = blotted.replace(/(?<!\n)\n+$/, "");
  const shown = spans.map(([text]) => text).join("").slice(0, blotted.length);
  const copied = copiedRanges(blotted, block.commands);
  const colours = spans.flatMap(([text, kind = ""]) => Array(text.length).fill(kind));
  const kinds = Array(shown.length).fill(PROMPT);
  for (const [start, end] of copied) {
    for (let at = start; at < end; at++) kinds[at] = colours[at];
  }
  return { text: copied.map((range) => shown.slice(...range)).join(""), shown, kinds };
}

/**
 * The answer, and what the person is shown.
 * @type {InstantBackend<Template, Filled>}
 */
export function fillTemplate(template, values, { baseUrl, fields, say }) {
  const { cases, columns, covered, listsChoices } = template;
  /** @param {string} name */
  const fieldNamed = (name) => fields.find((field) => field.name === name);
  /** @type {Source} */
  const source = { held: (name) => textsOf(fieldNamed(name), values), baseUrl, columns };
  const chosen = cases.find((each) => applies(each, source));
  if (!chosen) {
    const advice = listsChoices ? " " + say("text_if", { condition: say("covered") }) : "";
    throw new Refusal(say("no_case", { cases: covered }), { forPerson: say("no_text") + advice });
  }
  const note = fillNote(chosen.note ?? [], source);
  const markdown = toMarkdown(note);
  if (chosen.error) {
    if (!chosen.blocks[0]) {
      return { answer: failure(markdown || say("no_text")), blocks: [], links: [], note };
    }
    /** @type {Source["held"]} */
    const held = (name) => source.held(name).map((value) => captionOf(fieldNamed(name), value));
    /** @param {Source} own What a placeholder without a column is filled from. */
    const message = (own) =>
      expand(chosen.blocks[0], source, (slot) => [fillIn(slot, slot.column ? source : own)])[0]
        .map(([text]) => text).join("");
    throw new Refusal(message(source), { forPerson: message({ held, baseUrl }) });
  }

  /** @type {Map<string, string>} */
  const problems = new Map();
  /** @type {Source["check"]} */
  const check = (slot, items) => {
    const characters = items.map((item) => unquotable(item, slot)).find(Boolean);
    if (characters) problems.set(slot.field, say("unsafe_character", { characters }));
    if (slot.plain && !items.every(isPlain)) problems.set(slot.field, say("plain_value"));
    if (slot.needed && !items.join("")) {
      problems.set(slot.field, say(fieldNamed(slot.field)?.options ? "choose" : "required"));
    }
  };
  const language = chosen.language ?? template.language;
  const blocks = chosen.blocks.map((block) => ({
    title: textOf(block.title ?? [], source).trim(),
    language: block.language ?? language,
    ...fillBlock(block, { ...source, check }),
  })).filter(({ shown }) => shown || !(template.hasBlocks || chosen.links || chosen.note));
  if (problems.size) {
    const named = [...problems].map(([name, problem]) => `${fieldNamed(name)?.label}: ${problem}`);
    throw new Refusal(say("invalid"), { fields: [...problems], forPerson: named.join(" ") });
  }
  const links = (chosen.links ?? []).flatMap((link) => {
    const url = hrefOf(link.url, source);
    return url ? { label: textOf(link.label, source).trim() || url, url } : [];
  });
  /** @type {Answer} */
  const answer = {
    status: "success",
    result: template.hasBlocks
      ? blocks.map(({ title, language, text }) => ({ ...title && { title }, language, text }))
      : blocks[0]?.text ?? "",
    ...template.namesLanguage && { language },
    ...markdown && { note: markdown },
    ...links[0] && { links },
  };
  return { answer, blocks, links, note: markdown ? note : [] };
}

/** @type {InstantBackend<Template, Answer>} */
export const runTemplate = (...call) => fillTemplate(...call).answer;
