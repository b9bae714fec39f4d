/** @import { Say } from "../../types.d.ts" */

import { element } from "../element.js";

/**
 * @param {string} label
 * @param {Say} say
 * @param {() => string} text
 * @param {() => void} withoutClipboard There is none on plain HTTP.
 */
export function copyButton(label, say, text, withoutClipboard) {
  const button = element("button", [label], { type: "button", ariaLive: "polite" });
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = say("copied");
      setTimeout(() => button.textContent = label, 2000);
    } catch {
      withoutClipboard();
    }
  };
  return button;
}
