import { randomBytes } from "node:crypto";
import { unpack } from "./packing.ts";

/** One entry of a ledger, as it is saved. */
export interface SavedEntry {
  /** Its number in the state, by which others name it. */
  position: number;
  kind: string;
  key: string;
  /** The positions of the entries that it read. */
  reads: ArrayLike<number>;
  /** Its value, packed. Empty where this layer keeps none. */
  packed: string | Uint8Array;
  /** The same value, if it is at hand. */
  value?: unknown;
}

/** What a layer says of the state that it is the top of. */
export interface StateOutline {
  /** The id of the layer that this one patches. */
  baseId?: string;
  /** How many entries the state has. */
  size: number;
  /** The entries whose values, one after another, make each list. */
  lists: Record<string, number[]>;
}

interface Header extends StateOutline {
  id: string;
  kinds: string[];
  keys: string[];
  rows: number;
  reads: number;
}

// The bytes are the header's length, the header as JSON, a row of numbers for each entry, all reads, and all values.
const [POSITION, KIND, KEY, READS_END, VALUE_END, ROW] = [0, 1, 2, 3, 4, 5];
const WORD = 4;

function numbering(): [number: (text: string) => number, texts: string[]] {
  const [numbers, texts] = [new Map<string, number>(), [] as string[]];
  const numberOf = (text: string): number => {
    if (!numbers.has(text)) numbers.set(text, texts.push(text) - 1);
    return numbers.get(text) as number;
  };
  return [numberOf, texts];
}

function encode(entries: SavedEntry[], outline: StateOutline): Buffer {
  const [[kindNumber, kinds], [keyNumber, keys]] = [numbering(), numbering()];
  const readCount = entries.reduce((sum, { reads }) => sum + reads.length, 0);
  const numbers = new Uint32Array(entries.length * ROW + readCount);
  let [row, readsEnd, valueEnd] = [0, 0, 0];
  for (const { position, kind, key, reads, packed } of entries) {
    numbers.set(reads, entries.length * ROW + readsEnd);
    readsEnd += reads.length;
    valueEnd += typeof packed === "string" ? Buffer.byteLength(packed) : packed.length;
    numbers[row + POSITION] = position;
    numbers[row + KIND] = kindNumber(kind);
    numbers[row + KEY] = keyNumber(key);
    numbers[row + READS_END] = readsEnd;
    numbers[row + VALUE_END] = valueEnd;
    row += ROW;
  }
  const id = randomBytes(16).toString("hex");
  const header = JSON.stringify({
    ...outline,
    id,
    kinds,
    keys,
    rows: entries.length,
    reads: readCount,
  } satisfies Header);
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

/** Some entries of a ledger, as one file of the cache holds them. A value is decoded when it is first asked for. */
export class Layer {
  readonly header: Header;
  private readonly numbers: Uint32Array;
  private readonly values: Buffer;

  static of(entries: SavedEntry[], outline: StateOutline): Layer {
    return new Layer(
      encode(entries, outline),
      entries.map(({ value }) => value),
    );
  }

  /** `decoded` holds the values that are at hand already, by row. */
  constructor(
    readonly bytes: Buffer,
    private readonly decoded: unknown[] = [],
  ) {
    const start = WORD + bytes.readUInt32LE();
    this.header = JSON.parse(bytes.toString("utf8", WORD, start));
    this.numbers = new Uint32Array(this.header.rows * ROW + this.header.reads);
    const end = start + this.numbers.byteLength;
    bytes.copy(new Uint8Array(this.numbers.buffer), 0, start, end);
    this.values = bytes.subarray(end);
    this.decoded.length = this.header.rows;
  }

  private cell(row: number, column: number): number {
    return row < 0 ? 0 : (this.numbers[row * ROW + column] as number);
  }

  positionAt(row: number): number {
    return this.cell(row, POSITION);
  }

  kindAt(row: number): string {
    return this.header.kinds[this.cell(row, KIND)] as string;
  }

  keyAt(row: number): string {
    return this.header.keys[this.cell(row, KEY)] as string;
  }

  readsAt(row: number): Uint32Array {
    const start = this.header.rows * ROW;
    return this.numbers.subarray(start + this.cell(row - 1, READS_END), start + this.cell(row, READS_END));
  }

  hasValueAt(row: number): boolean {
    return this.cell(row, VALUE_END) > this.cell(row - 1, VALUE_END);
  }

  bytesAt(row: number): Buffer {
    return this.values.subarray(this.cell(row - 1, VALUE_END), this.cell(row, VALUE_END));
  }

  valueAt(row: number): unknown {
    this.decoded[row] ??= unpack(this.bytesAt(row));
    return this.decoded[row];
  }

  entryAt(row: number): SavedEntry {
    return {
      position: this.positionAt(row),
      kind: this.kindAt(row),
      key: this.keyAt(row),
      reads: this.readsAt(row),
      packed: this.bytesAt(row),
      value: this.decoded[row],
    };
  }
}
