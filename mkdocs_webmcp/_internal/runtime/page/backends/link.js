import { runLink } from "../../core/backends/link.js";
import { element } from "../element.js";
import { drawnBackend } from "../show/outcome.js";

export default drawnBackend(runLink, ({ result: href, note = "" }, _settings, context) => {
  const { host, pathname, protocol } = new URL(href);
  const text = context.say("link_open", { host: host || pathname });
  const anchor = element("a", [text], { href, rel: "noopener" });
  // A new tab keeps the text here, in case the other site asks to log in and loses it.
  if (protocol.startsWith("http")) anchor.target = "_blank";
  if (!context.agentInvoked) anchor.click();
  return { nodes: [element("div", [element("p", [note]), anchor])], summary: note };
});
