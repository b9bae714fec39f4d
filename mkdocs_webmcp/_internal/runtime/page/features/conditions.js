// Shows which fields and options apply. Only a select's options are ever disabled: to disable or
// remove a control would change the tool's schema and end an open call.

/** @import { Standing } from "../../core/dependencies.js" */
/** @import { WebMCPForm } from "../form.js" */
/** @import { ActiveFeatures } from "./start.js" */

import { captionOf } from "../../core/caption.js";

/**
 * @param {WebMCPForm} host
 * @param {ActiveFeatures["standings"]} current
 * @param {ActiveFeatures["note"]} tell
 * @returns {Pick<ActiveFeatures, "shown" | "movesIn">}
 */
export function followConditions(host, current, tell) {
  const { fields, say } = host;
  /** @type {(standing: Standing, value: unknown) => string} */
  const reason = ({ field, unavailable }, value) =>
    say("option_if", {
      option: captionOf(field, value),
      condition: unavailable.get(value)?.forPerson,
    });

  host.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLInputElement && target.ariaDisabled)) return;
    event.preventDefault();
    // The box counts as ticked until this event is over, and nobody else must see that.
    event.stopImmediatePropagation();
    tell(target.title);
  }, true);

  // This also covers a submit that is left to the browser.
  host.addEventListener("formdata", (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    for (const { field, isActive } of current()) if (!isActive) formData.delete(field.name);
  }, true);

  return {
    shown() {
      current().forEach((standing, index) => {
        const { own, isActive, unavailable } = standing;
        const { box, choices = [] } = fields[index];
        if (own) box?.toggleAttribute("hidden", !isActive);
        box?.removeAttribute("data-inactive");
        for (const choice of choices) {
          const unmet = unavailable.get(choice.value);
          if (!unmet === !choice.title) continue;
          choice.title = unmet ? reason(standing, choice.value) : "";
          // The schema lists a disabled option all the same.
          if (choice instanceof HTMLOptionElement) choice.disabled = !!unmet;
          else choice.ariaDisabled = unmet ? "true" : null;
        }
      });
    },

    movesIn: (entries) =>
      current(entries).flatMap((standing) => {
        const { field, held, entry } = standing;
        const reasons = held.filter((value) => !entry.includes(value) && value)
          .map((value) => reason(standing, value));
        const value = entry[0] && !held.includes(entry[0]) && captionOf(field, entry[0]);
        return value ? [...reasons, say("moved", { field: field.label, value })] : reasons;
      }).join(" "),
  };
}
