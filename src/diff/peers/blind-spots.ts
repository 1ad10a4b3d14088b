import { plural } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { append, groupBy, memoize, unique } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";
import { idInFile, qualifiedNameOf } from "../../model/ids.ts";
import type { Crossing, PeerStatus } from "../../model/peers.ts";
import type { Comparison } from "../comparison.ts";
import { onlyGainsOptions } from "../contracts/exports.ts";
import { inbound, type LinkedState, type PeerComparison } from "./sides.ts";

// A peer is analysed without this repository's types, so its use of a member is only matched where the value's type can
// be followed from an import. Generics, untyped parameters and reflection all hide one, and no surface can list those.

const MOST_MEMBERS = 20;

/** A member that code elsewhere could take from a value, without importing its name. */
function isReachableMember(graph: Graph, { id, file, kind, name, exported, signature }: SymbolRecord): boolean {
  const isPrivate = /^(#|_(?!_))/.test(name) || /\bprivate\b/.test(signature);
  return (
    /^(method|property|field|constant|constructor)$/.test(kind) &&
    idInFile(id, file).includes(".") &&
    (exported || !isPrivate) &&
    !indexed(graph).isTest(id)
  );
}

/** Gives the files that a peer's imports lead to, directly or not. Only their types can reach that peer. */
function reachFinder(graph: Graph): (imports: Crossing[]) => Set<string> {
  const targets = new Map<string, string[]>();
  for (const { file, toFile } of graph.edges) if (toFile && toFile !== file) append(targets, file, toFile);
  // A method may be declared in another file than its type.
  for (const { file, parent } of graph.symbols) {
    const home = indexed(graph).symbol(parent)?.file;
    if (home && home !== file) append(targets, home, file);
  }
  const mates = new Map(graph.packageFolders.flatMap(({ files }) => files.map((file) => [file, files])));
  const reachedFrom = memoize((starts: string): Set<string> => {
    const files = new Set(starts.split("\0"));
    for (const file of files)
      for (const next of [...(targets.get(file) ?? []), ...(mates.get(file) ?? [])]) files.add(next);
    return files;
  });
  return (imports) =>
    reachedFrom(
      unique(imports.flatMap(({ trail = [], provider }) => [provider, ...trail].map(({ file }) => file))).join("\0"),
    );
}

/** For each peer that imports from here: those of some members that it could reach, and is not seen to use. */
export function possiblyUsedMembers(
  graph: Graph,
  linked: Pick<LinkedState, "own" | "crossings">,
  symbols: SymbolRecord[],
): Map<string, SymbolRecord[]> {
  const [members, imports] = [symbols.filter((each) => isReachableMember(graph, each)), inbound(linked, "export")];
  if (members.length === 0 || imports.length === 0) return new Map();
  const reachOf = reachFinder(graph);
  const found = [...groupBy(imports, ({ user }) => user.surface.name)].map(([peer, own]) => {
    const [files, seen] = [reachOf(own), new Set(own.flatMap(({ trail = [] }) => trail.map(({ code }) => code)))];
    return [peer, members.filter(({ id, file }) => files.has(file) && !seen.has(id))] as const;
  });
  return new Map(found.filter(([, unseen]) => unseen.length > 0));
}

/** The base's symbols that a change removes, or whose signatures it alters so that a caller may no longer fit. */
function brokenSymbols({ differing, head, inHead }: Comparison): SymbolRecord[] {
  return differing.base.symbols.filter(({ id, name, signature, signatureHash }) => {
    const now = indexed(head.graph).symbol(inHead(id));
    return now?.name !== name || (now.signatureHash !== signatureHash && !onlyGainsOptions(signature, now.signature));
  });
}

/** Says of each peer what it may use unseen, of all that a change breaks. */
export function withBlindSpots(
  { base, statuses }: PeerComparison,
  comparison: Comparison,
  contracts: ContractChange[],
): PeerStatus[] {
  const breaksExport = contracts.some(({ kind, breaking }) => kind === "export" && breaking);
  const vague = groupBy(
    breaksExport ? inbound(base, "export").filter(({ isVague }) => isVague) : [],
    ({ user }) => user.surface.name,
  );
  const members = possiblyUsedMembers(comparison.base.graph, base, brokenSymbols(comparison));
  return statuses.map((status) => {
    const count = vague.get(status.name)?.length;
    const more = count && `What it takes from this repository on ${plural(count, "line")} could not be told.`;
    const names = unique(members.get(status.name)?.map(({ id, file }) => qualifiedNameOf(id, file)) ?? []);
    return {
      ...status,
      ...(more && { unseen: [status.unseen, more].filter(Boolean).join(" ") }),
      ...(names.length > 0 && { mayUse: { members: names.slice(0, MOST_MEMBERS), count: names.length } }),
    };
  });
}
