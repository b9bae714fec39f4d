// Keeps the Latin words of a template's notes and links in order, as `markup/direction.py` does in
// the build. It watches for them, so that only right-to-left pages need to load it.

import { isolated, RTL_LETTER } from "./element.js";

const NOT_YET_ISOLATED = ":is(.webmcp-remark, .webmcp-links a):not(:has(bdi))";

/**
 * A run may go across elements, as in `<b>Visual</b> Studio`, so each counts as one letter.
 * @param {Element} parent
 */
function isolateRuns(parent) {
  let letters = "";
  const units = [...parent.childNodes].flatMap(/** @returns {(Node | string)[]} */ (node) => {
    const text = node.textContent ?? "";
    if (!(node instanceof Element)) {
      letters += text;
      return text.split("");
    }
    const own = text.match(RTL_LETTER)?.[0];
    letters += node.localName === "br" ? "\n" : own ?? "a";
    if (own && node.localName !== "code") isolateRuns(node);
    return [node];
  });
  const runs = letters.split(/(?<=\n)/).flatMap(isolated);
  // Any change wakes the observer again.
  if (runs.every((run) => typeof run === "string")) return;
  parent.replaceChildren();
  for (const run of runs) {
    const own = units.splice(0, (typeof run === "string" ? run : run.textContent)?.length);
    if (run instanceof Element) parent.appendChild(run).replaceChildren(...own);
    else parent.append(...own);
  }
  parent.normalize();
}

new MutationObserver(() => document.querySelectorAll(NOT_YET_ISOLATED).forEach(isolateRuns))
  .observe(document, { childList: true, subtree: true });
