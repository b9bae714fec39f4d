import { runSearch } from "../../core/backends/search.js";
import { element } from "../element.js";
import { drawnBackend } from "../show/outcome.js";

export default drawnBackend(runSearch, ({ result }, _settings, { say }) => {
  const hits = result.map(({ title, url, excerpt }) =>
    element("li", [element("a", [title], { href: url }), element("p", [excerpt])])
  );
  return hits[0]
    ? { nodes: [element("ol", hits, { className: "webmcp-hits" })], summary: say("ready") }
    : { nodes: [element("div", [say("no_results")])], summary: say("no_results") };
});
