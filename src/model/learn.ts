export type Learning = Record<string, never>;
