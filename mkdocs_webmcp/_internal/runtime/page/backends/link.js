import { runLink } from "../../core/backends/link.js";
import { showLink } from "../show/link.js";
import { drawnBackend } from "../show/outcome.js";

export default drawnBackend(runLink, showLink);
