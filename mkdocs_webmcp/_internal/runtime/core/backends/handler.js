/** @import { Submission } from "../../types.d.ts" */

import { load } from "../../page/run.js";

/** @param {Submission<{ url: string }>} submission */
export default async function handler({ settings, values, form, agentInvoked, signal, say }) {
  const module = await load(new URL(settings.url, document.baseURI).href, say);
  signal.throwIfAborted();
  return module.default(values, { form, agentInvoked, signal });
}
