// A manifest or document is whatever its author wrote, so each value is checked where it is used.
export type Data = Record<string, unknown>;

export const asRecord = (value: unknown): Data =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Data) : {};

export const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export const asList = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value];

export const asTexts = (value: unknown): string[] => asList(value).filter((each) => typeof each === "string");

export const dig = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => asRecord(inner)[key], value);
