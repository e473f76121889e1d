import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Stands in for Claude Code: it runs the hooks and the MCP server that a project's settings name. */
export class Host {
  /** Each value that crossed the boundary, with the SDK's type for it. */
  crossed = [];

  constructor(project) {
    const read = (file) => JSON.parse(readFileSync(join(project, file), "utf8"));
    this.project = project;
    this.settings = this.typed("Settings", read(".claude/settings.local.json"));
    this.server = this.typed("McpStdioServerConfig", read(".mcp.json").mcpServers["memory-ledger"]);
  }

  typed(type, value) {
    this.crossed.push([type, value]);
    return value;
  }

  async fire(name, session, fields) {
    const base = { hook_event_name: name, session_id: session, cwd: this.project, transcript_path: "" };
    const event = JSON.stringify(this.typed(`${name}HookInput`, { ...base, ...fields }));
    const [{ matcher = "", hooks }] = this.settings.hooks[name];
    assert.match(fields.source ?? "", new RegExp(matcher));
    const [hook] = hooks;
    if (hook.type === "command") {
      return this.typed("SyncHookJSONOutput", JSON.parse(execFileSync(hook.command, hook.args, { input: event })));
    }
    const headers = { ...hook.headers, "Content-Type": "application/json" };
    const response = await fetch(hook.url, { method: "POST", headers, body: event });
    assert.equal(response.status, 200);
    return this.typed("SyncHookJSONOutput", await response.json());
  }

  /** Runs the tool unless a hook objects, and answers with the last hook's reply. */
  async use(session, tool_name, input, run) {
    const call = { tool_name, tool_input: input, tool_use_id: crypto.randomUUID() };
    const before = await this.fire("PreToolUse", session, call);
    if (before.hookSpecificOutput?.permissionDecision) return before;
    const tool_input = before.hookSpecificOutput?.updatedInput ?? input;
    return this.fire("PostToolUse", session, { ...call, tool_input, tool_response: await run(tool_input) });
  }

  async callMcp(name, args) {
    const server = spawn(this.server.command, this.server.args, { stdio: ["pipe", "pipe", "inherit"] });
    const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const send = (message) => server.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
    const clientInfo = { name: "host", version: "1" };
    send({ id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } });
    await replies.next();
    send({ method: "notifications/initialized" });
    send({ id: 2, method: "tools/call", params: { name, arguments: args } });
    const { result } = JSON.parse((await replies.next()).value);
    server.stdin.end();
    await once(server, "exit");
    assert.ok(!result.isError, JSON.stringify(result));
    return result;
  }
}
