import { by, groupBy, unique } from "../../model/collections.ts";
import type { EntrySignal, SymbolRecord } from "../../model/graph.ts";
import type { Start } from "../../model/journeys.ts";
import type { Role } from "../../model/services.ts";
import { isFunction, type Network, type Passage } from "./network.ts";

/** A start, with the code that runs first. */
export interface Launch {
  start: Start;
  origins: string[];
  /** A handler that is written in place is only these lines of its origin. */
  lines?: [first: number, last: number];
  seenAt?: { file: string; line: number };
}

export const isWithin = ({ origins, lines }: Launch, id: string, line: number): boolean =>
  !lines || id !== origins[0] || (lines[0] <= line && line <= lines[1]);

/** The passages out of a node, as far as they belong to the launch. */
export const passagesOf = (network: Network, launch: Launch, id: string): Passage[] =>
  launch.lines ? network.leaving(id).filter(({ edge }) => isWithin(launch, id, edge.line)) : network.leaving(id);

/** Whoever may use a class may call its public members. */
function withPublicMembers(network: Network, ids: string[]): string[] {
  const all = new Set(ids);
  for (const id of all) {
    const symbol = network.symbols.get(id);
    if (!symbol || isFunction(symbol)) continue;
    for (const member of network.membersOf(id))
      if ((member.exported || member.kind === "constructor") && !member.test) all.add(member.id);
  }
  return [...all];
}

const isPublic = ({ kind }: EntrySignal): boolean => kind === "library" || kind === "subpackage";

function functionOf(network: Network, { kind, file, symbol, seenAt }: EntrySignal): string[] {
  const isMain = (each: SymbolRecord): boolean =>
    isFunction(each) && each.startLine <= (seenAt.line ?? 0) && (seenAt.line ?? 0) <= each.line;
  const main = kind === "main" && seenAt.file === file ? network.symbolsIn(file).find(isMain)?.id : undefined;
  return [symbol ?? main ?? []].flat();
}

/** Starts from a module: what its entry signals name, and otherwise all that it makes public. */
export function moduleLaunch(network: Network, file: string, kind?: Start["kind"]): Launch {
  const signals = network.graph.entrySignals.filter((signal) => signal.file === file);
  const exported =
    signals.length > 0
      ? signals.filter(isPublic).flatMap((signal) => signal.exports ?? [])
      : network.symbolsIn(file).flatMap((symbol) => (symbol.exported && !symbol.parent ? symbol.id : []));
  const named = [...signals.flatMap((signal) => functionOf(network, signal)), file, ...exported];
  return {
    start: { id: file, kind: kind ?? signals[0]?.kind ?? "code", target: file, file, labels: [] },
    origins: withPublicMembers(network, named).filter((id) => id === file || network.symbols.has(id)),
  };
}

export function symbolLaunch(network: Network, { id, file }: SymbolRecord): Launch {
  return { start: { id, kind: "code", target: id, file, labels: [] }, origins: withPublicMembers(network, [id]) };
}

/** One for each handler of routes, commands and tasks. */
export function handlerLaunches(network: Network): Launch[] {
  const isInPlace = ({ role, target, targetFile, file, line, endLine }: Role): boolean => {
    const symbol = network.symbols.get(target);
    if (file !== targetFile) return false;
    return symbol ? isFunction(symbol) && symbol.line < line && endLine <= symbol.endLine : role === "route";
  };
  const roles = network.graph.roles.filter(
    ({ role, target, targetFile, label }) =>
      (role === "route" || (role === "entry" && (label !== undefined || target !== targetFile))) &&
      network.files.has(targetFile) &&
      !network.isTest(target),
  );
  const idOf = (role: Role): string =>
    isInPlace(role) || role.target === role.targetFile ? `${role.target} ${role.label ?? role.line}` : role.target;
  return [...groupBy(roles, idOf)]
    .map(([id, group]): Launch => {
      const first = group[0] as Role;
      const kind = group.some(({ role }) => role === "route") ? "route" : "task";
      const labels = unique(group.flatMap(({ label }) => label ?? []));
      return {
        start: { id, kind, target: first.target, file: first.targetFile, labels },
        origins: withPublicMembers(network, [first.target]),
        lines: isInPlace(first) ? [first.line, first.endLine] : undefined,
        seenAt: { file: first.file, line: first.line },
      };
    })
    .sort(by(({ start }) => start.id));
}
