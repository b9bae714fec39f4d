// Tells a value that an agent gave from one that was in the form anyway.
//
// Chromium does not say which parameters a call had, and fires no event for a value that it leaves
// as it is. But after a write a control stops following its default. So we make each control's value
// its default, and reset it.

/** @import { Field } from "./field.js" */

/** @param {Field} field Only a person's text counts as too long. */
export function wasTyped({ control }) {
  control.setAttribute("maxlength", "0");
  const { tooLong } = control.validity;
  control.removeAttribute("maxlength");
  return tooLong;
}

/**
 * @param {Field} field
 * @param {unknown[]} entry
 */
function setDefault(field, entry) {
  for (const choice of field.choices ?? []) {
    choice.toggleAttribute(field.on, entry.includes(choice.value));
  }
  const text = String(entry[0] ?? "");
  if (!field.choices && field.control.defaultValue !== text) field.control.defaultValue = text;
}

/**
 * A field that cannot be marked counts as left out, so that nothing of the person's can leak.
 * @param {Field} field
 */
export function mark(field) {
  const { control, controls } = field;
  const entry = field.read();
  // Steps count from the default, so a new default could change the tool's schema.
  const changesSchema = control.validity.stepMismatch || control.type === "number" && !entry[0];
  if (/file|hidden/.test(control.type) || changesSchema) return;

  setDefault(field, entry);
  // Resetting their own form would end an open call, so the controls visit another.
  const other = document.body.appendChild(document.createElement("form"));
  other.id = "webmcp--reset";
  for (const part of controls) part.setAttribute("form", other.id);
  HTMLFormElement.prototype.reset.call(other);
  for (const part of controls) part.removeAttribute("form");
  other.remove();
  // A reset makes a select choose its first option.
  if (field.read()[0] !== entry[0]) field.write(entry);
  field.isMarked = true;
}

/** @param {Field} field */
export function wasWritten(field) {
  if (!field.isMarked) return false;
  if (field.on === "selected") {
    const entry = field.read();
    const stays = field.chosen?.some((option) => {
      // Without a default, a select falls back to its first enabled option, maybe this very one.
      option.disabled = true;
      option.removeAttribute("selected");
      const stays = Reflect.get(option, "selected");
      option.disabled = false;
      return stays;
    });
    field.write(entry);
    return stays;
  }
  return field.controls.some((control) => {
    // A copy has the same traces, and can be changed without disturbing the person.
    const copy = /** @type {HTMLInputElement} */ (control.cloneNode(true));
    const state = () => field.choices ? copy.checked : copy.value;
    if (!field.choices) copy.setAttribute("type", "text");
    const before = state();
    copy.toggleAttribute("checked");
    if (!field.choices) copy.defaultValue += "x";
    return state() === before;
  });
}
