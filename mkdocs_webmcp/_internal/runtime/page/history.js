// After Back, a browser restores what the fields held, which may be an agent's values, and leaves
// out what `marks.js` has made a default. So the draft goes into the history entry by itself, as the
// state of a form-associated element, and overrides what the browser restores.

/** @import { Entries } from "../types.d.ts" */
/** @import { Field } from "./field.js" */

/**
 * The fields that browsers themselves keep in the history.
 * @param {Field[]} fields
 */
const restorable = (fields) =>
  fields.filter(({ control }) =>
    !/password|file|hidden/.test(control.type) && control.autocomplete !== "off"
  );

/**
 * @param {Field[]} fields
 * @param {Entries} draft
 */
export const packDraft = (fields, draft) =>
  JSON.stringify(
    restorable(fields).map(({ name, spec }) => [name, draft.get(name) ?? spec.initial]),
  );

/**
 * @param {Field[]} fields
 * @param {string} packed
 */
export function unpackDraft(fields, packed) {
  const draft = new Map(JSON.parse(packed));
  for (const field of restorable(fields)) {
    // On a slow page, the person may be typing already.
    if (!field.isTouched) field.write(draft.get(field.name) ?? field.spec.initial);
  }
}
