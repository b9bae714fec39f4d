// All that a browser without WebMCP loads for the site tools. It looks for the API itself, so that
// such a browser need not load webmcp.js.

const START_ATTEMPTS = 5;
const START_WAIT_MS = 10_000;

async function startSiteTools(attempt = 0) {
  try {
    // Browsers remember a failed import, so each attempt needs a URL of its own.
    const url = import.meta.resolve("./tools.js") + (attempt ? `?${attempt}` : "");
    const tools = await new Promise((resolve, reject) => {
      import(url).then(resolve, reject);
      setTimeout(reject, START_WAIT_MS);
    });
    await tools.registerAll();
  } catch (error) {
    if (attempt + 1 < START_ATTEMPTS) setTimeout(startSiteTools, 500 * 3 ** attempt, attempt + 1);
    else console.error("The site tools did not load. Reload the page.", error);
  }
}

if ("modelContext" in document || "modelContext" in navigator) startSiteTools();
