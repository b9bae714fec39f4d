/** @import { Success } from "../../types.d.ts" */
/** @import { Show } from "../types.d.ts" */

import { element } from "../element.js";

/** @type {Show<unknown, Success<string>>} */
export const showLink = ({ result: href, note = "" }, _settings, context) => {
  const { host, pathname, protocol } = new URL(href);
  const text = context.say("link_open", { host: host || pathname });
  const anchor = element("a", [text], { href, rel: "noopener" });
  // A new tab keeps the text here, in case the other site asks to log in and loses it.
  if (protocol.startsWith("http")) anchor.target = "_blank";
  if (!context.agentInvoked) anchor.click();
  return { nodes: [element("div", [element("p", [note]), anchor])], summary: note, isUnsent: true };
};
