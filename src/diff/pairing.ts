import { groupBy } from "../model/collections.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { idInFile } from "../model/ids.ts";

/** A symbol's qualified name without what tells it from its namesakes, which shifts as they come and go. */
export const plainName = ({ id, file }: SymbolRecord): string => idInFile(id, file).replace(/[~(].*$/, "");

const isType = ({ kind }: SymbolRecord): boolean => kind === "interface" || kind === "type";

/** A shorter body may well be shared by chance. */
const DISTINCTIVE_LINES = 3;

/** Finds each symbol of the base in the head: in its place, then moved, then renamed. */
export function pairSymbols(
  base: SymbolRecord[],
  head: SymbolRecord[],
  renames: ReadonlyMap<string, string>,
): Map<SymbolRecord, SymbolRecord> {
  const pairs = new Map<SymbolRecord, SymbolRecord>();
  const pairedIds = new Map<string, string>();
  let [unpairedBase, unpairedHead] = [base, head];
  type KeyOf = (symbol: SymbolRecord, file: string, parent: string | undefined) => string | undefined;

  /** Pairs symbols of equal key: in order, or only where the key is no other's. */
  const pairBy = (keyOf: KeyOf, ambiguity: "in-order" | "skip"): void => {
    const news = groupBy(unpairedHead, (symbol) => keyOf(symbol, symbol.file, symbol.parent));
    const olds = groupBy(unpairedBase, (symbol) =>
      keyOf(
        symbol,
        renames.get(symbol.file) ?? symbol.file,
        symbol.parent && (pairedIds.get(symbol.parent) ?? symbol.parent),
      ),
    );
    const taken = new Set<SymbolRecord>();
    for (const [key, group] of olds) {
      const matches = key === undefined ? [] : (news.get(key) ?? []);
      if (ambiguity === "skip" && (group.length > 1 || matches.length > 1)) continue;
      for (const [index, match] of matches.slice(0, group.length).entries()) {
        const old = group[index] as SymbolRecord;
        pairs.set(old, match);
        pairedIds.set(old.id, match.id);
        taken.add(match);
      }
    }
    [unpairedBase, unpairedHead] = [
      unpairedBase.filter((symbol) => !pairs.has(symbol)),
      unpairedHead.filter((symbol) => !taken.has(symbol)),
    ];
  };

  const code = (symbol: SymbolRecord): string => `${symbol.signatureHash}${symbol.bodyHash}`;
  pairBy((symbol, file) => `${file}\0${plainName(symbol)}\0${symbol.kind}\0${code(symbol)}`, "in-order");
  pairBy((symbol, file) => `${file}\0${plainName(symbol)}\0${symbol.kind}\0${symbol.signatureHash}`, "in-order");
  pairBy((symbol, file) => `${file}\0${plainName(symbol)}\0${isType(symbol)}`, "in-order");

  pairBy((symbol, file) => `${file}\0${plainName(symbol)}`, "in-order");

  // A class's own hashes leave out its methods, so their names stand in.
  const members = groupBy([...unpairedBase, ...unpairedHead], (symbol) => symbol.parent);
  const shape = (symbol: SymbolRecord): string =>
    `${symbol.kind}\0${code(symbol)}\0${(members.get(symbol.id) ?? []).map((each) => each.name).sort()}`;
  const isDistinctive = (symbol: SymbolRecord): boolean => symbol.endLine - symbol.startLine + 1 >= DISTINCTIVE_LINES;
  const followParents = (): void => {
    for (let before = -1; before !== pairs.size; ) {
      before = pairs.size;
      pairBy((symbol, _, parent) => parent && `${parent}\0${symbol.name}`, "in-order");
    }
  };
  pairBy((symbol) => (symbol.parent ? undefined : `${symbol.name}\0${shape(symbol)}`), "skip");
  pairBy(
    (symbol, file) => (symbol.parent ? undefined : `${isDistinctive(symbol) ? "" : file}\0${shape(symbol)}`),
    "skip",
  );
  pairBy(
    (symbol) =>
      symbol.parent || !isDistinctive(symbol) ? undefined : `${symbol.name}\0${symbol.kind}\0${symbol.signatureHash}`,
    "skip",
  );
  followParents();
  pairBy((symbol, _, parent) => parent && `${parent}\0${shape(symbol)}`, "skip");
  pairBy((symbol) => (isDistinctive(symbol) ? `${symbol.name}\0${code(symbol)}` : undefined), "skip");
  followParents();
  return pairs;
}
