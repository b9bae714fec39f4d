/** @import { Success } from "../../types.d.ts" */
/** @import { Show } from "../types.d.ts" */

import { element } from "../element.js";

/** @type {Show<{ language: string }, Success<string>>} */
export const showCode = ({ result: text }, { language }, { say }) => {
  const code = element("code", [text], { className: `language-${language}` });
  const button = element("button", [say("copy")], { type: "button", ariaLive: "polite" });
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = say("copied");
      setTimeout(() => button.textContent = say("copy"), 2000);
    } catch {
      // There is no clipboard on plain HTTP. Selected, the text is one keystroke from it.
      getSelection()?.selectAllChildren(code);
    }
  });
  const parts = [element("pre", [code], { dir: "ltr" }), button];
  return { nodes: [element("div", parts, { className: "webmcp-code" })], summary: say("ready") };
};
