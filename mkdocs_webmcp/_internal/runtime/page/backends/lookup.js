/** @import { Lookup, Matches } from "../../core/lookup/types.d.ts" */

import { answerFrom, findMatches } from "../../core/backends/lookup.js";
import { drawnBackend } from "../show/outcome.js";
import { showTable } from "../show/table.js";

/** @type {ReturnType<typeof drawnBackend>} */
export default (config, job, context) => {
  /** @type {Matches} People can go on past the rows of the answer, so the table needs them all. */
  let matches;
  return drawnBackend(
    async (/** @type {Lookup} */ lookup, values) => {
      matches = await findMatches(lookup, values, context);
      // A person cannot see, or clear, an offset that a failed call has left in the form.
      if (!context.agentInvoked) matches.skipped = 0;
      return answerFrom(matches, lookup);
    },
    (_answer, lookup) => showTable(matches, lookup, context.say),
  )(config, job, context);
};
