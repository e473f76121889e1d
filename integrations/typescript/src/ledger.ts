import { Connection, type LedgerOptions, type Query } from "./connection.js";
import { ToolRefused, ToolResultWithheld } from "./errors.js";
import type { Added, AddOptions, Answer, Found, GateOptions, Message, SearchOptions } from "./types.js";

/** A ledger over HTTP. Every failure of a call is a `LedgerError`. */
export class Ledger {
  readonly #connection: Connection;

  constructor(options: LedgerOptions = {}) {
    this.#connection = new Connection(options);
  }

  /** Adds messages to a conversation, and remembers what they say. */
  add<M extends Message>(messages: M | readonly M[], options: AddOptions = {}): Promise<Added> {
    return this.request("POST", "/v1/add", { ...options, messages });
  }

  /** Recalls a subject's memories: best first, or newest first with no query. */
  search(query?: string | null, options: SearchOptions = {}): Promise<Found> {
    return this.request("POST", "/v1/search", { ...options, query });
  }

  /** Asks whether a tool may run. */
  gate(name: string, args: object, options: GateOptions): Promise<Answer> {
    return this.request("POST", "/v1/gate", { ...options, name, arguments: args });
  }

  /**
   * Wraps a tool, so that it runs only if the gate allows it, and its outcome and result are recorded. The tool's first
   * parameter has its arguments; any others, such as a framework's context, are passed on unseen.
   */
  gated<A extends object, More extends unknown[], R>(
    name: string,
    tool: (args: A, ...more: More) => R,
    { subject, conversation }: Omit<GateOptions, "ref">,
  ): (args: A, ...more: More) => Promise<Awaited<R>> {
    const report = async (answer: Answer, outcome: string, result: unknown) => {
      await this.request("POST", `/v1/actions/${answer.id}/outcome`, { outcome });
      const added = await this.add({ role: "tool", name, content: textOf(result) }, { subject, conversation });
      if (added.messages[0]?.status === "withheld") {
        throw new ToolResultWithheld();
      }
    };
    return async (args, ...more): Promise<Awaited<R>> => {
      const answer = await this.gate(name, args, { subject, conversation });
      if (answer.decision !== "allow") {
        throw new ToolRefused(answer);
      }
      let result: Awaited<R>;
      try {
        result = await tool(args, ...more);
        requireFinished(result);
      } catch (error) {
        await report(answer, "failed", error);
        throw error;
      }
      await report(answer, "executed", result);
      return result;
    };
  }

  /** Calls any other route, and returns its JSON. The path is already percent-encoded. */
  request<T = unknown>(method: string, path: string, body?: object, query?: Query): Promise<T> {
    return this.#connection.send(method.toUpperCase(), path, body, query) as Promise<T>;
  }
}

/** An error's text reaches the model too, so it is a result like any other. */
function textOf(result: unknown): string {
  const text =
    result instanceof Error ? result.message : typeof result === "string" ? result : JSON.stringify(result ?? null);
  return text.trim() === "" ? "null" : text;
}

/** The ledger would not see what a stream yields later. */
function requireFinished(result: unknown): void {
  if (result instanceof Response || Symbol.asyncIterator in Object(result)) {
    throw new TypeError("A gated tool returns its whole result, and not a stream");
  }
}
