import assert from "node:assert/strict";
import { readReply } from "../../mkdocs_webmcp/_internal/runtime/core/backends/action.js";

const read = (body, type = "application/json") =>
  readReply(new Response(body, { headers: { "Content-Type": type } }), String);

Deno.test("no digit changes", async () => {
  const inexact = ["12345678901234567890", "-9007199254740993", "0.12345678901234567891", "1e400"];
  inexact.push("1e-400", "1000000000000000000000");
  assert.deepEqual((await read(`[${inexact}]`)).reply, inexact);
  const exact = "[0, 0.0, -7, 1.10, 0.1, 2.5E3, 1e-7, 9007199254740991]";
  assert.deepEqual((await read(exact)).reply, JSON.parse(exact));
});

Deno.test("the stated charset decides", async () => {
  const latin = new Uint8Array([0x47, 0x72, 0xfc, 0xdf]);
  assert.equal((await read(latin, 'text/plain; Charset="ISO-8859-1"')).reply, "Grüß");
  assert.equal((await read("Grüß", "text/plain; charset=utf-eight")).reply, "Grüß");
  const byteByByte = [...new TextEncoder().encode("語")].map((byte) => new Uint8Array([byte]));
  assert.equal((await read(ReadableStream.from(byteByByte), "text/plain")).reply, "語");
});

Deno.test("an endless reply is read only up to the limit", async () => {
  let chunks = 0;
  const endless = new ReadableStream({
    pull: (stream) => stream.enqueue(new Uint8Array(100_000).fill(48 + !!++chunks)),
  });
  const { reply, isTooLarge } = await read(endless);
  assert.deepEqual([reply, isTooLarge, chunks < 15], ["1".repeat(2000), true, true]);
  assert.equal((await read(JSON.stringify("a".repeat(999_998)))).reply.length, 999_998);
});

Deno.test("half a JSON value has broken off, and a bare word has not", async () => {
  const bodies = ['{"id": 1', "OK", "", null];
  const brokeOff = await Promise.all(bodies.map(async (body) => (await read(body)).brokeOff));
  assert.deepEqual(brokeOff, [true, false, false, false]);
});
