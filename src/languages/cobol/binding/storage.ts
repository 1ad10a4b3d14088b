import { memoize } from "../../../model/collections.ts";
import type { DataItem } from "../syntax/tree.ts";
import { textOf } from "../text/tokens.ts";

// Menus and dispatch tables are written as a row of `FILLER`s with values, which an array redefines. Only the layout of
// the record says which text is whose.

const LARGEST_TABLE = 65_536;
const NOT_TEXT = "\0";

const partsOf = ({ children }: DataItem): DataItem[] =>
  children.filter(({ level, redefines }) => level <= 49 && !redefines);

function elementarySize({ picture = "", usage = "" }: DataItem): number {
  let positions = 0;
  for (const [, symbol = "", count = "1"] of picture.matchAll(/([^()])(?:\((\d+)\))?/g))
    if (!"SVP".includes(symbol)) positions += Number(count);
  if (usage === "COMP-3") return Math.floor(positions / 2) + 1;
  if (usage === "COMP-2") return 8;
  if (/^(COMP|BINARY|POINTER|INDEX)/.test(usage)) return !picture ? 4 : positions <= 4 ? 2 : positions <= 9 ? 4 : 8;
  return positions;
}

/** What the items of a program hold before it runs. */
export class Storage {
  /** The size of one occurrence. */
  private readonly sizeOf: (item: DataItem) => number = memoize((item: DataItem) => {
    const parts = partsOf(item);
    return parts.length === 0 ? elementarySize(item) : parts.reduce((sum, each) => sum + this.extentOf(each), 0);
  });

  private extentOf(item: DataItem): number {
    return Math.max(0, this.sizeOf(item) * (item.occurs ?? 1));
  }

  private readonly imageOf: (item: DataItem) => string = memoize((item: DataItem) => {
    const [size, parts, [value]] = [this.sizeOf(item), partsOf(item), item.values];
    if (!(this.extentOf(item) <= LARGEST_TABLE) || this.extentOf(item) === 0) return "";
    const text = value?.kind === "literal" ? textOf(value).padEnd(size) : parts.map(this.imageOf).join("");
    return text
      .slice(0, size)
      .padEnd(size, NOT_TEXT)
      .repeat(item.occurs ?? 1);
  });

  private readonly offsetsIn = memoize((group: DataItem) => {
    const offsets = new Map<DataItem, number>();
    let next = 0;
    for (const child of group.children) {
      offsets.set(child, child.redefines ? (offsets.get(child.redefines) ?? 0) : next);
      if (child.level <= 49 && !child.redefines) next += this.extentOf(child);
    }
    return offsets;
  });

  /** The texts that an item starts with: one for each occurrence, if it lies in a table. */
  initialTexts(item: DataItem): string[] {
    const [value] = item.values;
    if (value) return value.kind === "literal" ? [textOf(value)] : [];
    let [starts, view] = [[0], item];
    for (; ; view = view.parent) {
      const [size, times] = [this.sizeOf(view), Math.floor(view.occurs ?? 1)];
      if (!(starts.length * times <= LARGEST_TABLE)) return [];
      starts = starts.flatMap((start) => Array.from({ length: Math.max(0, times) }, (_, at) => start + at * size));
      if (view.redefines || view.values.length > 0 || !view.parent || partsOf(item).length > 0) break;
      const offset = this.offsetsIn(view.parent).get(view) ?? 0;
      starts = starts.map((start) => start + offset);
    }
    const image = this.imageOf(view.redefines ?? view);
    return starts
      .map((start) => image.slice(start, start + this.sizeOf(item)).trimEnd())
      .filter((text) => !text.includes(NOT_TEXT));
  }
}
