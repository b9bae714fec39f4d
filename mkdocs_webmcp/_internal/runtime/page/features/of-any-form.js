/** @import { Job } from "../../core/call.d.ts" */
/** @import { WebMCPForm } from "../form.js" */

import { runBackend } from "../run-backend.js";
import { startFeatures } from "./start.js";

export default (/** @type {WebMCPForm} */ host) =>
  startFeatures(host, (sent, outdated) => {
    const controller = new AbortController();
    outdated.addEventListener("abort", () => controller.abort());
    return runBackend(host, /** @type {Job} */ ({ sent, edited: {}, controller }));
  });
