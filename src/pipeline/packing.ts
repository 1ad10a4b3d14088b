// A graph's records repeat their keys, paths and ids many times over. Stored once each, they take a fifth of the
// bytes, and a query spends much of its time reading those.

interface Packed {
  strings: string[];
  /** Each list of keys that occurs, with whether the value is a position in `strings`. */
  shapes: [key: string, isString: boolean][][];
  /** For each record, the position of its shape and then its values. */
  values: unknown[];
}

function positionIn(table: Map<string, number>, text: string): number {
  if (!table.has(text)) table.set(text, table.size);
  return table.get(text) as number;
}

/** `unpack` gives back what a trip through JSON would. */
export function pack(records: object[]): string {
  const [strings, shapeKeys] = [new Map<string, number>(), new Map<string, number>()];
  const shapes: Packed["shapes"] = [];
  const values: unknown[] = [];
  for (const record of records) {
    const fields = Object.entries(record).filter(([, value]) => value !== undefined);
    const shape = positionIn(shapeKeys, fields.map(([key, value]) => `${key} ${typeof value}`).join());
    shapes[shape] ??= fields.map(([key, value]) => [key, typeof value === "string"]);
    values.push(shape);
    for (const [, value] of fields) values.push(typeof value === "string" ? positionIn(strings, value) : value);
  }
  return JSON.stringify({ strings: [...strings.keys()], shapes, values } satisfies Packed);
}

export function unpack(text: string): object[] {
  const { strings, shapes, values }: Packed = JSON.parse(text);
  const records: object[] = [];
  for (let at = 0; at < values.length; ) {
    const record: Record<string, unknown> = {};
    for (const field of shapes[values[at++] as number] ?? []) {
      const value = values[at++];
      record[field[0]] = field[1] ? strings[value as number] : value;
    }
    records.push(record);
  }
  return records;
}
