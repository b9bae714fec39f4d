// The page itself is a section's result, so there is nothing to draw. This script also brings what
// acts on a page's tabs and code, and a picker beside tabs loads it for that.

/** @import { Section } from "../../core/backends/section.js" */
/** @import { PageBackend, Parts } from "../types.d.ts" */

import { refuseUnplain, runSection } from "../../core/backends/section.js";
import { linkToTabs } from "../content/linked-field.js";
import { showValues } from "../content/replacing.js";
import { provide } from "../provide.js";

/** @type {PageBackend<Section>} */
async function section(settings, values, context) {
  // A reader needs only to hear of a faulty value, so their browser fetches no Markdown.
  refuseUnplain(values, context);
  const answer = context.agentInvoked
    ? await runSection(settings, values, context)
    : { status: "success" };
  return { answer, show: () => ({ summary: "" }) };
}

/** @type {Parts["content"]} */
const content = (controller, signal, origins) => {
  linkToTabs(controller, signal, origins);
  if (controller.config.kind === "section") showValues(controller, signal);
};

provide("section", section);
provide("content", content);
