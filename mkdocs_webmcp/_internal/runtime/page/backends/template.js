import { runTemplate } from "../../core/backends/template.js";
import { showCode } from "../show/code.js";
import { drawnBackend } from "../show/outcome.js";

export default drawnBackend(runTemplate, showCode);
