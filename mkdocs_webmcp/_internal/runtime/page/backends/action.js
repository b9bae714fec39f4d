/** @import { Backend, Success } from "../../types.d.ts" */
/** @import { ServiceRequest } from "../../core/backends/services.js" */
/** @import { PageContext } from "../types.d.ts" */

import { runAction } from "../../core/backends/action.js";
import { runService } from "../../core/backends/services.js";
import { pageHas, textOfPage } from "../page-text.js";
import { drawnBackend } from "../show/outcome.js";
import { showReply } from "../show/readable.js";

const PAGE_READERS = { textOfPage, pageHas };

/** @type {Backend<ServiceRequest, Success, PageContext>} */
const runRequest = (request, values, context) =>
  (request.service ? runService : runAction)(request, values, { ...context, ...PAGE_READERS });

// What a form service sends back is for programs, or is a whole page.
export default drawnBackend(
  runRequest,
  (answer, request, context) => request.service ? {} : showReply(answer, request, context),
);
