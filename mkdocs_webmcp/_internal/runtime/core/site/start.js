// All that a browser without WebMCP loads for the site tools. Hence it asks for itself, where
// every other module leaves the browser's API to webmcp.js.
if ("modelContext" in document || "modelContext" in navigator) {
  import("./tools.js").then((tools) => tools.registerAll());
}
