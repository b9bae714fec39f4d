// Chooses a template's case, and fills in the data that `backends/template/compiling.py` writes.

/** @import { Failure, InstantBackend, Success } from "../../types.d.ts" */
/** @import { Condition } from "../conditions.js" */
/** @import { Group, Passage, Pieces, Source } from "./filling.js" */
/** @import { Inline, Written } from "./note.js" */

import { failure, Refusal } from "../answer.js";
import { isPlain } from "../plain.js";
import { captionOf, textsOf } from "../values.js";
import { applies, expand, fillIn, textOf } from "./filling.js";
import { fillNote, hrefOf, toMarkdown } from "./note.js";
import { unquotable } from "./quoting.js";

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
 */

export const PROMPT = "webmcp-prompt gp";

/**
 * Where the pieces of a terminal session end. They are only shown, and copied, in turn.
 * @param {string} text
 * @param {string} [commands]
 */
function cut(text, commands) {
  const ends = [];
  for (const match of commands ? text.matchAll(new RegExp(commands, "gm")) : []) {
    let end = match.index + match[0].length - match[1].length;
    ends.push(end, ...match[1].split(/(?<=\n)(>>? )/).map((piece) => end += piece.length));
  }
  const last = ends.pop();
  // The last line break goes with the output, or the command would run the moment it is pasted.
  return [...last ? [...ends, last - +(text[last - 1] === "\n")] : [0], text.length];
}

/**
 * @param {Block} block
 * @param {Source} source
 */
function fillBlock(block, source) {
  const [spans = []] = expand(block, source, (slot, source) => {
    const text = fillIn(slot, source);
    const kind = slot.bare && !text.includes("'") ? "" : slot.kind;
    // A quoted value is blotted out, so that none of its lines can pass for a prompt.
    const blot = slot.quote && "\0".repeat(text.length);
    return /** @type {[string, string?, string?]} */ ([text, kind, blot]);
  });
  let blotted = spans.map((span) => span.at(2) ?? span[0]).join("");
  // Whichever part comes last, a copied command must not run the moment that it is pasted.
  if ("parts" in block) blotted = blotted.replace(/(?<!\n)\n+$/, "");
  const shown = spans.map(([text]) => text).join("").slice(0, blotted.length);
  const kinds = spans.flatMap(([text, kind = ""]) => Array(text.length).fill(kind));
  let text = "";
  cut(blotted, block.commands).forEach((end, index, ends) => {
    if (index % 2) text += shown.slice(ends[index - 1], end);
    else kinds.fill(PROMPT, ends[index - 1], end);
  });
  return { text, shown, kinds: kinds.slice(0, shown.length) };
}

/**
 * The answer, and what the person is shown.
 * @param {Parameters<typeof runTemplate>} call
 * @returns {{ answer: Answer, blocks: Code[], links: Link[], note: Inline[] }}
 */
export function fillTemplate(...[template, values, { baseUrl, fields, say }]) {
  const { cases, columns, covered, listsChoices } = template;
  /** @param {string} name */
  const fieldNamed = (name) => fields.find((field) => field.name === name);
  /** @type {Source} */
  const source = { held: (name) => textsOf(fieldNamed(name), values), columns };
  const chosen = cases.find((each) => applies(each, source));
  if (!chosen) {
    const advice = listsChoices ? " " + say("text_if", { condition: say("covered") }) : "";
    throw new Refusal(say("no_case", { cases: covered }), { forPerson: say("no_text") + advice });
  }
  const note = fillNote(chosen.note ?? [], source, baseUrl);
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
    throw new Refusal(message(source), { forPerson: message({ held }) });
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
    const url = hrefOf(link.url, source, baseUrl);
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
