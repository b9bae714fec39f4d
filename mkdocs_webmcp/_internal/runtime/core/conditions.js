// The one grammar of `when`, as `model/conditions.py` compiles it.

/**
 * A field holds `any` of some values, where "" stands for an empty field, or `all` of them.
 * A condition holds if all the tests of one of its alternatives do.
 * @typedef {{ field: string, any?: unknown[], all?: unknown[], not?: boolean }} FieldTest
 * @typedef {FieldTest[][]} Condition
 */

/**
 * @param {Condition} condition
 * @param {(field: string) => unknown[] | undefined} heldBy A field's text, or its chosen options.
 */
export const holds = (condition, heldBy) =>
  condition.some((tests) =>
    tests.every(({ field, any, all, not = false }) => {
      const held = heldBy(field) ?? [];
      /** @param {unknown} wanted */
      const has = (wanted) =>
        wanted === ""
          ? !held[0]
          : held.some((item) => (typeof wanted === "number" ? Number(item) : item) === wanted);
      return not !== (all?.every(has) ?? any?.some(has));
    })
  );
