import { type Digraph, levelsFrom, reversed } from "../../graph/digraph.ts";
import { by, groupBy, unique } from "../../model/collections.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { pointAt, rounded, TURN } from "./geometry.ts";
import { DEEPEST_ORBIT, type Planet, type StarSystem } from "./schema.ts";

const INNERMOST = 26;
const ORBIT_GAP = 16;
const PLANET_GAP = 5;

/** Depth 0 is what nothing else in the module calls. A ring of calls that none of those reach starts at its first. */
function depthsOf(calls: Digraph, callers: Digraph): (number | undefined)[] {
  const depths: (number | undefined)[] = calls.map(() => undefined);
  const descendFrom = (starts: number[]): void => {
    for (const [depth, level] of levelsFrom(calls, starts).entries())
      for (const node of level) depths[node] ??= Math.min(depth, DEEPEST_ORBIT);
  };
  const calling = [...calls.keys()].filter((node) => calls[node]?.length);
  descendFrom(calling.filter((node) => !callers[node]?.length));
  for (const node of calling) if (depths[node] === undefined) descendFrom([node]);
  return depths;
}

/** Evenly spaced, in the order of their callers, and turned to lie near them. */
function anglesOf(members: number[], wantedBy: (node: number) => number | undefined, offset: number) {
  const inOrder = members.toSorted(by((node) => wantedBy(node) ?? 0));
  const step = TURN / members.length;
  const lags = inOrder.flatMap((node, place) => (wantedBy(node) ?? offset + place * step) - place * step);
  const turn = lags.reduce((sum, lag) => sum + lag, 0) / lags.length;
  return inOrder.map((node, place) => [node, turn + place * step] as const);
}

/** `calls` lead from the module to itself. */
export function systemOf(
  declared: SymbolRecord[],
  calls: Pick<Edge, "from" | "to" | "certainty">[],
  outsideOf: (id: string) => Pick<Planet, "callers" | "impact" | "impacted" | "cut">,
): StarSystem {
  const symbols = declared.toSorted(by((symbol) => symbol.line));
  const nodeOf = new Map(symbols.map(({ id }, node) => [id, node]));
  const [certain, possible] = [symbols.map((): number[] => []), symbols.map((): number[] => [])];
  for (const call of calls) {
    const [from, to] = [nodeOf.get(call.from), nodeOf.get(call.to)];
    if (from !== undefined && to !== undefined && from !== to)
      (call.certainty === "certain" ? certain : possible)[from]?.push(to);
  }
  for (const graph of [certain, possible])
    for (const [node, targets] of graph.entries())
      if (targets.length > 1) graph[node] = unique(targets).sort((a, b) => a - b);
  const callers = reversed(certain);
  const depths = depthsOf(certain, callers);
  const rings = [...groupBy(symbols.keys(), (node) => depths[node])].sort(by(([depth]) => depth ?? -1));

  const plainRadii = rings.map((_, orbit) => INNERMOST + ORBIT_GAP * (rings.length - 1 - orbit));
  const crowding = rings.map(([, members], orbit) => (members.length * PLANET_GAP) / TURN / (plainRadii[orbit] ?? 1));
  const scale = Math.max(1, ...crowding);
  const orbits = rings.map(([depth], orbit) => ({ depth, radius: rounded((plainRadii[orbit] ?? 0) * scale) }));

  const places = new Map<number, { orbit: number; angle: number }>();
  for (const [orbit, [, members]] of rings.entries()) {
    const wantedBy = (node: number) => callers[node]?.flatMap((caller) => places.get(caller)?.angle ?? [])[0];
    for (const [node, angle] of anglesOf(members, wantedBy, 0.5 + orbit)) places.set(node, { orbit, angle });
  }

  const planets = symbols.map(({ id, file, kind, line, startLine, endLine }, node): Planet => {
    const { orbit = 0, angle = 0 } = places.get(node) ?? {};
    const distance = orbits[orbit]?.radius ?? 0;
    const lines = endLine - startLine + 1;
    return {
      name: qualifiedNameOf(id, file),
      kind,
      line,
      lines,
      orbit,
      at: pointAt(Math.cos(angle) * distance, 0, Math.sin(angle) * distance),
      radius: rounded(1.3 + Math.sqrt(Math.min(lines, 400)) / 5),
      calls: certain[node] ?? [],
      mayCall: possible[node]?.filter((target) => !certain[node]?.includes(target)) ?? [],
      ...outsideOf(id),
    };
  });
  return { orbits, planets };
}
