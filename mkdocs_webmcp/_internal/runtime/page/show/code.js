/** @import { Success } from "../../types.d.ts" */
/** @import { Show } from "../types.d.ts" */

import { element } from "../element.js";
import { copyButton } from "./copy-button.js";

/** @type {Show<{ language: string }, Success<string>>} */
export const showCode = ({ result: text }, { language }, { say }) => {
  const code = element("code", [text], { className: `language-${language}` });
  // Selected, the text is one keystroke from the clipboard.
  const select = () => getSelection()?.selectAllChildren(code);
  const parts = [element("pre", [code]), copyButton(say("copy"), say, () => text, select)];
  const block = element("div", parts, { className: "webmcp-code", dir: "ltr" });
  return { nodes: [block], summary: say("ready") };
};
