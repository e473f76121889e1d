/** A message in OpenAI's or Anthropic's shape. A plain string is the user's. */
export type Message =
  | string
  | {
      role: string;
      content?: unknown;
      name?: string | null;
      /** The file, URL or record that the content is from. */
      origin?: string;
      at?: string | Date;
    };

export interface InConversation {
  /** A pinned key may leave it out. */
  subject?: string;
  /** None means the subject's standing conversation. */
  conversation?: string;
}

export interface AddOptions extends InConversation {
  tags?: string[];
  metadata?: Record<string, unknown>;
  expiresAt?: string | Date;
  capture?: "extract" | "automatic" | "whole" | "none";
}

export interface SearchOptions extends InConversation {
  limit?: number;
  maxTokens?: number;
  tags?: string[];
  metadata?: Record<string, unknown>;
}

export interface GateOptions extends InConversation {
  conversation: string;
  /** Your own name for this tool call, with which you ask again. */
  ref?: string;
}

export interface Memory {
  id: string;
  kind: "fact" | "quote" | "note" | "procedure";
  text?: string | null;
  status: string;
  trust: "unverified" | "verified" | "approved";
  trustedOrigin?: boolean;
  scope: "personal" | "workspace";
  subject?: string | null;
  conversation?: string | null;
  sources: string[];
  tags: string[];
  metadata?: Record<string, unknown> | null;
  writtenAt: string;
  claimedAt?: string | null;
  expiresAt?: string | null;
}

/** What became of one message. */
export interface Receipt {
  sources: string[];
  status: "added" | "known" | "empty" | "erased" | "withheld";
}

export interface Added {
  sources: string[];
  memories: Memory[];
  pending: number;
  messages: Receipt[];
  compromised: boolean;
}

export interface Found {
  memories: Memory[];
  /** The same memories as one labelled block for a prompt. */
  context: string;
  /** How many more `maxTokens` left out. */
  omitted: number;
  withheld: number;
  compromised: boolean;
}

/** The gate's decision. Run the tool only on `allow`. */
export interface Answer {
  id: string;
  decision: "allow" | "deny" | "needs_approval";
  reason?: string | null;
  repeat: boolean;
}
