import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { Ledger } from "memory-ledger";

const allowed = (response) => response.end('{"id": "act_1", "decision": "allow", "repeat": false}');
const lost = (response) => response.destroy();
const status = (code, headers) => (response) => response.writeHead(code, headers).end("<html>");

async function serve(context, replies) {
  const server = createServer((request, response) => replies[server.requests++](response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => server.close().closeAllConnections());
  return Object.assign(server, { requests: 0, url: `http://127.0.0.1:${server.address().port}` });
}

for (const [name, ref, replies, sent, result] of [
  ["429 is retried for any call", undefined, [status(429), allowed], 2, "allow"],
  ["a lost reply is not, without a ref", undefined, [lost, allowed], 1, "unavailable"],
  ["nor is 503", undefined, [status(503), allowed], 1, "unavailable"],
  ["with a ref both are", "call-1", [lost, status(502), status(504), allowed], 4, "allow"],
  ["an unknown outcome stays unknown", "call-1", [lost, status(429), status(429), status(429)], 4, "unavailable"],
  ["a long Retry-After is the caller's", "call-1", [status(429, { "Retry-After": "11" })], 1, "rate_limited"],
  ["500 is not retried", "call-1", [status(500), allowed], 1, "unavailable"],
  ["a redirect is not followed", "call-1", [status(307, { Location: "/other" }), allowed], 1, "unavailable"],
  ["a page is no reply", "call-1", [status(200)], 1, "unavailable"],
]) {
  test(name, async (context) => {
    const server = await serve(context, replies);
    const got = await new Ledger({ url: server.url, key: "key" }).gate("pay", {}, { conversation: "chat", ref }).then(
      (answer) => answer.decision,
      (failure) => failure.code,
    );
    assert.deepEqual([server.requests, got], [sent, result]);
  });
}

test("a refused connection is retried for any call", async (context) => {
  const server = await serve(context, []);
  await once(server.close(), "close");
  const counting = context.mock.fn(fetch);
  const ledger = new Ledger({ url: server.url, key: "key", attempts: 2, fetch: counting });
  await assert.rejects(ledger.request("POST", "/v1/keys", {}), /no connection/);
  assert.equal(counting.mock.callCount(), 2);
});

test("a wrong setting is refused without quoting it", () => {
  for (const options of [{ url: "http://u:secret@ledger.invalid", key: "k" }, { key: "secret\n1" }]) {
    assert.throws(() => new Ledger(options), (error) => error instanceof TypeError && !error.message.includes("secret"));
  }
});
