// Runs in Deno: imports a site's module, and answers one call for each line of its input.
// The limits are Deno's permissions and those of runner.py. Nothing here has to be trusted.

/// <reference lib="deno.ns" />

const [moduleUrl] = Deno.args;
const output = Deno.stdout.writable.getWriter();

// These store to the disk, or start a new global scope that could, and need no permission.
for (const name of ["caches", "localStorage", "sessionStorage", "Worker"]) {
  Reflect.deleteProperty(globalThis, name);
}

/** @param {string} line */
async function answerCall(line) {
  const { id, call } = JSON.parse(line);
  let reply;
  try {
    const { callTool } = await import(moduleUrl);
    reply = JSON.stringify({ answer: await callTool(call) });
  } catch (error) {
    reply = JSON.stringify({ thrown: String(error) });
  }
  // On a line of its own, whatever the site has printed.
  await output.write(new TextEncoder().encode(`\n${id}${reply}\n`));
}

let pending = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const lines = (pending + text).split("\n");
  pending = lines.pop() ?? "";
  lines.forEach(answerCall);
}
// The server has gone.
Deno.exit();
