import { append } from "../model/collections.ts";
import { Layer, type SavedEntry } from "./layer.ts";
import { pack } from "./packing.ts";
import { flattenReads, noteRead, ReadSource, track } from "./reads.ts";
import { DROPPED, State } from "./state.ts";

/**
 * An `input` is worked out in every run. A `saved` answer is worked out again only if something that it read has
 * changed, and has itself changed only if it then differs. An `unsaved` one need not be plain data, and has changed
 * whenever something that it read has.
 */
export type QuestionMode = "input" | "saved" | "unsaved";

interface QuestionKind {
  name: string;
  mode: QuestionMode;
  /** Absent until the kind is defined. */
  compute?(key: string): unknown;
  entries: Map<string, LedgerEntry>;
}

const NO_PARTS: ReadSource[] = [];

/** One question, and what this run knows of its answer. */
export class LedgerEntry extends ReadSource {
  /** Whether the answer has changed since the earlier state. Undefined until that has been checked. */
  changed: boolean | undefined = undefined;
  isComputed = false;
  value: unknown = undefined;
  read: ReadSource | undefined = undefined;
  packed: string | undefined = undefined;

  /** `position` is the one that it has in the earlier state, or -1. */
  constructor(
    readonly kind: QuestionKind,
    readonly key: string,
    position: number,
  ) {
    super(NO_PARTS);
    this.position = position;
  }
}

/** Gives the answer for a key, and notes the read. */
export interface LedgerQuestion<T> {
  (key?: string): T;
  /** Brings the answer up to date without decoding it. */
  entry(key?: string): LedgerEntry;
}

/**
 * A memoised result with more reads than this is saved as an entry of its own, so that each reader need not repeat
 * them.
 */
const MOST_REPEATED_READS = 32;
/** The kind of the saved entries that stand for such a result. They have reads and no value. */
const GROUP = "";

const ANSWERS_PER_REPORT = 2000;

const isSaved = (source: ReadSource): boolean =>
  source instanceof LedgerEntry || source.parts.length > MOST_REPEATED_READS;

type ReadsOf = (sources: readonly ReadSource[]) => number[];

const droppedAt = (position: number): SavedEntry => ({ position, kind: DROPPED, key: "", reads: [], packed: "" });

/** Only a value that has changed is packed. */
function savedEntryOf(entry: LedgerEntry, readsOf: ReadsOf): SavedEntry {
  const { position, kind, key, changed, isComputed, read, value } = entry;
  if (!isComputed) return droppedAt(position);
  const reads = read ? readsOf([read]) : [];
  if (!changed || kind.mode === "unsaved") return { position, kind: kind.name, key, reads, packed: "" };
  return { position, kind: kind.name, key, reads, packed: entry.packed ?? pack(value), value };
}

/**
 * An incremental query engine, like those of rustc and Salsa. It answers questions and records which others each one
 * read, so that the next run recomputes only what a change invalidates. For that to be sound, an answer must follow
 * from its key and from what it reads through the ledger alone. It must be plain data that is never `undefined` and
 * never altered. A question must also give an answer for a key that no longer exists.
 */
export class Ledger {
  private readonly kinds = new Map<string, QuestionKind>();
  private readonly earlierEntries: LedgerEntry[] = [];
  /** By kind, the keys of the answers that were worked out in this run, inputs aside. */
  readonly computed = new Map<string, string[]>();
  /** Set when a question has thrown. Whoever caught that has unknown dependencies, so the run must not be saved. */
  hasFailed = false;
  hasChanged = false;

  private answerCount = 0;

  /** `onWork` is called before the first answer is worked out, if any is, and now and then after that. */
  constructor(
    private readonly earlier?: State,
    private readonly onWork?: (computed: Ledger["computed"]) => void,
  ) {
    for (let position = 0; earlier && position < earlier.size; position++) {
      const entry = new LedgerEntry(this.kindNamed(earlier.kindAt(position)), earlier.keyAt(position), position);
      entry.kind.entries.set(entry.key, entry);
      this.earlierEntries.push(entry);
    }
  }

  private kindNamed(name: string): QuestionKind {
    let kind = this.kinds.get(name);
    if (!kind) {
      kind = { name, mode: "unsaved", entries: new Map() };
      this.kinds.set(name, kind);
    }
    return kind;
  }

