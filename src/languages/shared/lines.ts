import type { SymbolListing } from "../contract/facts.ts";

/** Turns offsets in a text into lines, from 1, and columns, from 0. */
export class LineIndex {
  private readonly starts: number[] = [0];

  constructor(text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  line(offset: number): number {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  position(offset: number): { line: number; column: number } {
    const line = this.line(offset);
    return { line, column: offset - (this.starts[line - 1] as number) };
  }
}

/** The line on which a piece of a manifest first stands. */
export function lineOf(text: string, piece: string): number | undefined {
  const at = text.indexOf(piece);
  return at < 0 ? undefined : text.slice(0, at).split("\n").length;
}

/** Spaces in place of a text, so that what follows keeps its offsets and lines. */
export const blank = (text: string): string => text.replace(/[^\n]/g, " ");

export function blankRanges(text: string, ranges: Iterable<{ start: number; end: number }>): string {
  let result = "";
  for (const { start, end } of ranges) result += text.slice(result.length, start) + blank(text.slice(start, end));
  return result + text.slice(result.length);
}

/** A listed declaration's offsets. */
export interface DeclarationOffsets {
  nameAt: number;
  start: number;
  end: number;
}

/** The key is a JavaScript symbol, which survives being spread into a listing and stays out of the facts' JSON. */
const OFFSETS = Symbol("offsets");

export const offsetsAt = (nameAt: number, { start, end }: Omit<DeclarationOffsets, "nameAt">): object => ({
  [OFFSETS]: { nameAt, start, end },
});

export const offsetsOf = (listing: SymbolListing): DeclarationOffsets | undefined =>
  (listing as { [OFFSETS]?: DeclarationOffsets })[OFFSETS];
