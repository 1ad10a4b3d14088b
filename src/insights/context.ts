import type { Component, Cycle, Entry } from "../model/atlas.ts";
import type { Graph } from "../model/graph.ts";
import type { Settings } from "../model/settings.ts";
import type { ModuleGraph } from "./module-graph.ts";
import type { Ranks } from "./ranks.ts";

/** What is worked out once, and every view of the atlas starts from. */
export interface AtlasContext {
  graph: Graph;
  settings: Settings;
  title: string;
  modules: ModuleGraph;
  ranks: Ranks;
  entries: Entry[];
  /** One file; the top few on a tie; none when there is no code. */
  home: string[];
  cycles: Cycle[];
  components: Component[];
  /** A module's components, from the top-level one down. */
  chainOf(path: string): string[];
  summaryOf(path: string): string;
  /** Whatever `settings.source` says; only `embed` allows any of it into the atlas. */
  textOf(path: string): string;
}
