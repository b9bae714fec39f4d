/** @import { Backend } from "../../types.d.ts" */
/** @import { PageContext } from "../types.d.ts" */

import { load } from "../load.js";
import { drawnBackend } from "../show/outcome.js";
import { showReply } from "../show/readable.js";

/**
 * The one back end outside the core: the author's module gets the form.
 * @type {Backend<{ url: string }, unknown, PageContext>}
 */
const runHandler = async ({ url }, values, context) => {
  const { baseUrl, form, agentInvoked, signal, edited } = context;
  const handler = await load(new URL(url, baseUrl).href, context);
  signal.throwIfAborted();
  return handler(values, { form, agentInvoked, signal, edited });
};

export default drawnBackend(runHandler, showReply);
