import { packedText, unpack } from "./packing.ts";

/** One entry of a ledger, as it is saved. */
export interface SavedEntry {
  kind: string;
  key: string;
  /** The positions of the entries that it read. */
  reads: ArrayLike<number>;
  /** Its value, packed. Empty where none is kept. */
  packed: string | Uint8Array;
}

interface Header {
  kinds: string[];
  keys: string[];
  /** The entries whose values, one after another, make each list. */
  lists: Record<string, number[]>;
  entries: number;
  reads: number;
}

// The bytes are the header's length, the header as JSON, a row of numbers for each entry, all reads, and all values.
const [KIND, KEY, READS_END, VALUE_END, ROW] = [0, 1, 2, 3, 4];
const WORD = 4;

function numbering(): [number: (text: string) => number, texts: string[]] {
  const [numbers, texts] = [new Map<string, number>(), [] as string[]];
  const numberOf = (text: string): number => {
    if (!numbers.has(text)) numbers.set(text, texts.push(text) - 1);
    return numbers.get(text) as number;
  };
  return [numberOf, texts];
}

export function encodeState(entries: SavedEntry[], lists: Header["lists"]): Buffer {
  const [[kindNumber, kinds], [keyNumber, keys]] = [numbering(), numbering()];
  const readCount = entries.reduce((sum, { reads }) => sum + reads.length, 0);
  const numbers = new Uint32Array(entries.length * ROW + readCount);
  let [row, readsEnd, valueEnd] = [0, 0, 0];
  for (const { kind, key, reads, packed } of entries) {
    numbers.set(reads, entries.length * ROW + readsEnd);
    readsEnd += reads.length;
    valueEnd += typeof packed === "string" ? Buffer.byteLength(packed) : packed.length;
    numbers[row + KIND] = kindNumber(kind);
    numbers[row + KEY] = keyNumber(key);
    numbers[row + READS_END] = readsEnd;
    numbers[row + VALUE_END] = valueEnd;
    row += ROW;
  }
  const header = JSON.stringify({ kinds, keys, lists, entries: entries.length, reads: readCount } satisfies Header);
  const bytes = Buffer.allocUnsafe(WORD + Buffer.byteLength(header) + numbers.byteLength + valueEnd);
  let at = bytes.writeUInt32LE(Buffer.byteLength(header));
  const put = (part: string | Uint8Array): void => {
    if (typeof part === "string") at += bytes.write(part, at);
    else {
      bytes.set(part, at);
      at += part.length;
    }
  };
  put(header);
  put(new Uint8Array(numbers.buffer));
  for (const { packed } of entries) put(packed);
  return bytes;
}

/** A saved ledger. A value is decoded when it is first asked for. */
export class State {
  private readonly header: Header;
  private readonly numbers: Uint32Array;
  private readonly values: Buffer;

  /** `decoded` holds the values that are at hand already, by position. */
  constructor(
    readonly bytes: Buffer,
    readonly decoded: unknown[] = [],
  ) {
    const start = WORD + bytes.readUInt32LE();
    this.header = JSON.parse(bytes.toString("utf8", WORD, start));
    this.numbers = new Uint32Array(this.header.entries * ROW + this.header.reads);
    const end = start + this.numbers.byteLength;
    bytes.copy(new Uint8Array(this.numbers.buffer), 0, start, end);
    this.values = bytes.subarray(end);
  }

  get size(): number {
    return this.header.entries;
  }

  private cell(position: number, column: number): number {
    return position < 0 ? 0 : (this.numbers[position * ROW + column] as number);
  }

  kindAt(position: number): string {
    return this.header.kinds[this.cell(position, KIND)] as string;
  }

  keyAt(position: number): string {
    return this.header.keys[this.cell(position, KEY)] as string;
  }

  readsAt(position: number): Uint32Array {
    const start = this.size * ROW;
    return this.numbers.subarray(start + this.cell(position - 1, READS_END), start + this.cell(position, READS_END));
  }

  bytesAt(position: number): Buffer {
    return this.values.subarray(this.cell(position - 1, VALUE_END), this.cell(position, VALUE_END));
  }

  textAt(position: number): string {
    return this.values.toString("utf8", this.cell(position - 1, VALUE_END), this.cell(position, VALUE_END));
  }

  valueAt(position: number): unknown {
    this.decoded[position] ??= unpack(this.bytesAt(position));
    return this.decoded[position];
  }

  /** The values of one of the lists that it was saved with. */
  list<T>(name: string): T[] {
    return (this.header.lists[name] ?? []).map((position) => this.valueAt(position) as T);
  }

  /** Those of a list's values in which a string may hold some text. The others are not decoded. */
  listHolding<T>(name: string, text: string): T[] {
    const wanted = packedText(text);
    return (this.header.lists[name] ?? [])
      .filter((position) => this.bytesAt(position).includes(wanted))
      .map((position) => this.valueAt(position) as T);
  }
}
