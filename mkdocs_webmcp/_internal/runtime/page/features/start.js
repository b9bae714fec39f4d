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

/**
 * @typedef {object} ActiveFeatures
 * @property {(changes?: [string, Entry][]) => Standing[]} standings Of what the fields hold.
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
  /** @type {ActiveFeatures} */
  const features = {
    standings(changes = []) {
      const held = host.fields.map((
        { name, known, spec },
      ) => /** @type {const} */ ([name, spec.type === "hidden" ? spec.initial : known]));
      return standings(host.specs, conditions, new Map([...held, ...changes]));
    },
    note: (text) => note.textContent = text,
    changed() {
      features.note("");
      if (!dependents.moveChoices()) refresh?.();
    },
    shown: () => dependents.draw(),
  };
  const dependents = followConditions(host, features);
  const refresh = live ? followChanges(host, features, compute) : undefined;
  host.features = features;
  // An earlier attempt to load this module may have left its message.
  host.status.textContent = host.dataset.state = "";
  features.changed();
  // The defaults may rule one another out, which is no news to the reader.
  features.note("");
  host.notice();
  if (share) offerLink(host, features, share);
}
