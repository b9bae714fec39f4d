/** @import { LinkSettings } from "../../core/backends/link.js" */
/** @import { Success } from "../../types.d.ts" */
/** @import { InstantPageBackend, PageContext, Shown } from "../types.d.ts" */

import { runLink } from "../../core/backends/link.js";
import { element } from "../element.js";
import { provide } from "../provide.js";

/** @type {(answer: Success<string>, context: PageContext) => Shown} */
function showLink({ result: href, note = "" }, { say, agentInvoked }) {
  const { host, pathname, protocol } = new URL(href);
  const text = say("link_open", { host: host || pathname });
  const anchor = element("a", [text], { href, rel: "noopener" });
  // A new tab keeps the text here, in case the other site asks to log in and loses it.
  if (protocol.startsWith("http")) anchor.target = "_blank";
  if (!agentInvoked) anchor.click();
  return { nodes: [element("div", [element("p", [note]), anchor])], summary: note, isUnsent: true };
}

/** @type {InstantPageBackend<LinkSettings>} */
function link(settings, values, context) {
  const answer = runLink(settings, values, context);
  return { answer, show: () => showLink(answer, context) };
}

provide("link", link);
// The build has turned an issue form into a link's settings.
provide("github_issue", link);
