import { append } from "../model/collections.ts";
import { pack } from "./packing.ts";
import { endsBeneath, noteRead, Source, track } from "./reads.ts";
import { encodeState, type SavedEntry, State } from "./state.ts";

/**
 * An `input` is worked out in every run. A `saved` answer is worked out again only if something that it read has
 * changed, and has itself changed only if it then differs. An `unsaved` one need not be plain data, and has changed
 * whenever something that it read has.
 */
export type Mode = "input" | "saved" | "unsaved";

interface Kind {
  name: string;
  mode: Mode;
  /** Absent until the kind is defined. */
  compute?(key: string): unknown;
  entries: Map<string, Entry>;
}

const NO_PARTS: Source[] = [];

/** One question, and what this run knows of its answer. */
export class Entry extends Source {
  /** Since the earlier state. Absent until that is settled. */
  changed: boolean | undefined = undefined;
  isComputed = false;
  value: unknown = undefined;
  read: Source | undefined = undefined;
  packed: string | undefined = undefined;

  /** `earlier` is its position in the earlier state, or -1. */
  constructor(
    readonly kind: Kind,
    readonly key: string,
    readonly earlier: number,
  ) {
    super(NO_PARTS);
  }
}

/** Gives the answer for a key, and notes the read. */
export interface Question<T> {
  (key?: string): T;
  /** Brings the answer up to date without decoding it. */
  entry(key?: string): Entry;
}

/** A remembered result that read more than this is saved once, in place of being spelt out for each of its readers. */
const MOST_REPEATED_READS = 32;
const GROUP = "";

const ANSWERS_PER_REPORT = 2000;

const isSaved = (source: Source): boolean => source instanceof Entry || source.parts.length > MOST_REPEATED_READS;

/**
 * Answers questions, and records which others each answer rests on, so that the next run works out only what a change
 * invalidates. For that to be sound, an answer must follow from its key and from what it reads through the ledger alone.
 * It must be plain data that is never `undefined` and never altered, and there must be one for a key that has gone stale.
 */
export class Ledger {
  private readonly kinds = new Map<string, Kind>();
  private readonly earlierEntries: Entry[] = [];
  /** By kind, the keys of the answers that were worked out in this run, inputs aside. */
  readonly computed = new Map<string, string[]>();
  /** An answer failed. Whoever caught that rests on something unknown, so the run must not be saved. */
  hasFailed = false;
  hasChanged = false;

  private answerCount = 0;

  /** `onWork` is called before the first answer is worked out, if any is, and now and then after that. */
  constructor(
    private readonly earlier?: State,
    private readonly onWork?: (computed: Ledger["computed"]) => void,
  ) {
    for (let position = 0; earlier && position < earlier.size; position++) {
      const entry = new Entry(this.kindNamed(earlier.kindAt(position)), earlier.keyAt(position), position);
      entry.kind.entries.set(entry.key, entry);
      this.earlierEntries.push(entry);
    }
  }

  private kindNamed(name: string): Kind {
    let kind = this.kinds.get(name);
    if (!kind) {
      kind = { name, mode: "unsaved", entries: new Map() };
      this.kinds.set(name, kind);
    }
    return kind;
  }

  /** Define every kind before asking any: an answer that rests on an unknown kind counts as changed. */
  define<T>(mode: Mode, name: string, compute: (key: string) => T): Question<T> {
    const kind = this.kindNamed(name);
    if (kind.compute) throw new Error(`the question "${name}" is defined twice`);
    Object.assign(kind, { mode, compute });
    const entry = (key = ""): Entry => {
      let found = kind.entries.get(key);
      if (!found) {
        found = new Entry(kind, key, -1);
        kind.entries.set(key, found);
      }
      this.hasEntryChanged(found);
      noteRead(found);
      return found;
    };
    return Object.assign((key?: string) => this.answerOf(entry(key)) as T, { entry });
  }

  answerOf(entry: Entry): unknown {
    if (entry.isComputed) return entry.value;
    if (entry.kind.mode !== "unsaved") return this.earlier?.valueAt(entry.earlier);
    this.compute(entry);
    return entry.value;
  }

  private compute(entry: Entry): void {
    const { name, mode, compute } = entry.kind;
    if (mode !== "input") {
      if (this.answerCount++ % ANSWERS_PER_REPORT === 0) this.onWork?.(this.computed);
      append(this.computed, name, entry.key);
    }
    try {
      const { value, source } = track(() => compute?.(entry.key));
      entry.value = value;
      entry.read = source;
      entry.isComputed = true;
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  private readsAnyChanged({ earlier: position }: Entry): boolean {
    const reads = (this.earlier as State).readsAt(position);
    for (let at = 0; at < reads.length; at++) {
      const read = this.earlierEntries[reads[at] as number] as Entry;
      if (read.changed ?? this.hasEntryChanged(read)) return true;
    }
    return false;
  }

  private hasEntryChanged(entry: Entry): boolean {
    if (entry.changed !== undefined) return entry.changed;
    const { name, mode, compute } = entry.kind;
    const isNew = entry.earlier < 0 || (!compute && name !== GROUP);
    let changed = isNew || mode === "input" || this.readsAnyChanged(entry);
    if (changed && mode !== "unsaved") {
      this.compute(entry);
      if (!isNew) {
        entry.packed = pack(entry.value);
        changed = entry.packed !== this.earlier?.textAt(entry.earlier);
      }
    }
    this.hasChanged ||= changed;
    entry.changed = changed;
    return changed;
  }

  /** The entries of some lists, and all that they rest on. No new question can be asked after this. */
  save(lists: Record<string, Entry[]>): State {
    // What worked the answers out takes more memory than they do, and packing them needs room.
    for (const kind of this.kinds.values()) {
      kind.compute = undefined;
      if (kind.mode === "unsaved") for (const entry of kind.entries.values()) entry.value = undefined;
    }
    const sources: Source[] = [];
    const positionOf = (source: Source): number => {
      if (source.position < 0) source.position = sources.push(source) - 1;
      return source.position;
    };
    const readsOf = (source: Source): number[] => {
      if (!(source instanceof Entry)) return endsBeneath(source.parts, isSaved).map(positionOf);
      if (source.isComputed) return source.read ? endsBeneath([source.read], isSaved).map(positionOf) : [];
      const reads: number[] = [];
      for (const at of (this.earlier as State).readsAt(source.earlier))
        reads.push(positionOf(this.earlierEntries[at] as Entry));
      return reads;
    };
    const roots = Object.entries(lists).map(([name, entries]) => [name, entries.map(positionOf)]);
    const [saved, decoded] = [[] as SavedEntry[], [] as unknown[]];
    // The list grows while it is walked.
    for (const source of sources) {
      const reads = readsOf(source);
      if (source instanceof Entry && source.kind.mode !== "unsaved") {
        const { kind, key, changed, earlier, value } = source;
        const packed = changed ? (source.packed ?? pack(value)) : (this.earlier as State).bytesAt(earlier);
        saved.push({ kind: kind.name, key, reads, packed });
        // An unchanged record stays the same object, which lets a comparison pass over it.
        decoded.push(changed ? value : (this.earlier?.decoded[earlier] ?? value));
      } else {
        const [kind, key] = source instanceof Entry ? [source.kind.name, source.key] : [GROUP, ""];
        saved.push({ kind, key, reads, packed: "" });
        decoded.push(undefined);
      }
    }
    return new State(encodeState(saved, Object.fromEntries(roots)), decoded);
  }
}
