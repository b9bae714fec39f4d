/** @import { Submission } from "../../types.d.ts" */

import { resultStyles } from "../../page/styles.js";
import { element } from "../../page/view.js";
import { searchDocs } from "../site/search.js";

/** @param {Submission<{ field: string }>} submission */
export default async function search(submission) {
  const query = String(submission.values[submission.settings.field] ?? "");
  const [answer] = await Promise.all([searchDocs({ query }), resultStyles()]);
  const hits = answer.result.map(({ title, url, excerpt }) =>
    element("li", [Object.assign(element("a", [title]), { href: url }), element("p", [excerpt])])
  );
  submission.display = hits.length
    ? Object.assign(element("ol", hits), { className: "webmcp-hits" })
    : element("div", [submission.say("no_results")]);
  return answer;
}
