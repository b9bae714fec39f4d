// The build has turned the issue form into a link's settings.

import { runLink } from "../../core/backends/link.js";
import { showLink } from "../show/link.js";
import { drawnBackend } from "../show/outcome.js";

export default drawnBackend(runLink, showLink);
