/** @import { FieldSpec } from "../types.d.ts" */

/**
 * What people see for an option. Any other value stands for itself.
 * @param {FieldSpec | undefined} field
 * @param {unknown} value
 */
export const captionOf = (field, value) =>
  field?.captions?.[field.options?.indexOf(String(value)) ?? -1] ?? String(value);
