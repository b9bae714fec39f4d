import { runLookup } from "../../core/backends/lookup.js";
import { drawnBackend } from "../show/outcome.js";
import { showTable } from "../show/table.js";

export default drawnBackend(runLookup, showTable);
