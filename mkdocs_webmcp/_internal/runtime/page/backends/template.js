// Draws a template's answer: its blocks, its links and its note.

/** @import { Code, Inline, Template } from "../../core/backends/template.js" */
/** @import { Say } from "../../types.d.ts" */
/** @import { InstantPageBackend } from "../types.d.ts" */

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
  // Each run of characters of one kind is one node.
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

/** @type {InstantPageBackend<Template>} */
function template(settings, values, context) {
  const { say } = context;
  const { answer, blocks, links, note } = fillTemplate(settings, values, context);
  const words = [
    ...blocks.flatMap(({ title, shown }) => [title, shown]),
    ...links.map(({ label }) => label),
    plainText(note),
  ];
  const items = links.map(({ label, url }) =>
    element("li", [element("a", [label], { href: url })])
  );
  const drawn = () => [
    ...blocks.map((block) => codeBlock(block, settings.highlight, say)),
    ...items[0] ? [element("ul", items, { className: "webmcp-links" })] : [],
    ...note.length ? [element("div", note.map(inline), { className: "webmcp-remark" })] : [],
  ];
  const inWords = words.filter(Boolean).join("\n");
  return { answer, show: () => ({ nodes: drawn(), summary: say("ready"), inWords }) };
}

provide("template", template);
