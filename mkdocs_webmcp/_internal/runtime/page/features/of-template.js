// A picker shows its text at load, so its back end comes in the same file, and takes no request.

/** @import { Template } from "../../core/backends/template.js" */
/** @import { WebMCPForm } from "../form.js" */
/** @import { PageContext } from "../types.d.ts" */

import { failure, isRefusal } from "../../core/answer.js";
import { runTemplate } from "../../core/backends/template.js";
import { valuesOf } from "../../core/values.js";
import { showCode } from "../show/code.js";
import { startFeatures } from "./start.js";

export default (/** @type {WebMCPForm} */ host) =>
  startFeatures(host, (sent) => {
    const template = /** @type {Template} */ (host.config.settings);
    const context = /** @type {PageContext} */ ({ fields: host.specs, say: host.say });
    try {
      const answer = runTemplate(template, valuesOf(host.specs, sent), context);
      return { answer, ...showCode(answer, template, context) };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return { answer: failure(error.message), message: error.details?.forPerson };
    }
  });
