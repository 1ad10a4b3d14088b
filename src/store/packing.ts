// Facts and graphs repeat a few sets of keys, and their names and paths, many times over. Stored once each, they
// take a tenth of JSON's bytes, and the records that are read back share their strings.
//
// The text is a line of JSON with the tables, and then a stream of codes. A code's two low bits say what it is.

const INTEGER = 0;
const CONSTANT = 1;
const ARRAY = 2;
const OBJECT = 3;
const LARGEST_INTEGER = 2 ** 28;

/** Reading recurses, so what any thread wrote must fit the stack of the main one. */
const DEEPEST = 2500;

// A code is written six bits to a character, which keeps the stream ASCII.
const MORE = 0x40;
const BITS = 0x3f;

type Tables = [constants: unknown[], shapes: string[][]];

/** A list of keys, found by walking from the empty one. */
class Shape {
  private readonly longer = new Map<string, Shape>();
  /** Records of one kind come with their keys in one order, so the last step taken is most often the next. */
  private last: Shape | undefined = undefined;
  /** Its place in the table of the value that was packed as number `packing`. */
  position = 0;
  packing = 0;
  template: Template | undefined = undefined;

  constructor(
    private readonly shorter?: Shape,
    private readonly lastKey = "",
  ) {}

  keys(): string[] {
    const keys: string[] = [];
    for (let shape: Shape = this; shape.shorter; shape = shape.shorter) keys.push(shape.lastKey);
    return keys.reverse();
  }

  followedBy(key: string): Shape {
    if (this.last?.lastKey === key) return this.last;
    this.last = this.longer.get(key);
    if (!this.last) {
      this.last = new Shape(this, key);
      this.longer.set(key, this.last);
    }
    return this.last;
  }
}

const NO_KEYS = new Shape();
let packings = 0;

/** Shared between calls, so that it seldom has to grow. */
let codes = new Int32Array(1 << 16);
let count = 0;

function put(code: number): void {
  if (count === codes.length) {
    const more = new Int32Array(count * 2);
    more.set(codes);
    codes = more;
  }
  codes[count++] = code;
}

function streamOfCodes(): string {
  const bytes = Buffer.allocUnsafe(count * 6);
  let length = 0;
  for (let index = 0; index < count; index++) {
    let code = codes[index] as number;
    for (; code > BITS; code >>>= 6) bytes[length++] = MORE | (code & BITS);
    bytes[length++] = code;
  }
  return bytes.toString("latin1", 0, length);
}

const constantPositions = new Map<unknown, number>();
let shapesWritten: string[][] = [];

function writeObject(record: Record<string, unknown>, depth: number): void {
  const at = count;
  put(OBJECT);
  let shape = NO_KEYS;
  for (const key in record) {
    const value = record[key];
    if (value === undefined) continue;
    shape = shape.followedBy(key);
    write(value, depth);
  }
  if (shape.packing !== packings) {
    shape.packing = packings;
    shape.position = shapesWritten.push(shape.keys()) - 1;
  }
  codes[at] = shape.position * 4 + OBJECT;
}

function write(value: unknown, depth: number): void {
  if (typeof value === "object" && value !== null) {
    if (depth > DEEPEST) throw new RangeError("the data is nested too deeply");
    if (Array.isArray(value)) {
      put(value.length * 4 + ARRAY);
      for (let index = 0; index < value.length; index++) write(value[index], depth + 1);
    } else writeObject(value as Record<string, unknown>, depth + 1);
  } else if (typeof value === "number" && value >>> 0 === value && value < LARGEST_INTEGER) {
    put((value >>> 0) * 4 + INTEGER);
  } else {
    let position = constantPositions.get(value);
    if (position === undefined) {
      position = constantPositions.size;
      constantPositions.set(value, position);
    }
    put(position * 4 + CONSTANT);
  }
}

/** `unpack` gives back what a trip through JSON would. */
export function pack(root: unknown): string {
  packings++;
  count = 0;
  shapesWritten = [];
  constantPositions.clear();
  write(root, 0);
  return `${JSON.stringify([[...constantPositions.keys()], shapesWritten] satisfies Tables)}\n${streamOfCodes()}`;
}

/** The bytes that stand in any packed value with this text in one of its strings. */
export const packedText = (text: string): Buffer => Buffer.from(JSON.stringify(text).slice(1, -1));

/** A copy of a blank record is quicker to fill than an empty one, and takes less memory. */
interface Template {
  keys: string[];
  blank: Record<string, unknown>;
}

const templateFor = (keys: string[]): Template => {
  const shape = keys.reduce((shorter, key) => shorter.followedBy(key), NO_KEYS);
  // `JSON.parse` gives a record just the room that its keys need, and takes "__proto__" for a plain key.
  shape.template ??= { keys, blank: JSON.parse(`{${keys.map((key) => `${JSON.stringify(key)}:null`)}}`) };
  return shape.template;
};

const LINE_END = 10;
const NO_BYTES: Buffer = Buffer.alloc(0);

let stream = NO_BYTES;
let at = 0;
let constants: unknown[] = [];
let templates: Template[] = [];

function read(): unknown {
  let byte = stream[at++] as number;
  let code = byte & BITS;
  for (let shift = 6; byte & MORE; shift += 6) {
    byte = stream[at++] as number;
    code |= (byte & BITS) << shift;
  }
  const kind = code & 3;
  const number = code >>> 2;
  if (kind === CONSTANT) return constants[number];
  if (kind === OBJECT) return readObject(templates[number] as Template);
  if (kind === INTEGER) return number;
  if (number === 0) return [];
  // Made at its full length, it takes no room to grow in.
  const items = new Array<unknown>(number);
  for (let index = 0; index < number; index++) items[index] = read();
  return items;
}

function readObject({ keys, blank }: Template): object {
  const record = { ...blank };
  for (let index = 0; index < keys.length; index++) record[keys[index] as string] = read();
  return record;
}

export function unpack<T>(packed: string | Buffer): T {
  const bytes = typeof packed === "string" ? Buffer.from(packed) : packed;
  const end = bytes.indexOf(LINE_END);
  const tables: Tables = JSON.parse(bytes.toString("utf8", 0, end));
  constants = tables[0];
  templates = tables[1].map(templateFor);
  stream = bytes;
  at = end + 1;
  const value = read() as T;
  // The bytes may be a view of a whole state, which would otherwise stay in memory.
  stream = NO_BYTES;
  return value;
}
