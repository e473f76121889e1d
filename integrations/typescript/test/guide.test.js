// The programs run in the current folder, so they import the package that is installed there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newTenant, skip } from "../../outside-clients/node/tenant.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const model = 'const askModel = (context) => context.split("\\n").slice(2, -1).join("\\n") || "Noted.";';
const snippets = [...read("../../../docs/agent-guide.md").matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);

for (const [name, input] of [
  ["the guide", [model, ...snippets].join("\n")],
  ["the example", read("../examples/agent.js")],
]) {
  test(name, { skip }, async () => {
    const { admin, key } = await newTenant();
    await admin("POST", "/v1/policy/init", { preset: "assistant" });

    const env = { ...process.env, LEDGER_KEY: key };
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input, env, encoding: "utf8" });

    assert.match(printed, /My landlord is rui@flats\.invalid/);
    assert.deepEqual(printed.match(/Sent to \S+/g), ["Sent to rui@flats.invalid."]);
    assert.match(printed, /once a person has approved/);
    assert.equal((await admin("GET", "/v1/leads")).leads.length, 1);
  });
}
