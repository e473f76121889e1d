import assert from "node:assert/strict";

export const url = process.env.LEDGER_URL;
export const skip = !process.env.LEDGER_OPERATOR_KEY && "run .ci/clients, which starts a server";

const client = (key) => async (method, path, body) => {
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  assert.ok(response.ok, text);
  return JSON.parse(text);
};

/** A new tenant on the scratch server: `admin(method, path, body)` calls it, and `key` is an application's. */
export async function newTenant() {
  const created = await client(process.env.LEDGER_OPERATOR_KEY)("POST", "/v1/tenants", { id: crypto.randomUUID() });
  const admin = client(created.key);
  const { key } = await admin("POST", "/v1/keys", { name: "app", permissions: ["ingest", "capture", "recall", "act"] });
  return { admin, key };
}
