import { componentTree } from "../../analysis/components/tree.ts";
import { findCycles } from "../../analysis/cycles.ts";
import { entriesOf, homeOf } from "../../analysis/entries.ts";
import { type ProgramHome, programHomesOf } from "../../analysis/homes.ts";
import { type ModuleGraph, moduleGraphOf } from "../../analysis/module-graph.ts";
import { summaryFinder } from "../../analysis/module-summary.ts";
import { type Ranks, ranksOf } from "../../analysis/ranks.ts";
import type { Cycle, Entry } from "../../analysis/schema.ts";
import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import { memoize, once } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { Settings } from "../../model/settings.ts";
import { describeComponents } from "./components/describe.ts";
import type { Component } from "./components/schema.ts";
import type { Diagram } from "./diagrams/schema.ts";

/** The analyses that every view of the atlas starts from. Each is worked out when it is first read. */
export interface AtlasContext {
  graph: Graph;
  index: IndexedGraph;
  settings: Settings;
  title: string;
  modules: ModuleGraph;
  ranks: Ranks;
  entries: Entry[];
  /** The first program's: one file; the top few on a tie; none when there is no code. */
  home: string[];
  programHomes: ProgramHome[];
  cycles: Cycle[];
  components: Component[];
  /** The top-level components' ids and diagram, and what is amiss in the declared ones. */
  topLevel: { ids: string[]; diagram: Diagram; warnings: Graph["warnings"] };
  /** A module's components, from the top-level one down. */
  chainOf(path: string): string[];
  summaryOf(path: string): string;
  /** Whatever `settings.source` says; only `embed` allows any of it into the atlas. */
  textOf(path: string): string;
}

export function contextOf(input: Pick<AtlasContext, "graph" | "settings" | "title" | "textOf">): AtlasContext {
  const { graph, settings, title } = input;
  const [modules, ranks] = [moduleGraphOf(graph), ranksOf(graph)];
  const summaryOf = summaryFinder(graph);
  const entries = once(() => entriesOf(graph, settings));
  const programHomes = once(() => programHomesOf(graph, settings));
  const home = () => programHomes()[0]?.homes ?? [];
  const tree = once(() =>
    componentTree({
      graph,
      settings,
      title,
      home: once(() => homeOf(graph, settings)),
      summaryOf,
    }),
  );
  const described = once(() => describeComponents(tree().roots, graph, home()));
  return {
    ...input,
    index: indexed(graph),
    modules,
    ranks,
    summaryOf,
    chainOf: memoize((path) => described().chainOf(path)),
    get entries() {
      return entries();
    },
    get home() {
      return home();
    },
    get programHomes() {
      return programHomes();
    },
    get cycles() {
      return findCycles(graph);
    },
    get components() {
      return described().all;
    },
    get topLevel() {
      return { ids: tree().roots.map(({ id }) => id), diagram: described().diagram, warnings: tree().warnings };
    },
  };
}
