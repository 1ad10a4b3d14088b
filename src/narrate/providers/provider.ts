export const RETRIES = 2;

/** Where the calls go. It comes from whoever runs archatlas, and never from the repository. */
export interface ModelEndpoint {
  key?: string;
  url?: string;
}

export interface Connection extends ModelEndpoint {
  model: string;
  maxOutputTokens: number;
  timeoutMs: number;
}

export interface Prompt {
  instructions: string;
  content: string;
  schema: Record<string, unknown>;
}

export type Failure =
  | "refused"
  | "cut-off"
  | "context-full"
  | "bad-key"
  | "bad-request"
  | "rate-limit"
  | "time-out"
  | "unreachable"
  | "server";

export type ModelReply = { text: string } | { failure: Failure; status?: number };

export type Ask = (prompt: Prompt) => Promise<ModelReply>;

/**
 * An SDK's error, by its kind alone. Its words are dropped, since a server may echo the key or the source in them.
 * Both SDKs give their errors the same classes.
 */
export function failureOf(error: unknown, TimeOut: new () => Error): ModelReply {
  if (error instanceof TimeOut) return { failure: "time-out" };
  const { status } = error as { status?: number };
  if (status === undefined) return { failure: "unreachable" };
  if (status === 401 || status === 403) return { failure: "bad-key", status };
  if (status === 429) return { failure: "rate-limit", status };
  return { failure: status < 500 ? "bad-request" : "server", status };
}

/** A redirect would take the key and the source to a host that nobody named. */
export const CLIENT_OPTIONS = { maxRetries: RETRIES, logLevel: "off", fetchOptions: { redirect: "error" } } as const;

/** The SDKs insist on a key, which a local server doesn't need. Without one they would look for the user's own. */
export const NO_KEY = "none";
