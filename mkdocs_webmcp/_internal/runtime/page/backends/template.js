// Draws a template's answer: its blocks, its links and its note.

/** @import { Code, Inline, Link, Template } from "../../core/backends/template.js" */
/** @import { Say } from "../../types.d.ts" */
/** @import { PageBackend } from "../types.d.ts" */

import { fillTemplate, plainText, PROMPT } from "../../core/backends/template.js";
import { copyButton, element } from "../element.js";
import { provide } from "../provide.js";

/**
 * @param {Code} block
 * @param {string | undefined} highlight The class under which the site colours Pygments' tokens.
 * @param {Say} say
 */
function codeBlock({ title, language, text, shown, kinds }, highlight, say) {
  // The themes `mkdocs` and `readthedocs` bring highlight.js, which escapes the text itself. It
  // also redraws what Pygments has highlighted, so here too it has the last word.
  const hljs = Reflect.get(globalThis, "hljs");
  const usesHljs = hljs?.getLanguage?.(language);
  // As the page loads, highlight.js would draw this block again, and lose its prompts.
  const code = element("code", [], { className: hljs ? "nohighlight" : `language-${language}` });
  if (usesHljs) kinds = kinds.map((kind) => kind === PROMPT ? kind : "");
  for (let start = 0, end = 1; start < kinds.length; end++) {
    if (kinds[end] === kinds[start]) continue;
    const run = shown.slice(start, end);
    if (kinds[start]) code.append(element("span", [run], { className: kinds[start] }));
    else if (usesHljs) {
      code.insertAdjacentHTML("beforeend", hljs.highlight(run, { language }).value);
    } else code.append(run);
    start = end;
  }
  // Selected, the text is one keystroke from the clipboard.
  const select = () => getSelection()?.selectAllChildren(code);
  const parts = [element("pre", [code]), copyButton(say("copy"), say, () => text, select)];
  const heading = title ? [element("div", [title], { className: "webmcp-code-title" })] : [];
  return element("div", [...heading, ...parts], {
    className: `webmcp-code ${highlight ?? ""}`.trim(),
    dir: "ltr",
    // The name tells a screen reader's user which block a button copies.
    ...title && { role: "group", ariaLabel: title },
  });
}

/**
 * @param {Inline} part
 * @returns {Node | string}
 */
const inline = (part) =>
  typeof part === "string"
    ? part
    : element(part.tag, part.parts.map(inline), part.href ? { href: part.href } : {});

/**
 * @param {{ blocks: Code[], links: Link[], note: Inline[] }} answer
 * @param {string | undefined} highlight
 * @param {Say} say
 */
function drawAnswer({ blocks, links, note }, highlight, say) {
  const items = links.map(({ label, url }) =>
    element("li", [element("a", [label], { href: url })])
  );
  return [
    ...blocks.map((block) => codeBlock(block, highlight, say)),
    ...items[0] ? [element("ul", items, { className: "webmcp-links" })] : [],
    ...note.length ? [element("div", note.map(inline), { className: "webmcp-remark" })] : [],
  ];
}

/** @type {PageBackend<Template>} */
function template(settings, values, context) {
  const { say } = context;
  const filled = fillTemplate(settings, values, context);
  const words = [
    ...filled.blocks.flatMap(({ title, shown }) => [title, shown]),
    ...filled.links.map(({ label }) => label),
    plainText(filled.note),
  ];
  const show = () => ({
    nodes: drawAnswer(filled, settings.highlight, say),
    summary: say("ready"),
    inWords: words.filter(Boolean).join("\n"),
  });
  return Promise.resolve({ answer: filled.answer, show });
}

provide("template", template);
