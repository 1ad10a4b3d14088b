import { indexed } from "../graph/indexed.ts";
import type { Edge, Graph, SymbolRecord } from "../model/graph.ts";

type Both<T> = Record<"base" | "head", T[]>;

// Lines play no part: code that only shifts has not changed.

const isSameSymbol = (a: SymbolRecord, b: SymbolRecord): boolean =>
  a.id === b.id &&
  a.bodyHash === b.bodyHash &&
  a.signatureHash === b.signatureHash &&
  a.kind === b.kind &&
  a.exported === b.exported;

const isSameEdge = (a: Edge, b: Edge): boolean =>
  a.to === b.to &&
  a.from === b.from &&
  a.name === b.name &&
  a.kind === b.kind &&
  a.certainty === b.certainty &&
  a.scope === b.scope &&
  a.timing === b.timing &&
  a.toFile === b.toFile;

/** Where the records of the file that starts at a position end. */
function endOfFile(records: { file: string }[], start: number): number {
  const file = records[start]?.file;
  let end = start;
  while (end < records.length && records[end]?.file === file) end++;
  return end;
}

/** The files whose records differ between two lists that are sorted by file. A record that both share costs one test. */
function filesThatDiffer<T extends { file: string }>(
  { base, head }: Both<T>,
  isSame: (a: T, b: T) => boolean,
): Set<string> {
  const files = new Set<string>();
  let [inBase, inHead] = [0, 0];
  while (inBase < base.length || inHead < head.length) {
    const old = base[inBase];
    const now = head[inHead];
    if (old === now || (old && now && old.file === now.file && isSame(old, now))) {
      inBase++;
      inHead++;
      continue;
    }
    const { file } = (!now || (old && old.file < now.file) ? old : now) as T;
    files.add(file);
    if (old?.file === file) inBase = endOfFile(base, inBase);
    if (now?.file === file) inHead = endOfFile(head, inHead);
  }
  return files;
}

/** The records of some files, in their order, from a list that is sorted by file. */
function recordsIn<T extends { file: string }>(records: T[], files: Set<string>): T[] {
  return [...files].sort().flatMap((file) => {
    let [low, high] = [0, records.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((records[middle] as T).file < file) low = middle + 1;
      else high = middle;
    }
    return records[low]?.file === file ? records.slice(low, endOfFile(records, low)) : [];
  });
}

export function differingSymbols(base: Graph, head: Graph): Both<SymbolRecord> {
  const files = filesThatDiffer({ base: base.symbols, head: head.symbols }, isSameSymbol);
  return { base: recordsIn(base.symbols, files), head: recordsIn(head.symbols, files) };
}

/** `moved` are ids of the base that are others in the head. An edge that names one differs, though it may read the same. */
export function differingEdges(base: Graph, head: Graph, moved: Iterable<string>): Both<Edge> {
  const files = filesThatDiffer({ base: base.edges, head: head.edges }, isSameEdge);
  const { edgesFrom, edgesTo } = indexed(base);
  for (const id of moved) for (const { file } of [...edgesFrom(id), ...edgesTo(id)]) files.add(file);
  return { base: recordsIn(base.edges, files), head: recordsIn(head.edges, files) };
}
