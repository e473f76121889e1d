import { LedgerError } from "./errors.js";

const LONGEST_PAUSE_SECONDS = 10;
const GATE = /^POST \/v1\/(gate|sessions\/[^/]+\/actions)$/;

/** Commands that leave the ledger as one attempt would. One that is not listed is never repeated. */
const REPEATABLE = new RegExp(
  "^(PUT /v1/policy|(PUT|DELETE) /v1/model|DELETE /v1/(keys|sessions)/.+" +
    "|POST /v1/(add|context|search|remember|forget|sources|extractions|imports|suspensions|resumptions|erasures" +
    "|sessions(/[^/]+/(reads|recall|memories|memories/batch))?|(actions|memories)/[^/]+/(outcome|review)" +
    "|incidents(/[^/]+/(verdicts|withdrawal|retests|closure))?))$",
);
const NOT_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];
const CODES: Record<number, string> = {
  401: "unauthenticated",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
  413: "too_large",
  414: "too_large",
  429: "rate_limited",
  431: "too_large",
};

export function safeToRepeat(method: string, path: string, body?: { ref?: unknown }): boolean {
  const route = `${method} ${path}`;
  // With no ref, the gate would take the second attempt for another action.
  return GATE.test(route) ? body?.ref != null : method === "GET" || REPEATABLE.test(route);
}

/** Each method gives the milliseconds to wait before the next attempt, or throws if there is to be none. */
export class Attempts {
  #made = 0;
  #unknown?: LedgerError;

  constructor(
    private readonly safe: boolean,
    private readonly most: number,
  ) {}

  afterNoReply(error: unknown): number {
    const { name, cause } = error as { name?: string; cause?: { code?: string } };
    const why = cause?.code ?? String(name);
    if (NOT_CONNECTED.includes(why)) {
      return this.#pause(this.#unknown ?? new LedgerError("unavailable", `no connection to the ledger: ${why}`), true);
    }
    this.#unknown = new LedgerError("unavailable", `no reply from the ledger, so the outcome is unknown: ${why}`);
    return this.#pause(this.#unknown, this.safe);
  }

  afterRefusal({ status, headers }: Response, problem: unknown): number {
    let failure = refusal(status, problem);
    if (failure.code === "unavailable") {
      this.#unknown = failure;
    } else if (failure.code === "rate_limited") {
      // Being turned away now does not mean that an earlier attempt had no effect.
      failure = this.#unknown ?? failure;
    }
    const asked = Number(/^\d{1,9}$/.exec(headers.get("Retry-After") ?? "")?.[0] ?? 0);
    const again = status === 429 || (this.safe && [502, 503, 504].includes(status));
    return asked * 1000 + this.#pause(failure, again && asked <= LONGEST_PAUSE_SECONDS);
  }

  #pause(failure: LedgerError, again: boolean): number {
    if (!again || ++this.#made === this.most) {
      throw failure;
    }
    // At random, so that clients do not return in step.
    return 50 * (1 + Math.random()) * 2 ** Math.min(this.#made - 1, 5);
  }
}

/** A proxy may answer with no code. The status then decides. */
function refusal(status: number, problem: unknown): LedgerError {
  const { code, detail } = (problem ?? {}) as { code?: unknown; detail?: unknown };
  if (typeof code === "string" && typeof detail === "string") {
    return new LedgerError(code, detail);
  }
  const other = status >= 400 && status < 500 ? "invalid_request" : "unavailable";
  return new LedgerError(CODES[status] ?? other, `the server answered HTTP ${String(status)}; check the URL`);
}
