// The shape of a failure. A call is never rejected, since browsers hide the message of a rejection.

/** @import { Failure, Problems } from "../types.d.ts" */

/**
 * @param {string} error
 * @param {Problems} [fields]
 * @returns {Failure}
 */
export const failure = (error, fields = []) => ({
  status: "error",
  error,
  ...(fields[0] && { fields: Object.fromEntries(fields) }),
});

/**
 * @param {unknown} answer
 * @returns {answer is Failure}
 */
export const isFailure = (answer) => /** @type {Failure} */ (answer)?.status === "error";

/** An error whose message is ready for the agent. */
export class Refusal extends Error {
  /** @override */
  name = "Refusal";

  /**
   * @param {string} message
   * @param {{ fields?: Problems, forPerson?: string }} [details] `forPerson` stands in for a
   *   message that holds keys or a raw reply.
   */
  constructor(message, details) {
    super(message);
    this.details = details;
  }
}

/**
 * By name, since each published module has its own copy of the class.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
export const isRefusal = (error) => error instanceof Error && error.name === "Refusal";
