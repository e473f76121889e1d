import { LedgerError } from "./errors.js";
import { Attempts, safeToRepeat } from "./retries.js";

const DEFAULT_URL = "http://127.0.0.1:8420";

export interface LedgerOptions {
  /** By default LEDGER_URL, or else a server on this machine. */
  url?: string;
  /** By default LEDGER_KEY. */
  key?: string;
  /** For each attempt; a minute by default. */
  timeoutMs?: number;
  /** Four by default; 1 turns retries off. */
  attempts?: number;
  fetch?: typeof fetch;
}

export type Query = Record<string, string | number | boolean | string[] | null | undefined>;

/** One server and one key. Redirects are not followed, so the key goes to no other address. */
export class Connection {
  readonly #url: string;
  readonly #key: string;
  readonly #timeoutMs: number;
  readonly #attempts: number;
  readonly #fetch: typeof fetch;

  constructor(options: LedgerOptions) {
    const environment = typeof process === "undefined" ? {} : process.env;
    this.#url = (options.url ?? environment.LEDGER_URL ?? DEFAULT_URL).trim().replace(/\/+$/, "");
    this.#key = (options.key ?? environment.LEDGER_KEY ?? "").trim();
    this.#timeoutMs = options.timeoutMs ?? 60_000;
    this.#attempts = options.attempts ?? 4;
    this.#fetch = options.fetch ?? ((input, init) => fetch(input, init));
    // Neither message quotes the value, which may be a secret.
    if (!/^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/i.test(this.#url) || !URL.canParse(this.#url)) {
      throw new TypeError(`The URL must look like ${DEFAULT_URL}, with no user, query or fragment`);
    }
    if (!/^[!-~]+$/.test(this.#key)) {
      throw new TypeError("Give a key, or set LEDGER_KEY. It is empty, or has characters that no key has");
    }
    if (![this.#timeoutMs, this.#attempts].every((value) => Number.isInteger(value) && value > 0)) {
      throw new RangeError("timeoutMs and attempts must be positive whole numbers");
    }
  }

  async send(method: string, path: string, body?: object, query: Query = {}): Promise<unknown> {
    const request = new Request(this.#address(path, query), {
      method,
      headers: { Authorization: `Bearer ${this.#key}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      redirect: "manual",
    });
    const attempts = new Attempts(safeToRepeat(method, path, body), this.#attempts);
    for (;;) {
      const outcome = await this.#attempt(request.clone()).catch((error: unknown) => ({ error }));
      if ("response" in outcome && outcome.response.ok) {
        if (outcome.json === undefined) {
          throw new LedgerError("unavailable", "the server's reply is not a ledger's; check the URL");
        }
        return outcome.json;
      }
      const pauseMs =
        "response" in outcome
          ? attempts.afterRefusal(outcome.response, outcome.json)
          : attempts.afterNoReply(outcome.error);
      await new Promise((resume) => setTimeout(resume, pauseMs));
    }
  }

  async #attempt(request: Request): Promise<{ response: Response; json?: unknown }> {
    const response = await this.#fetch(request, { signal: AbortSignal.timeout(this.#timeoutMs) });
    const text = await response.text();
    try {
      return { response, json: JSON.parse(text) };
    } catch {
      return { response };
    }
  }

  #address(path: string, query: Query): URL {
    // Dots would be resolved, and the call would reach another route.
    if (!path.startsWith("/") || /\/(\.|%2e){1,2}(\/|$)/i.test(path)) {
      throw new TypeError("A path starts with a slash, and has no . or .. in it");
    }
    const address = new URL(this.#url + path);
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values ?? []].flat().map(String)) {
        // A server takes an empty value as absent, so an empty subject would mean every subject.
        if (value.trim() === "") {
          throw new LedgerError("invalid_request", `${name} must not be blank`);
        }
        address.searchParams.append(name, value);
      }
    }
    return address;
  }
}
