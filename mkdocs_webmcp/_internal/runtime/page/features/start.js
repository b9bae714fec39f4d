// What a form does before any submit: conditions, `live` and `share`.

/** @import { Entry } from "../../types.d.ts" */
/** @import { Standing } from "../../core/dependencies.js" */
/** @import { Compute } from "./live.js" */
/** @import { WebMCPForm } from "../form.js" */

import { standings } from "../../core/dependencies.js";
import { element } from "../element.js";
import { followConditions } from "./conditions.js";
import { followChanges } from "./live.js";
import { offerLink } from "./share.js";

/** @typedef {Iterable<[string, Entry]>} Changes */

/**
 * @typedef {object} ActiveFeatures
 * @property {(changes?: Changes) => Standing[]} standings Of what the fields hold.
 * @property {(changes?: Changes) => string} movesIn Says which choices have to move, and why.
 * @property {(text: string) => void} note Tells the person of something that they did not do.
 * @property {() => void} changed The person has changed a field.
 * @property {() => void} shown The fields have been drawn.
 */

/**
 * @param {WebMCPForm} host
 * @param {Compute} compute
 */
export function startFeatures(host, compute) {
  const { conditions = [], live, share } = host.config.features ?? {};
  const note = element("div", [], { className: "webmcp-note", ariaLive: "polite" });
  host.find(".webmcp-result").after(note);
  /** @type {ActiveFeatures["standings"]} */
  const standingsNow = (changes = []) => {
    const held = host.fields.map((
      { name, known, spec },
    ) => /** @type {const} */ ([name, spec.type === "hidden" ? spec.initial : known]));
    return standings(host.specs, conditions, new Map([...held, ...changes]));
  };
  const tell = (/** @type {string} */ text) => note.textContent = text;
  /** @type {ActiveFeatures} */
  const features = {
    standings: standingsNow,
    note: tell,
    changed() {
      // In a call the controller makes the moves, which must not reach the draft.
      const moves = host.controller?.hasCallOnView ? "" : features.movesIn();
      if (moves) {
        standingsNow().forEach(({ field, entry }, index) =>
          field.options && host.fields[index].write(entry)
        );
        host.takeChanges();
      } else refresh?.();
      tell(moves);
    },
    ...followConditions(host, standingsNow, tell),
  };
  const refresh = live ? followChanges(host, features, compute) : undefined;
  host.features = features;
  // An earlier attempt to load this module may have left its message.
  host.status.textContent = host.dataset.state = "";
  features.changed();
  // The defaults may rule one another out, which is no news to the reader.
  tell("");
  host.notice();
  if (share) offerLink(host, features, share);
}
