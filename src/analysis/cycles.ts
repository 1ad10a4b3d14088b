import { type Arc, cyclicGroups, type Digraph, digraphOf, reversed, shortestPathTree } from "../graph/digraph.ts";
import { indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { append, by, compareText, groupBy, unique } from "../model/collections.ts";
import type { Graph, Timing } from "../model/graph.ts";
import { slugOf } from "../model/ids.ts";
import { folderOf } from "../model/paths.ts";
import { isConvention } from "../model/rules.ts";
import { hasHarmlessCycles } from "./module-graph.ts";
import type { Cycle, Hop } from "./schema.ts";

/** Strongest first. A cycle of one timing may use the imports of that timing and of those before it. */
const TIMINGS: Timing[] = ["load", "deferred", "type"];
const MAX_CUTS = 10;
/** How many nodes and arcs the search for a group's loop may visit, and again the search for its cuts. */
const WORK_LIMIT = 10_000_000;

/** All the imports from one member of a group to another, strongest first. */
interface Step extends Arc {
  hops: Hop[];
}

interface Group {
  members: string[];
  steps: Step[];
  graph: Digraph;
  /** How many walks of the whole group fit the work limit. */
  walks: number;
}

/** The groups of files, or of packages, that import each other for certain. `load` cycles first, then by size. */
export const findCycles = perGraph((graph): Cycle[] => {
  const { betweenFiles, betweenPackages } = certainImports(graph);
  return [...cyclesAmong(betweenFiles, "file"), ...cyclesAmong(betweenPackages, "package")].sort(
    by(
      (cycle) => TIMINGS.indexOf(cycle.timing),
      (cycle) => -cycle.members.length,
      (cycle) => cycle.id,
    ),
  );
});

export function certainImports(
  graph: Graph,
  imports = indexed(graph).edgesOfKind("import"),
): { betweenFiles: Hop[]; betweenPackages: Hop[] } {
  const index = indexed(graph);
  const packageName = (folder: string): string => folder || ".";
  const betweenFiles: Hop[] = [];
  const betweenPackages: Hop[] = [];
  for (const { scope, certainty, file, line, to, toFile, rule, timing = "load" } of imports) {
    // A module that a framework loads later by name is not an import of the file that names it.
    if (scope !== "project" || certainty !== "certain" || (isConvention(rule) && timing === "deferred")) continue;
    if (!hasHarmlessCycles(graph, file)) {
      if (toFile === undefined) continue;
      // An include guard stops the recursion, so a cycle through a guarded header is only coupling.
      const isGuarded = timing === "load" && index.file(toFile)?.guarded;
      betweenFiles.push({ from: file, to: toFile, file, line, timing: isGuarded ? "deferred" : timing });
    } else if (!index.file(file)?.test && (toFile !== undefined || index.filesOfPackage(to))) {
      // Tests are left out: they share their package's folder, and may import what imports it.
      betweenPackages.push({
        from: packageName(folderOf(file)),
        to: packageName(toFile === undefined ? to : folderOf(toFile)),
        file,
        line,
        timing: timing === "load" ? "deferred" : timing,
      });
    }
  }
  return { betweenFiles, betweenPackages };
}

/** The groups that some imports form, each with a shortest loop that starts with an import that `through` accepts. Groups that have none are left out. */
export function loopsAmong(
  imports: Hop[],
  through: (hop: Hop) => boolean = () => true,
): Pick<Cycle, "members" | "loop">[] {
  return groupsOf(imports.filter((hop) => hop.from !== hop.to)).flatMap((group) => {
    const starts = group.steps.filter(({ hops }) => hops.some(through));
    return starts.length > 0 ? { members: group.members, loop: shortestLoop(group, starts) } : [];
  });
}

function cyclesAmong(imports: Hop[], level: Cycle["level"]): Cycle[] {
  const cycles: Cycle[] = [];
  const tighterGroupOf = new Map<string, Group>();
  for (const [strength, timing] of TIMINGS.entries()) {
    const allowed = imports.filter((hop) => hop.from !== hop.to && TIMINGS.indexOf(hop.timing) <= strength);
    for (const group of groupsOf(allowed)) {
      const tighter = group.members.map((member) => tighterGroupOf.get(member));
      // The steps that make this group more than the tighter groups in it. Without any, it is already reported.
      const widening = group.steps.filter(
        ({ from, to, hops }) => hops[0]?.timing === timing && (!tighter[from] || tighter[from] !== tighter[to]),
      );
      for (const member of group.members) tighterGroupOf.set(member, group);
      if (widening.length === 0) continue;
      const { members } = group;
      const id = cycleId(timing, level, members[0] ?? "");
      const { cuts, triedAll } = bestCuts(group);
      const triedEveryStart = new Set(widening.map(({ from }) => from)).size <= group.walks;
      cycles.push({
        id,
        timing,
        level,
        members,
        loop: shortestLoop(group, widening),
        cuts: cuts.slice(0, MAX_CUTS),
        omittedCuts: Math.max(0, cuts.length - MAX_CUTS) || undefined,
        searchCut: triedAll && triedEveryStart ? undefined : true,
      });
    }
  }
  return cycles;
}

// Groups of one timing and level never overlap, so the first member tells them apart.
const cycleId = (timing: Timing, level: Cycle["level"], first: string): string =>
  `${timing}-${level}-${slugOf(first).replace(/[/@+]/g, (char) => `~${char.charCodeAt(0).toString(16).toUpperCase()}`)}`;

function groupsOf(imports: Hop[]): Group[] {
  const names = unique(imports.flatMap((hop) => [hop.from, hop.to])).sort(compareText);
  const memberLists = cyclicGroups(digraphOf(names.length, stepsAmong(names, imports))).map((group) =>
    group.sort((a, b) => a - b).map((node) => names[node] ?? ""),
  );
  const listOf = new Map(memberLists.flatMap((members) => members.map((member) => [member, members] as const)));
  const inside = new Map<string[], Hop[]>();
  for (const hop of imports) {
    const members = listOf.get(hop.from);
    if (members && members === listOf.get(hop.to)) append(inside, members, hop);
  }
  return [...inside].map(([members, hops]) => {
    const steps = stepsAmong(members, hops);
    const walks = Math.ceil(WORK_LIMIT / (members.length + steps.length));
    return { members, steps, graph: digraphOf(members.length, steps), walks };
  });
}

function stepsAmong(names: string[], imports: Hop[]): Step[] {
  const nodeOf = new Map(names.map((name, node) => [name, node]));
  const keyOf = (hop: Hop): number => (nodeOf.get(hop.from) ?? 0) * names.length + (nodeOf.get(hop.to) ?? 0);
  const strongestFirst = by<Hop>(
    (hop) => TIMINGS.indexOf(hop.timing),
    (hop) => hop.file,
    (hop) => hop.line,
  );
  return [...groupBy(imports, keyOf)]
    .sort(([a], [b]) => a - b)
    .map(([key, hops]) => ({
      from: Math.floor(key / names.length),
      to: key % names.length,
      hops: hops.sort(strongestFirst),
    }));
}

/** The shortest loop that takes one of the given steps, which it starts with. */
function shortestLoop({ graph, steps, walks }: Group, through: Step[]): Hop[] {
  const backwards = reversed(graph);
  let best: number[] | undefined;
  for (const [start, firstSteps] of [...groupBy(through, (step) => step.from)].slice(0, walks)) {
    const towardStart = shortestPathTree(backwards, start, best ? best.length - 2 : Infinity);
    for (const { to } of firstSteps) {
      if (towardStart[to] === -1) continue;
      const loop = [start];
      for (let node = to; node !== start; node = towardStart[node] ?? start) loop.push(node);
      if (!best || loop.length < best.length) best = loop;
    }
  }
  const stepsFrom = groupBy(steps, (step) => step.from);
  return (best ?? []).flatMap((node, position, loop) => {
    const next = loop[(position + 1) % loop.length];
    const step = stepsFrom.get(node)?.find(({ to }) => to === next);
    return step?.hops[0] ?? [];
  });
}

/** The single imports whose removal leaves the most members on no loop at all. */
function bestCuts({ members, steps, graph, walks }: Group): { cuts: Cycle["cuts"]; triedAll: boolean } {
  const backwards = reversed(graph);
  // These two trees alone keep the group connected, so removing any other step frees nothing.
  const [outward, inward] = [shortestPathTree(graph, 0), shortestPathTree(backwards, 0)];
  const candidates = steps
    .filter(({ from, to }) => outward[to] === from || inward[from] === to)
    .filter(({ hops }) => hops.every((hop) => hop.file === hops[0]?.file))
    // A member's only way in or out is sure to free it, so try those before the work limit is reached.
    .sort(by(({ from, to }) => Math.min(graph[from]?.length ?? 0, backwards[to]?.length ?? 0)));

  const cuts = candidates
    .slice(0, walks)
    .flatMap((step) => {
      const freed = cyclicGroups(graph, step).reduce((left, group) => left - group.length, members.length);
      const [hop] = step.hops;
      if (freed === 0 || !hop) return [];
      const lines = unique(step.hops.map(({ line }) => line)).sort((a, b) => a - b);
      return { cut: { from: hop.from, to: hop.to, file: hop.file, lines, freed }, timing: hop.timing };
    })
    .sort(
      by(
        ({ cut }) => -cut.freed,
        ({ timing }) => -TIMINGS.indexOf(timing),
        ({ cut }) => cut.lines.length,
        ({ cut }) => cut.file,
        ({ cut }) => cut.to,
      ),
    )
    .map(({ cut }) => cut);
  return { cuts, triedAll: candidates.length <= walks };
}
