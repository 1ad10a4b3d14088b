export type AtlasMap = Record<string, never>;
