export type Galaxy = Record<string, never>;
