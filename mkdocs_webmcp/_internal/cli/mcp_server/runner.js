// Runs in Deno: imports a site's module, and answers the calls that come as lines of its input.
// The server sends the next call only when this one has its answer. Until then, a line is a pause.
// The sandbox does not rest on this file, but on Deno's permissions and the limits in runner.py.

/// <reference lib="deno.ns" />

const [moduleUrl] = Deno.args;
const output = Deno.stdout.writable.getWriter();

// These store to the disk, or start a new global scope that could, and need no permission.
for (const name of ["caches", "localStorage", "sessionStorage", "Worker"]) {
  Reflect.deleteProperty(globalThis, name);
}

/** Marks the lines that are about the running call, since the site's code can print too. */
let callId = "";
/** @type {((seconds: number) => void)[]} The requests that have asked for a pause, in order. */
const asking = [];

/** @param {object} reply The site may have printed half a line, so this starts a new one. */
const tell = (reply) =>
  output.write(new TextEncoder().encode(`\n${callId}${JSON.stringify(reply)}\n`));

// After HTTP 429, the server says how long to pause, or ends this process. Only that request is
// sent again: a search that failed would start over, and run into the host's limit once more.
const fetchOnce = fetch;
globalThis.fetch = async (/** @type {Parameters<typeof fetch>} */ ...request) => {
  for (let retries = 0;; retries++) {
    const response = await fetchOnce(...request);
    if (response.status !== 429) return response;
    await response.body?.cancel();
    tell({ limited: response.url, retryAfter: response.headers.get("Retry-After"), retries });
    const seconds = await new Promise((resolve) => asking.push(resolve));
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
};

/** @type {Promise<{ callTool: (call: unknown) => unknown }> | undefined} */
let siteModule;

/** A failed import hides the response's headers, so a fetch finds out how long to wait. */
const importSiteModule = () =>
  import(moduleUrl).catch(async (error) => {
    if (!/\b429\b/.test(error)) throw error;
    await (await fetch(moduleUrl)).body?.cancel();
    // Deno remembers that the plain URL has failed.
    return import(`${moduleUrl}?again`);
  });

/** @param {string} line */
async function receive(line) {
  const { id, call, pause } = JSON.parse(line);
  if (!call) return asking.shift()?.(pause);
  callId = id;
  // What an earlier call has asked after its answer gets no pause.
  asking.length = 0;
  try {
    const { callTool } = await (siteModule ??= importSiteModule());
    await tell({ answer: await callTool(call) });
  } catch (error) {
    await tell({ thrown: String(error) });
  }
}

let pending = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const lines = (pending + text).split("\n");
  pending = lines.pop() ?? "";
  lines.forEach(receive);
}
// The input has closed, so the server has ended.
Deno.exit();
