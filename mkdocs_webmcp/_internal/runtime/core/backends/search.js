/** @import { Submission } from "../../types.d.ts" */

import { resultStyles } from "../../page/styles.js";
import { element } from "../../page/view.js";
import { SITE_ROOT } from "../site/build.js";
import { searchDocs } from "../site/search.js";

/** @param {Submission<{ field: string }>} submission */
export default async function search(submission) {
  const query = String(submission.values[submission.settings.field] ?? "");
  const context = { fetch, baseUrl: SITE_ROOT, signal: submission.signal };
  const [answer] = await Promise.all([searchDocs({ query }, context), resultStyles()]);
  const hits = answer.result.map(({ title, url, excerpt }) =>
    element("li", [Object.assign(element("a", [title]), { href: url }), element("p", [excerpt])])
  );
  submission.display = hits.length
    ? Object.assign(element("ol", hits), { className: "webmcp-hits" })
    : element("div", [submission.say("no_results")]);
  return answer;
}
