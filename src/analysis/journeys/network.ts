import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import { groupsAt, overrideChain } from "../../graph/overrides.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { by, groupBy, memoize } from "../../model/collections.ts";
import type { Edge, Graph, OverrideGroup } from "../../model/graph.ts";
import { isRoutine, runnerOf } from "../../model/members.ts";
import { isNamedRoute } from "../../model/rules.ts";
import { moduleGraphOf } from "../module-graph.ts";
import type { JourneyStep, Spot } from "./schema.ts";

/** One way in which execution can pass from one piece of code to another. */
export interface Transition {
  kind: JourneyStep["kind"];
  certain: boolean;
  from: string;
  to: string;
  toFile: string;
  edge: Edge;
  named?: string;
  decorator?: true;
}

/** The graph as execution sees it. Its nodes are the ids of symbols, and paths for top-level code. */
export interface CallNetwork {
  graph: Graph;
  index: IndexedGraph;
  isModule(path: string): boolean;
  /** The strongest call, import or reference to each other node: calls before imports, in the order of the source. */
  leaving(id: string): readonly Transition[];
  entering(id: string): readonly Transition[];
  /**
   * The transitions from a node's possible calls on to the methods that override what it calls. There may be as many of
   * those as callers times overriders, so they are made as they are asked for.
   */
  overridesFrom(id: string, search: OverrideSearch): Transition[];
  /**
   * Those that enter a node, followed by the possible calls of the methods that it overrides: one from each other node.
   * The overriders of one base share one list of its calls, of which `choose` may keep some.
   */
  everyWayInto(id: string, choose?: (calls: readonly Edge[]) => readonly Edge[]): Iterable<Transition>;
  /** The imports of a file that are erased before the code runs. */
  typeImportsOf(path: string): Transition[];
  spotOf(id: string): Spot;
  isTest(id: string): boolean;
  /** Whether there is any test that a runner can be given. */
  hasSuites: boolean;
}

/** What one walk takes, and the overriders that it has gone through: from the product's code, and from tests. */
export interface OverrideSearch {
  takes(transition: Transition): boolean;
  opened: [Opened, Opened];
}

type Opened = Set<string | OverrideGroup>;

const KIND_ORDER: JourneyStep["kind"][] = ["call", "import", "override", "reference"];

const MOST_COUNTED = 200;
const NO_TRANSITIONS: readonly Transition[] = [];

const strongestFirst = by<Transition>(
  (transition) => Number(!transition.certain),
  (transition) => KIND_ORDER.indexOf(transition.kind),
  (transition) => Number(transition.named !== undefined),
  (transition) => Number(transition.decorator ?? false),
  (transition) => transition.edge.line,
  (transition) => transition.to,
);

function strongestOf(transitions: Transition[]): Transition[] {
  const met = new Set<string>();
  return transitions.sort(strongestFirst).filter(({ to }) => !met.has(to) && met.add(to));
}

const isOpenCall = ({ kind, scope, certainty }: Edge): boolean =>
  kind === "call" && scope === "project" && certainty !== "certain";

