// Shows which fields and options apply. Only a select's options are ever disabled: to disable or
// remove a control would change the tool's schema and end an open call.

/** @import { WebMCPForm } from "../form.js" */
/** @import { ActiveFeatures } from "./start.js" */

import { isSame } from "../../core/entries.js";

/**
 * @param {WebMCPForm} host
 * @param {ActiveFeatures} features
 */
export function followConditions(host, features) {
  const { fields, say } = host;
  const current = features.standings;
  /** @type {(index: number, value: unknown) => string | undefined} */
  const captionOf = (index, value) => {
    const { options, captions } = fields[index].spec;
    return captions?.[options?.indexOf(String(value)) ?? -1];
  };
  /** @type {(index: number, value: unknown, condition?: string) => string} */
  const reason = (index, value, condition) =>
    say("option_if", { option: captionOf(index, value), condition });

  host.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLInputElement && target.ariaDisabled)) return;
    event.preventDefault();
    // The box counts as ticked until this event is over, and nobody else must see that.
    event.stopImmediatePropagation();
    features.note(target.title);
  }, true);

  // This also covers a submit that is left to the browser.
  host.addEventListener("formdata", (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    for (const { field, isActive } of current()) if (!isActive) formData.delete(field.name);
  }, true);

  return {
    draw() {
      current().forEach(({ own, isActive, unavailable }, index) => {
        const { box, choices = [] } = fields[index];
        if (own) box?.toggleAttribute("hidden", !isActive);
        box?.removeAttribute("data-inactive");
        for (const choice of choices) {
          const unmet = unavailable.get(choice.value);
          if (!unmet === !choice.title) continue;
          choice.title = unmet ? reason(index, choice.value, unmet.forPerson) : "";
          // The schema lists a disabled option all the same.
          if (choice instanceof HTMLOptionElement) choice.disabled = !!unmet;
          else choice.ariaDisabled = unmet ? "true" : null;
        }
      });
    },

    /** @returns {boolean} Whether any choice had become unavailable, and has moved. */
    moveChoices() {
      const news = current().flatMap(({ field, unavailable, entry }, index) => {
        const { known } = fields[index];
        if (!field.options || isSame(entry, known)) return [];
        fields[index].write(entry);
        const reasons = known.filter((value) => unavailable.has(value))
          .map((value) => reason(index, value, unavailable.get(value)?.forPerson));
        const value = !known.includes(entry[0]) && captionOf(index, entry[0]);
        return value ? [...reasons, say("moved", { field: field.label, value })] : reasons;
      });
      if (!news[0]) return false;
      host.takeChanges();
      features.note(news.join(" "));
      return true;
    },
  };
}
