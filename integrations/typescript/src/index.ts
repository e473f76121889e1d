export type { LedgerOptions, Query } from "./connection.js";
export { LedgerError, ToolRefused, ToolResultWithheld } from "./errors.js";
export { Ledger } from "./ledger.js";
export type * from "./types.js";
