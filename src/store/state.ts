import { Layer, type SavedEntry, type StateOutline } from "./layer.ts";
import { packedText } from "./packing.ts";

/** The kind of an entry that no longer holds. It keeps its position until the state is compacted. */
export const DROPPED = "dropped";

/** A patch holds all changes since its base, and is written again with each. Past this share of the base, the two are joined. */
const LARGEST_PATCH = 0.25;

/**
 * A saved ledger: a base, and perhaps a patch with the entries that differ from it. So saving costs what has changed.
 * States with one base share its decoded values, which lets a comparison pass over them.
 */
export class State {
  /** For each position, its row in the patch or -1. In the base, an entry's row is its position. */
  private readonly patchRows: Int32Array;

  constructor(
    readonly base: Layer,
    readonly patch?: Layer,
  ) {
    this.patchRows = new Int32Array(this.size).fill(-1);
    for (let row = 0; patch && row < patch.header.rows; row++) this.patchRows[patch.positionAt(row)] = row;
  }

  get top(): Layer {
    return this.patch ?? this.base;
  }

  get size(): number {
    return this.top.header.size;
  }

  private layerAt(position: number): Layer {
    return this.patchRows[position] === -1 ? this.base : this.top;
  }

  private rowIn(layer: Layer, position: number): number {
    return layer === this.base ? position : (this.patchRows[position] as number);
  }

  /** An entry that came to the same value by other reads leaves that value in the base. */
  private layerWithValueAt(position: number): Layer {
    const layer = this.layerAt(position);
    return layer.hasValueAt(this.rowIn(layer, position)) || position >= this.base.header.size ? layer : this.base;
  }

  kindAt(position: number): string {
    const layer = this.layerAt(position);
    return layer.kindAt(this.rowIn(layer, position));
  }

  keyAt(position: number): string {
    const layer = this.layerAt(position);
    return layer.keyAt(this.rowIn(layer, position));
  }

  readsAt(position: number): Uint32Array {
    const layer = this.layerAt(position);
    return layer.readsAt(this.rowIn(layer, position));
  }

  bytesAt(position: number): Buffer {
    const layer = this.layerWithValueAt(position);
    return layer.bytesAt(this.rowIn(layer, position));
  }

  valueAt(position: number): unknown {
    const layer = this.layerWithValueAt(position);
    return layer.valueAt(this.rowIn(layer, position));
  }

  /** The values of one of the lists that it was saved with. */
  list<T>(name: string): T[] {
    return (this.top.header.lists[name] ?? []).map((position) => this.valueAt(position) as T);
  }

  /** Those of a list's values in which a string may hold some text. The others are not decoded. */
  listHolding<T>(name: string, text: string): T[] {
    const wanted = packedText(text);
    return (this.top.header.lists[name] ?? [])
      .filter((position) => this.bytesAt(position).includes(wanted))
      .map((position) => this.valueAt(position) as T);
  }

  /** This state with some entries replaced or added. One with no packed value keeps the value that it has here. */
  with(changes: SavedEntry[], outline: StateOutline): State {
    const { base, patch } = this;
    const entries = new Map<number, SavedEntry>();
    for (let row = 0; patch && row < patch.header.rows; row++) entries.set(patch.positionAt(row), patch.entryAt(row));
    for (const entry of changes) {
      const former = entry.packed.length === 0 && entry.kind !== DROPPED ? entries.get(entry.position) : undefined;
      entries.set(entry.position, former ? { ...former, reads: entry.reads } : entry);
    }
    return new State(base, Layer.of([...entries.values()], { ...outline, baseId: base.header.id }));
  }

  /** The same state in one layer, with only what its lists depend on, if the patch has grown too large. */
  compacted(): State {
    if (!this.patch || this.patch.bytes.length <= this.base.bytes.length * LARGEST_PATCH) return this;
    const [kept, newPositions] = [[] as number[], new Int32Array(this.size).fill(-1)];
    const keep = (position: number): number => {
      if (newPositions[position] === -1) newPositions[position] = kept.push(position) - 1;
      return newPositions[position] as number;
    };
    const lists = Object.entries(this.patch.header.lists).map(([name, positions]) => [name, positions.map(keep)]);
    const entries: SavedEntry[] = [];
    // The list grows while it is walked.
    for (const old of kept) {
      const holder = this.layerWithValueAt(old);
      const entry = holder.entryAt(this.rowIn(holder, old));
      entries.push({ ...entry, position: entries.length, kind: this.kindAt(old), reads: this.readsAt(old).map(keep) });
    }
    return new State(Layer.of(entries, { size: entries.length, lists: Object.fromEntries(lists) }));
  }
}
