// The shape of a failure. A call is never rejected, since browsers hide the message of a rejection.

/** @import { Failure } from "../types.d.ts" */

/**
 * @param {string} error
 * @param {[string, string][]} [fields] A message for each faulty field or parameter, by name.
 * @returns {Failure}
 */
export const failure = (error, fields = []) => ({
  status: "error",
  error,
  ...(fields[0] && { fields: Object.fromEntries(fields) }),
});

/** An error whose message is ready to be shown. */
export class Refusal extends Error {
  /** @override */
  name = "Refusal";
}

/**
 * By name, since each published module has its own copy of the class.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
export const isRefusal = (error) => error instanceof Error && error.name === "Refusal";