export const networkOf = perGraph((graph): CallNetwork => {
  const index = indexed(graph);
  const { has: isModule } = moduleGraphOf(graph);
  const { isTest } = index;
  // A possible edge from production code into a test is only a clash of names.
  const isSound = ({ from, to, toFile, certain }: Transition): boolean =>
    from !== to && isModule(toFile) && (certain || isTest(from) || !isTest(to));
  const found = [...callTransitions(index), ...importTransitions(index, isModule)].filter(isSound);
  const stated = groupBy(
    found.filter(({ edge }) => edge.timing !== "type"),
    (transition) => transition.from,
  );
  const leaving = new Map([...stated].map(([from, transitions]) => [from, strongestOf(transitions)]));
  const entering = groupBy([...leaving.values()].flat(), (transition) => transition.to);
  const typeImports = groupBy(
    found.filter(({ edge }) => edge.timing === "type"),
    (transition) => transition.to,
  );

  const hasOverriders = new Set([
    ...index.edgesOfKind("override").map(({ to }) => to),
    ...(graph.overrideGroups ?? []).flatMap(({ bases }) => bases),
  ]);
  const openCalls = index.edgesOfKind("call").filter((edge) => isOpenCall(edge) && hasOverriders.has(edge.to));
  const [openFrom, openTo] = [groupBy(openCalls, ({ from }) => from), groupBy(openCalls, ({ to }) => to)];
  const overrideTransition = (edge: Edge, to: string, toFile: string): Transition => ({
    kind: "override",
    certain: false,
    from: edge.from,
    to,
    toFile,
    edge,
  });

  function overridesFrom(id: string, { takes, opened }: OverrideSearch): Transition[] {
    const transitions: Transition[] = [];
    for (const edge of openFrom.get(id) ?? []) {
      if (!takes(overrideTransition(edge, edge.to, edge.file))) continue;
      for (const { from, file } of overrideChain(graph, edge.to, "from", opened[isTest(id) ? 1 : 0]))
        transitions.push(overrideTransition(edge, from, file));
    }
    return strongestOf(transitions.filter(isSound));
  }

  const callsReaching = memoize((base: string | OverrideGroup): Edge[] => {
    const opened: Opened = new Set();
    const methods = (typeof base === "string" ? [base] : base.bases).flatMap((id) => [
      id,
      ...[...overrideChain(graph, id, "to", opened)].map(({ to }) => to),
    ]);
    return methods.flatMap((id) => openTo.get(id) ?? []);
  });
  const basesOf = groupBy(
    index.edgesOfKind("override").filter(({ scope }) => scope === "project"),
    ({ from }) => from,
  );

  function* withOverrides(
    id: string,
    lists: Edge[][],
    choose: Parameters<CallNetwork["everyWayInto"]>[1],
  ): Iterable<Transition> {
    const direct = entering.get(id) ?? NO_TRANSITIONS;
    yield* direct;
    const [toFile = id, onlyFromTests] = [index.symbol(id)?.file, isTest(id)];
    const met = new Set([id, ...direct.map(({ from }) => from)]);
    for (const calls of lists) {
      for (const edge of choose?.(calls) ?? calls) {
        if (met.has(edge.from) || (onlyFromTests && !isTest(edge.from))) continue;
        met.add(edge.from);
        yield overrideTransition(edge, id, toFile);
      }
    }
  }

  const everyWayInto: CallNetwork["everyWayInto"] = (id, choose) => {
    const [edges, groups] = [basesOf.get(id), groupsAt(graph, id, "to")];
    if (!edges && groups.length === 0) return entering.get(id) ?? NO_TRANSITIONS;
    const bases = [...(edges ?? []).map(({ to }) => to), ...groups];
    return withOverrides(id, bases.map(callsReaching), choose);
  };

  return {
    graph,
    index,
    isModule,
    leaving: (id) => leaving.get(id) ?? NO_TRANSITIONS,
    entering: (id) => entering.get(id) ?? NO_TRANSITIONS,
    overridesFrom,
    everyWayInto,
    typeImportsOf: (path) => typeImports.get(path) ?? [],
    spotOf: (id) => ({ id, file: index.symbol(id)?.file ?? id }),
    isTest,
    hasSuites: graph.files.some((file) => file.suite) || graph.symbols.some((symbol) => symbol.test),
  };
});

/** How many other nodes lead to one, counting no further than is needed to tell the well used from the rest. */
export function countWaysInto(network: CallNetwork, id: string): number {
  const most = network.entering(id).length + MOST_COUNTED;
  let count = 0;
  for (const _ of network.everyWayInto(id)) if (++count === most) break;
  return count;
}

function* callTransitions({ graph, symbol }: IndexedGraph): Iterable<Transition> {
  for (const edge of graph.edges) {
    const { kind, to, toFile, certainty } = edge;
    if (edge.scope !== "project" || toFile === undefined) continue;
    const from = runnerOf(edge.from, symbol);
    if (kind === "call") {
      const caller = symbol(from);
      const decorator = (caller && caller.startLine <= edge.line && edge.line < caller.line) || undefined;
      yield { kind, certain: certainty === "certain", from, to, toFile, edge, decorator };
    } else if (kind === "flow") yield { kind: "call", certain: certainty === "certain", from, to, toFile, edge };
    else if (kind === "reference") {
      const named = symbol(to);
      if (named && isRoutine(named)) yield { kind, certain: false, from, to, toFile, edge };
      // A framework imports the module that a string names.
      else if (to === toFile && !isNamedRoute(edge.rule))
        yield { kind: "import", certain: certainty === "certain", from, to, toFile, edge };
    }
  }
}

function* importTransitions(index: IndexedGraph, isModule: (path: string) => boolean): Iterable<Transition> {
  const { symbolsIn } = index;
  const initialisersAbove = memoize((path: string) => index.initialisersAbove(path).filter(isModule));
  for (const edge of index.edgesOfKind("import")) {
    if (edge.scope !== "project") continue;
    const { file, line, toFile } = edge;
    // A deferred import runs when the function around it does, and not as its file loads.
    const around =
      edge.timing === "deferred"
        ? symbolsIn(file).filter(
            ({ kind, startLine, endLine }) => kind !== "field" && startLine <= line && line <= endLine,
          )
        : [];
    const from = around.sort(by((symbol) => symbol.endLine - symbol.startLine))[0]?.id ?? file;
    const transition = { kind: "import", certain: edge.certainty === "certain", from, edge } as const;
    if (toFile !== undefined) yield { ...transition, to: toFile, toFile };
    const loadedWithIt =
      toFile === undefined
        ? (index.filesOfPackage(edge.to) ?? [])
        : initialisersAbove(toFile).filter((path) => !initialisersAbove(file).includes(path));
    for (const path of loadedWithIt) yield { ...transition, to: path, toFile: path, named: edge.to };
  }
}
