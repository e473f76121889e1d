import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newTenant, skip, url } from "./tenant.js";

process.env.MEM0_TELEMETRY = "false";
const { MemoryClient, MemoryNotFoundError, ValidationError } = await import("mem0ai");

const connect = async () => new MemoryClient({ apiKey: (await newTenant()).key, host: `${url}/mem0` });
const user = (content) => [{ role: "user", content }];
const texts = (reply) => reply.results.map((memory) => memory.memory);
const filters = { userId: "ana" };

test("the guide", { skip }, async () => {
  const guide = readFileSync(new URL("../../../docs/mem0.md", import.meta.url), "utf8");
  const input = guide.match(/```js\n(.*?)```/s)[1].replace("http://127.0.0.1:8420", url);
  const env = { ...process.env, LEDGER_KEY: (await newTenant()).key };

  const printed = execFileSync(process.execPath, ["--input-type=module"], { input, env, encoding: "utf8" });

  assert.equal(printed, "I moved to Porto. unverified\n");
});

test("a memory from add to delete", { skip }, async () => {
  const client = await connect();
  await client.ping();
  const ids = { userId: "ana", agentId: "guide", appId: "web", runId: "r1" };
  const added = await client.add(user("I live in Porto."), { ...ids, metadata: { my_topic: "home" } });
  const [{ id, sources }] = added.results;

  await client.update(id, { text: "I live in Faro." });
  const { userId, agentId, appId, runId, memory, metadata } = await client.get(id);
  assert.deepEqual({ userId, agentId, appId, runId }, ids);
  assert.deepEqual([memory, metadata], ["I live in Faro.", { my_topic: "home" }]);
  const { results } = await client.search("where do I live?", { filters: { AND: [filters, { run_id: "r1" }] }, topK: 5 });
  assert.deepEqual(
    results.map((found) => [found.id, found.trust, found.sources]),
    [[id, "unverified", sources]],
  );
  assert.deepEqual(
    (await client.history(id)).map((entry) => [entry.event, entry.newMemory]),
    [
      ["ADD", "I live in Porto."],
      ["UPDATE", "I live in Faro."],
    ],
  );

  await client.delete(id);
  await assert.rejects(client.get(id), MemoryNotFoundError);
});

test("paging, expiry and deleteAll", { skip }, async () => {
  const client = await connect();
  for (const number of [0, 1, 2]) {
    await client.add(user(`note ${number}`), { userId: "ana", runId: `r${number}`, infer: false });
  }
  await client.add(user("old news"), { userId: "ana", infer: false, expirationDate: "2020-01-31" });

  const page = await client.getAll({ filters, page: 1, pageSize: 2 });
  assert.deepEqual([page.count, texts(page)], [3, ["note 2", "note 1"]]);
  assert.match(page.next, /page=2&page_size=2$/);
  await client.deleteAll({ userId: "ana", runId: "r1" });
  assert.deepEqual(texts(await client.getAll({ filters, showExpired: true })), ["old news", "note 2", "note 0"]);

  await client.deleteAll({ userId: "ana" });
  assert.equal((await client.getAll({ filters, showExpired: true })).count, 0);
});

test("what is not supported is refused by name", { skip }, async () => {
  const client = await connect();
  const naming = (name) => (error) => error instanceof ValidationError && error.message.includes(name);

  await assert.rejects(client.search("tea", { filters, rerank: true }), naming("rerank"));
  await assert.rejects(client.add(user("I like tea."), { userId: "ana", sourceId: "x" }), naming("source_id"));
  await assert.rejects(client.deleteAll(), naming("user_id"));
});
