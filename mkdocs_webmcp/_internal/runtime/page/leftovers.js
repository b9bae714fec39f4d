// Tells a value that an agent gave from one that was merely still in the form.
//
// The browser fires no event for a value that a call leaves unchanged, and does not say which
// parameters the call had. But it marks each control that it writes as dirty, and a dirty control
// stops following its default. So values that stay on view are parked: made the default of a
// freshly reset form. Whichever still follows its default at the next call was left out of it.

/** @import { Field } from "./field.js" */
/** @import { WebMCPForm } from "./form.js" */

/**
 * @param {Field} field
 * @param {string[]} values
 */
function setDefault(field, values) {
  for (const choice of field.choices ?? []) {
    choice.toggleAttribute(field.on, values.includes(choice.value));
  }
  // A password must not show up in an attribute.
  if (!field.choices && !/password|file|hidden/.test(field.type)) {
    Reflect.set(field.control, "defaultValue", values[0] ?? "");
  }
}

/**
 * @param {Field} field
 * @param {string[]} original
 * @returns {boolean} Whether the field followed the change of its default.
 */
function unpark(field, original) {
  const held = field.read();
  const [chosen] = field.chosen ?? [];
  let followed = false;
  if (chosen) {
    // A select falls back to its first enabled option, which may be this very one.
    if (field.isSelect) chosen.disabled = true;
    chosen.removeAttribute(field.on);
    followed = !Reflect.get(chosen, field.on);
    if (field.isSelect) chosen.disabled = false;
  }
  setDefault(field, original);
  if (!chosen) followed = !field.holds(held);
  field.write(held);
  return followed;
}

/**
 * @param {WebMCPForm} element
 * @returns {(() => Field[]) | undefined} Undoes it, and lists the fields not written since.
 */
export function park({ form, fields }) {
  // A reset would lose a chosen file or a half-typed date for good.
  const fragile = (/** @type {Field} */ field) =>
    field.control.validity.badInput || (field.type === "file" && field.read()[0]);
  if (fields.some(fragile)) return undefined;

  const parked = fields.map((field) => {
    const { defaultValue } = /** @type {HTMLInputElement} */ (field.control);
    return { field, held: field.read(), original: field.choices ? field.initial : [defaultValue] };
  });
  for (const { field, held } of parked) setDefault(field, held);
  const ours = { capture: true, once: true };
  addEventListener("reset", (event) => event.stopImmediatePropagation(), ours);
  HTMLFormElement.prototype.reset.call(form);
  for (const { field, held } of parked) if (!field.holds(held)) field.write(held);

  return () => parked.filter(({ field, original }) => unpark(field, original)).map((p) => p.field);
}
