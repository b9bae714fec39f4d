// A click on an unavailable option says why, and offers the shortest way to it.

/** @import { Controller } from "../controller.js" */

import { captionOf } from "../../core/values.js";
import { wayOut } from "../../core/way-out.js";

/** @param {Controller} controller */
export function explainUnavailable(controller) {
  const { call, host, rules, say, specs, view } = controller;
  host.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLInputElement && target.ariaDisabled)) return;
    event.preventDefault();
    // The box counts as ticked until this event is over, and nobody else must see that.
    event.stopImmediatePropagation();
    const end = specs.findIndex(({ name }) => name === target.name) + 1;
    const changes = wayOut(rules.standings(call.layers.entries).slice(0, end), target.value);
    const inWords = specs.filter(({ name }) => changes?.has(name)).map((field) => {
      const entry = changes?.get(field.name) ?? [];
      const captions = entry.map((value) => field.options ? captionOf(field, value) : "✓");
      return `${field.label}: ${captions.join(" + ") || "✗"}`;
    });
    const action = changes && {
      label: say("way_out", { changes: inWords.join(", ") }),
      run() {
        // The button goes with the note, so the focus needs a new place.
        target.focus();
        controller.change(changes);
      },
    };
    call.note({ text: target.title, field: target.name, action });
    view.note.scrollIntoView({ block: "nearest" });
  }, true);
}
