// Makes the nodes that forms and their results are drawn from.

/** @import { Say } from "../types.d.ts" */

export const RTL_LETTER = /[\u05d0-\u08ff]/;
/** Such as `-2`, `C++`, a date or a URL. It never reaches past the end of a sentence. */
const LEFT_TO_RIGHT_RUN =
  /([.\/~$@#+-]{0,3}[\wÀ-ɏ](?:(?:,? |[.,:;?!']{0,3})(?:[\wÀ-ɏ#-&*+\/=@\\^|~-]|\([ -'*-~]*\)))*)/;

/**
 * Whatever comes from authors, agents or servers goes into the page through here, as text.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {(Node | string)[]} children
 * @param {object} [properties]
 */
export function element(name, children = [], properties) {
  const node = Object.assign(document.createElement(name), properties);
  for (const child of children) node.append(child);
  return node;
}

/**
 * Keeps the values in a right-to-left sentence in order. `markup/direction.py` does so for labels.
 * This happens as a text is drawn, so that agents get the same text with no marks in it.
 * @param {Node | string} text
 * @returns {(Node | string)[]}
 */
export const isolated = (text) =>
  typeof text === "string" && RTL_LETTER.test(text)
    ? text.split(LEFT_TO_RIGHT_RUN).map((part, index) => index % 2 ? element("bdi", [part]) : part)
    : [text];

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
