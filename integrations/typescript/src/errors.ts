import type { Answer } from "./types.js";

/** A refusal, with the HTTP API's `code`. A server that cannot be reached is `unavailable`. */
export class LedgerError extends Error {
  override name = "LedgerError";

  constructor(
    readonly code: string,
    readonly detail: string,
  ) {
    super(`${code}: ${detail}`);
  }
}

/** The gate did not allow the tool, so it has not run. The message is fit to give to the model. */
export class ToolRefused extends Error {
  override name = "ToolRefused";

  constructor(readonly answer: Answer) {
    super(
      answer.decision === "needs_approval"
        ? `The tool has not run. Call it again once a person has approved the action ${answer.id}.`
        : `The tool has not run. The call was denied: ${String(answer.reason)}.`,
    );
  }
}

/** The tool has run, but an incident withholds what it returned. */
export class ToolResultWithheld extends Error {
  override name = "ToolResultWithheld";

  constructor() {
    super("The tool has run, but its result is withheld as unsafe.");
  }
}
