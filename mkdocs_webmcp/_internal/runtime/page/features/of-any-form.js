/** @import { Job } from "../../core/call.d.ts" */
/** @import { Drawn } from "../types.d.ts" */
/** @import { WebMCPForm } from "../form.js" */

import { runBackend } from "../run-backend.js";
import { startFeatures } from "./start.js";

export default (/** @type {WebMCPForm} */ host) => {
  /** @type {Promise<Drawn>} */
  let latest = Promise.resolve({ answer: undefined });
  startFeatures(host, (sent, outdated) => {
    const controller = new AbortController();
    const run = () => runBackend(host, /** @type {Job} */ ({ sent, edited: {}, controller }));
    // A lookup's runs all need one file. They take turns, or each key would restart its download.
    if (host.config.kind === "lookup") {
      return latest = latest.then((earlier) => outdated.aborted ? earlier : run());
    }
    outdated.addEventListener("abort", () => controller.abort());
    return run();
  });
};
