import { by, groupBy, unique } from "../../model/collections.ts";
import { isComponentFile } from "../../model/components.ts";
import type { EntrySignal, SymbolRecord } from "../../model/graph.ts";
import { symbolId } from "../../model/ids.ts";
import { isRoutine } from "../../model/members.ts";
import type { Role } from "../../model/services.ts";
import type { CallNetwork } from "./network.ts";
import type { JourneyStart } from "./schema.ts";

/** A launch is a start together with the code that runs first from it. */
export interface Launch {
  start: JourneyStart;
  origins: string[];
  seenAt?: { file: string; line: number };
}

/** Whoever may use a class may call its public members. */
function withPublicMembers(network: CallNetwork, ids: string[]): string[] {
  const all = new Set(ids);
  for (const id of all) {
    const symbol = network.index.symbol(id);
    if (!symbol || isRoutine(symbol)) continue;
    for (const member of network.index.membersOf(id))
      if ((member.exported || member.kind === "constructor") && !member.test) all.add(member.id);
  }
  return [...all];
}

const isPublic = ({ kind }: EntrySignal): boolean => kind === "library" || kind === "subpackage";

function functionOf(network: CallNetwork, { kind, file, symbol, seenAt }: EntrySignal): string[] {
  const isMain = (each: SymbolRecord): boolean =>
    isRoutine(each) && each.startLine <= (seenAt.line ?? 0) && (seenAt.line ?? 0) <= each.line;
  const main = kind === "main" && seenAt.file === file ? network.index.symbolsIn(file).find(isMain)?.id : undefined;
  return [symbol ?? main ?? []].flat();
}

/** Starts from a module: what its entry signals name, and otherwise all that it makes public. */
export function moduleLaunch(network: CallNetwork, file: string, kind?: JourneyStart["kind"]): Launch {
  const signals = network.graph.entrySignals.filter((signal) => signal.file === file);
  const exported =
    signals.length > 0
      ? signals.filter(isPublic).flatMap((signal) => signal.exports ?? [])
      : network.index.symbolsIn(file).flatMap((symbol) => (symbol.exported && !symbol.parent ? symbol.id : []));
  const component = isComponentFile(file) ? [symbolId(file, "default")] : [];
  const named = [...signals.flatMap((signal) => functionOf(network, signal)), file, ...component, ...exported];
  return {
    start: { id: file, kind: kind ?? signals[0]?.kind ?? "code", target: file, file, labels: [] },
    origins: withPublicMembers(network, named).filter((id) => id === file || network.index.symbol(id)),
  };
}

export function symbolLaunch(network: CallNetwork, { id, file }: SymbolRecord): Launch {
  return { start: { id, kind: "code", target: id, file, labels: [] }, origins: withPublicMembers(network, [id]) };
}

/** The script of a single-file component runs whenever the component does, its variables' first values too. */
function screenOrigins(network: CallNetwork, { target, targetFile: file }: Role): string[] {
  if (!isComponentFile(file)) return withPublicMembers(network, [target]);
  const variables = network.index
    .symbolsIn(file)
    .filter(({ kind, parent }) => !parent && /^(constant|variable)$/.test(kind));
  const members = network.index.symbol(target)?.kind === "class" ? withPublicMembers(network, [target]) : [];
  return unique([target, ...members, file, ...variables.map(({ id }) => id)]);
}

/** One for each handler of routes, commands and tasks, and for each screen. */
export function handlerLaunches(network: CallNetwork): Launch[] {
  const roles = network.graph.roles.filter(
    ({ role, target, targetFile, label }) =>
      (role === "route" || role === "screen" || (role === "entry" && (label !== undefined || target !== targetFile))) &&
      network.isModule(targetFile) &&
      !network.isTest(target),
  );
  const idOf = ({ role, target, targetFile, label }: Role): string =>
    target === targetFile ? `${target} ${label ?? role}` : target;
  return [...groupBy(roles, idOf)]
    .map(([id, group]): Launch => {
      const first = group[0] as Role;
      const kind = (["route", "screen"] as const).find((each) => group.some(({ role }) => role === each)) ?? "task";
      const labels = unique(group.flatMap(({ label }) => label ?? []));
      return {
        start: { id, kind, target: first.target, file: first.targetFile, labels },
        origins: kind === "screen" ? screenOrigins(network, first) : withPublicMembers(network, [first.target]),
        seenAt: { file: first.file, line: first.line },
      };
    })
    .sort(by(({ start }) => start.id));
}
