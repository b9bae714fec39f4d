/** @import { FoundSection } from "./sections.js" */

import { bestFirst, sum } from "./ranking.js";
import { placesOf } from "./sections.js";
import { isUnspaced, unpaired } from "./words.js";

const EXCERPT_WORDS = 30;
const EXCERPT_CHARACTERS = 300;
const TRIED_STARTS = 100;

/**
 * The places of the words that `site_tools/search_index.py` adds for a form, where none is a hit.
 * @param {FoundSection} section
 */
function placesOfOtherForms({ page, hits }) {
  return page.anchors.filter(({ element, id }) => element === "p" && id.startsWith("webmcp-"))
    .map(placesOf)
    .filter((places) => !hits.some(({ at }) => at >= places[0] && at < places[0] + places.length))
    .flat();
}

/**
 * The section's passage in which most of the terms come together.
 * @param {FoundSection} section
 */
export function excerptOf(section) {
  const { page, from, body, to, hits } = section;
  const length = EXCERPT_WORDS * (hits.some(({ term }) => isUnspaced(term.text)) ? 3 : 1);
  /** @param {number} start */
  const worth = (start) => {
    const inside = hits.filter(({ at }) => at >= start && at < start + length);
    const byTerm = [...Map.groupBy(inside, ({ term }) => term)];
    return sum(byTerm, ([term, all]) => (2 - 1 / all.length) / Math.log(2 + term.matches.size));
  };
  const first = body < to ? body : from;
  const starts = hits.filter(({ at }) => at >= first).slice(0, TRIED_STARTS)
    .map(({ at }) => Math.max(first, Math.min(at - length / 3, to - length)));
  const [start] = bestFirst([first, ...starts], worth);
  const passage = page.words.slice(start, Math.min(start + length, to));
  const ofForms = new Set(placesOfOtherForms(section));
  const prose = passage.filter((_, index) => !ofForms.has(start + index));
  const text = unpaired((prose.length ? prose : passage).join(" "));
  return [...text].slice(0, EXCERPT_CHARACTERS).join("");
}
