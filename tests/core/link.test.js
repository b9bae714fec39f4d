import assert from "node:assert/strict";
import { runLink } from "../../mkdocs_webmcp/_internal/runtime/core/backends/link.js";

const say = (key, values = {}) => [key, ...Object.values(values)].join(" ");
const fields = ["to", "title", "text"].map((name) => ({ name, label: `«${name}»`, type: "text" }));
const query = [["subject", [{ field: "title" }]], ["body", ["Hi\n", { field: "text" }]]];
const MAIL = { parts: ["mailto:", { field: "to", isRecipient: true }], query };
const WEB = { parts: ["https://example.org/new"], query };
const run = (settings, values) =>
  runLink(settings, values, { fields, say, baseUrl: "https://example.org/" }).result;

function refusalOf(settings, values) {
  try {
    run(settings, values);
  } catch (refusal) {
    return refusal;
  }
}

Deno.test("mailto follows RFC 6068", () => {
  assert.equal(
    run(MAIL, { to: '"not@me"@example.org', title: "a\nBcc: b", text: "1\r\n2\r3%0A&cc=@" }),
    "mailto:%22not%40me%22@example.org?subject=a%20Bcc%3A%20b" +
      "&body=Hi%0D%0A1%0D%0A2%0D%0A3%250A%26cc%3D%40",
  );
  assert.match(run(MAIL, { to: "a@b.org,c@d.org?cc=e" }), /^mailto:a%40b.org%2Cc@d.org%3Fcc%3De\?/);
  assert.equal(run(WEB, { text: "@" }), "https://example.org/new?body=Hi%0A%40");
});

Deno.test("the cut that is asked for is just enough", () => {
  for (const [settings, max] of [[MAIL, 2000], [WEB, 6000]]) {
    for (const unit of ["a", "ü \n", "語", "😀x"]) {
      const values = { title: "Short", text: unit.repeat(7000) };
      const { message, details } = refusalOf(settings, values);
      const [[name, problem], ...others] = details.fields;
      assert.deepEqual([name, others], ["text", []]);
      assert.ok(message.endsWith(` ${max} text: ${problem}`));
      assert.ok(details.forPerson.endsWith(`«text»: ${problem}`));
      const count = Number(problem.split(" ")[1]);
      const cutBy = (count) => ({ ...values, text: [...values.text].slice(0, -count).join("") });
      assert.ok(run(settings, cutBy(count)).length <= max);
      assert.ok(refusalOf(settings, cutBy(count - 1)));
    }
  }
});

Deno.test("a second field is named if the first is not enough, and no unused one", () => {
  const values = { to: "a".repeat(9000), title: "a".repeat(7000), text: "語".repeat(1000) };
  assert.deepEqual(refusalOf(WEB, values).details.fields, [
    ["text", "link_cut 1000"],
    ["title", "link_cut 1043"],
  ]);
});
