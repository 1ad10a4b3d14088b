import type { LabelPlace, ScreenBox } from "./label-places.ts";

/** What a part of the screen holds. A label may cover up to some level of it, and never another label. */
export const Taken = { nothing: 0, faintStar: 1, star: 2, label: 3 } as const;

const CELL = 3;

/** Enough of a leader line to keep it from running through a label. */
function dotsAlong({ leader }: LabelPlace): ScreenBox[] {
  if (!leader) return [];
  const [x1, y1, x2, y2] = leader;
  return [0.3, 0.5, 0.7, 0.9].map((share) => ({
    x: x1 + (x2 - x1) * share,
    y: y1 + (y2 - y1) * share,
    width: 1,
    height: 1,
  }));
}

/** The screen in small cells, so that finding room for a label doesn't depend on how many stars there are. */
export class LabelRoom {
  readonly #columns: number;
  readonly #rows: number;
  readonly #cells: Uint8Array;

  constructor(width: number, height: number) {
    this.#columns = Math.floor(width / CELL);
    this.#rows = Math.floor(height / CELL);
    this.#cells = new Uint8Array(this.#columns * this.#rows);
  }

  take(box: ScreenBox, level: number): void {
    this.#every(box, (cell) => {
      this.#cells[cell] = Math.max(this.#cells[cell] ?? 0, level);
      return true;
    });
  }

  /** Takes the first of the boxes that is on the screen and covers the least, if that is no more than `worst`. */
  claim(boxes: LabelPlace[], worst: number): LabelPlace | undefined {
    const visible = boxes.filter(
      ({ x, y, width, height }) =>
        x >= 0 && y >= 0 && x + width <= this.#columns * CELL && y + height <= this.#rows * CELL,
    );
    for (let level = 0; level <= worst; level++) {
      const box = visible.find(
        (each) => this.#isUpTo(each, level) && dotsAlong(each).every((dot) => this.#isUpTo(dot, Taken.star)),
      );
      if (!box) continue;
      for (const part of [box, ...dotsAlong(box)]) this.take(part, Taken.label);
      return box;
    }
    return undefined;
  }

  #isUpTo(box: ScreenBox, level: number): boolean {
    return this.#every(box, (cell) => (this.#cells[cell] ?? 0) <= level);
  }

  #every({ x, y, width, height }: ScreenBox, holds: (cell: number) => boolean): boolean {
    const right = Math.min(Math.ceil((x + width) / CELL), this.#columns);
    const bottom = Math.min(Math.ceil((y + height) / CELL), this.#rows);
    for (let row = Math.max(Math.floor(y / CELL), 0); row < bottom; row++)
      for (let column = Math.max(Math.floor(x / CELL), 0); column < right; column++)
        if (!holds(row * this.#columns + column)) return false;
    return true;
  }
}
