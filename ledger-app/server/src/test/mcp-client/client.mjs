// Lets a test drive the official SDK's client: one JSON instruction a line in, one JSON result a line out.
import { createInterface } from "node:readline";
import * as current from "@modelcontextprotocol/client";
import * as currentStdio from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const patient = { timeout: 240_000 };
let client, transport;

const instructions = {
  // The server is an entry of a client's "mcpServers".
  async connect(server) {
    transport = server.url
      ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
      : new StdioClientTransport(server);
    client = new Client({ name: "test", version: "1" });
    await client.connect(transport, patient);
    // From here on the client holds every result to its tool's output schema.
    return client.listTools(undefined, patient);
  },
  // The SDK's second major version, held to the revision that has no sessions.
  async connectStateless(server) {
    transport = server.url
      ? new current.StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
      : new currentStdio.StdioClientTransport(server);
    client = new current.Client({ name: "test", version: "1" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    await client.connect(transport, patient);
    return client.listTools(undefined, patient);
  },
  call: (params) =>
    client instanceof Client ? client.callTool(params, undefined, patient) : client.callTool(params, patient),
  async close() {
    await transport.terminateSession?.();
    await client.close();
    return {};
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, argument] = JSON.parse(line);
  console.log(JSON.stringify(await instructions[name](argument).catch((error) => ({ thrown: error.message }))));
}
