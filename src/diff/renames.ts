import { indexed } from "../graph/indexed.ts";
import { append, by } from "../model/collections.ts";
import { baseNameOf } from "../model/paths.ts";
import type { DiffSide } from "./comparison.ts";

const LEAST_SIMILARITY = 0.5;
/** A line that more files than this share says nothing of where one came from. */
const MOST_FILES_PER_LINE = 50;

/** What a file is made of: its lines, and its symbols' names, which outlive a reformatting. */
function piecesOf({ graph, textOf }: DiffSide, path: string): Set<string> {
  const lines = textOf(path)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line));
  return new Set([
    ...lines,
    ...indexed(graph)
      .symbolsIn(path)
      .map(({ name }) => `\0${name}`),
  ]);
}

const sharedTail = (a: string, b: string): number => {
  const [left, right] = [a.split("/").reverse(), b.split("/").reverse()];
  return left.findIndex((segment, index) => segment !== right[index]);
};

/** Pairs each file that only the base has with the most similar one that only the head has. */
export function findRenames(base: DiffSide, head: DiffSide): Map<string, string> {
  const only = (side: DiffSide, other: DiffSide): { path: string; pieces: Set<string> }[] => {
    return indexed(side.graph)
      .modules()
      .filter(({ path }) => !indexed(other.graph).file(path))
      .map(({ path }) => {
        const pieces = piecesOf(side, path);
        // An empty file, such as `__init__.py`, has only its name to go by.
        return { path, pieces: pieces.size > 0 ? pieces : new Set([`\0\0${baseNameOf(path)}`]) };
      });
  };
  const added = only(head, base);
  const holders = new Map<string, typeof added>();
  for (const file of added) for (const piece of file.pieces) append(holders, piece, file);

  const candidates = only(base, head).flatMap(({ path: from, pieces }) => {
    const lists = [...pieces].map((piece) => holders.get(piece) ?? []);
    const distinctive = lists.filter((files) => files.length > 0 && files.length <= MOST_FILES_PER_LINE);
    const likely =
      distinctive.length > 0 ? distinctive.flat() : (lists[0] ?? []).filter((file) => sharedTail(from, file.path) > 1);
    return [...new Set(likely)].flatMap((file) => {
      const shared = [...pieces].filter((piece) => file.pieces.has(piece)).length;
      const similarity = shared / Math.max(pieces.size, file.pieces.size);
      return similarity >= LEAST_SIMILARITY ? { from, to: file.path, similarity } : [];
    });
  });

  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of candidates.sort(
    by(
      (each) => -each.similarity,
      (each) => -sharedTail(each.from, each.to),
      (each) => each.from,
      (each) => each.to,
    ),
  )) {
    if (renames.has(from) || taken.has(to)) continue;
    renames.set(from, to);
    taken.add(to);
  }
  return renames;
}