  /** Define every kind before asking any, since an answer that depends on an unknown kind counts as changed. */
  define<T>(mode: QuestionMode, name: string, compute: (key: string) => T): LedgerQuestion<T> {
    const kind = this.kindNamed(name);
    if (kind.compute) throw new Error(`the question "${name}" is defined twice`);
    Object.assign(kind, { mode, compute });
    const entry = (key = ""): LedgerEntry => {
      let found = kind.entries.get(key);
      if (!found) {
        found = new LedgerEntry(kind, key, -1);
        kind.entries.set(key, found);
      }
      this.hasEntryChanged(found);
      noteRead(found);
      return found;
    };
    return Object.assign((key?: string) => this.answerOf(entry(key)) as T, { entry });
  }

  answerOf(entry: LedgerEntry): unknown {
    if (entry.isComputed) return entry.value;
    if (entry.kind.mode !== "unsaved") return this.earlier?.valueAt(entry.position);
    this.compute(entry);
    return entry.value;
  }

  private compute(entry: LedgerEntry): void {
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

  private readsAnyChanged({ position }: LedgerEntry): boolean {
    const reads = (this.earlier as State).readsAt(position);
    for (let at = 0; at < reads.length; at++) {
      const read = this.earlierEntries[reads[at] as number] as LedgerEntry;
      if (read.changed ?? this.hasEntryChanged(read)) return true;
    }
    return false;
  }

  private hasEntryChanged(entry: LedgerEntry): boolean {
    if (entry.changed !== undefined) return entry.changed;
    const { name, mode, compute } = entry.kind;
    const isNew = entry.position < 0 || (!compute && name !== GROUP);
    let changed = isNew || mode === "input" || this.readsAnyChanged(entry);
    if (changed && mode !== "unsaved") {
      this.compute(entry);
      if (!isNew) {
        const packed = pack(entry.value);
        changed = packed !== this.earlier?.bytesAt(entry.position).toString();
        if (changed) entry.packed = packed;
      }
    }
    this.hasChanged ||= changed;
    entry.changed = changed;
    return changed;
  }

  /** Saves the entries of some lists, and all that they depend on. No new question can be asked after this. */
  save(lists: Record<string, LedgerEntry[]>): State {
    // The closures and unsaved values take more memory than the answers do, so they are released before packing.
    for (const kind of this.kinds.values()) {
      kind.compute = undefined;
      if (kind.mode === "unsaved") for (const entry of kind.entries.values()) entry.value = undefined;
    }
    const changes: SavedEntry[] = [];
    const added: ReadSource[] = [];
    const positionOf = (source: ReadSource): number => {
      if (source.position < 0) source.position = this.earlierEntries.length + added.push(source) - 1;
      return source.position;
    };
    const readsOf = (sources: readonly ReadSource[]): number[] => flattenReads(sources, isSaved).map(positionOf);
    const roots = Object.entries(lists).map(([name, entries]) => [name, entries.map(positionOf)]);
    for (const entry of this.earlierEntries) {
      const change = this.changeTo(entry, readsOf);
      if (change) changes.push(change);
    }
    // The list grows while it is walked.
    for (const source of added) {
      const { position, parts } = source;
      changes.push(
        source instanceof LedgerEntry
          ? savedEntryOf(source, readsOf)
          : { position, kind: GROUP, key: "", reads: readsOf(parts), packed: "" },
      );
    }
    const outline = { size: this.earlierEntries.length + added.length, lists: Object.fromEntries(roots) };
    return this.earlier?.with(changes, outline) ?? new State(Layer.of(changes, outline));
  }

  /** What must be saved in place of an entry of the earlier state, if anything. */
  private changeTo(entry: LedgerEntry, readsOf: ReadsOf): SavedEntry | undefined {
    const { position, kind, changed, isComputed } = entry;
    if (changed === false && (!isComputed || kind.mode !== "saved")) return undefined;
    // An answer that this run did not bring up to date could look current to the next.
    if (changed === undefined || !isComputed) return kind.name === DROPPED ? undefined : droppedAt(position);
    const saved = savedEntryOf(entry, readsOf);
    const before = (this.earlier as State).readsAt(position);
    const hasSameReads = before.length === saved.reads.length && before.every((read, at) => read === saved.reads[at]);
    return hasSameReads && saved.packed === "" ? undefined : saved;
  }
}
