import type { ModuleGraph } from "../../analysis/module-graph.ts";
import { initialiserArcs, packagesOf } from "../../analysis/reach.ts";
import { type Digraph, digraphOf } from "../../graph/digraph.ts";
import type { Graph } from "../../model/graph.ts";
import type { MapModule } from "./schema.ts";

export type MapPlace = NonNullable<MapModule["places"][number]>;

interface Imports {
  certain: Digraph;
  possible: Digraph;
}

function importsOf({ files, links }: ModuleGraph): Imports {
  const imports = links.filter((link) => link.imported);
  const having = (certain: boolean): Digraph =>
    digraphOf(
      files.length,
      imports.filter((link) => link.imported?.certain === certain),
    );
  return { certain: having(true), possible: having(false) };
}

/**
 * Each module's distance from a Home. Certain imports decide it. What they don't reach is placed by what loads with a
 * package, and only then by possible imports. What is still left is measured in the same way from `handlers`, the screens
 * and routes that a framework loads.
 */
export function distanceFinder(graph: Graph, modules: ModuleGraph) {
  const { certain, possible } = importsOf(modules);
  const initialisers = digraphOf(modules.files.length, initialiserArcs(graph, modules));
  const packages = new Map(packagesOf(graph, modules).flatMap((mates) => mates.map((node) => [node, mates])));

  return (home: string, handlers: number[]): (MapPlace | undefined)[] => {
    const places: (MapPlace | undefined)[] = modules.files.map(() => undefined);
    const start = modules.nodeOf(home) ?? 0;
    places[start] = { distance: 0, certain: true, implied: false };
    const levels = [[start]];

    function spread(implies: boolean, guesses: boolean): void {
      const opened = new Set<number[]>();
      const matesOf = (node: number): number[] => {
        const mates = packages.get(node);
        return mates && !opened.has(mates) && opened.add(mates) ? mates : [];
      };
      for (let distance = 1; distance <= levels.length; distance++) {
        const next = levels[distance] ?? [];
        const follow = (targetsOf: (node: number) => readonly number[], implied: boolean): void => {
          for (const via of levels[distance - 1] ?? []) {
            for (const node of targetsOf(via)) {
              if (places[node]) continue;
              places[node] = { distance, via, certain: !guesses, implied, fromHandler: places[via]?.fromHandler };
              next.push(node);
            }
          }
        };
        follow((node) => certain[node] ?? [], false);
        if (guesses) follow((node) => possible[node] ?? [], false);
        if (implies) follow((node) => [...(initialisers[node] ?? []), ...matesOf(node)], true);
        if (next.length > 0) levels[distance] = next;
      }
    }
    function spreadAll(): void {
      spread(false, false);
      spread(true, false);
      spread(true, true);
    }

    spreadAll();
    const loaded = handlers.filter((node) => !places[node]);
    for (const node of loaded) {
      places[node] = { distance: 0, certain: true, implied: false, fromHandler: true };
      levels[0]?.push(node);
    }
    if (loaded.length > 0) spreadAll();
    return places;
  };
}

/** The places of one program's modules. Where a way leaves the program and comes back, it keeps what lay between. */
export function placesWithin(own: Set<number>, places: (MapPlace | undefined)[]): Map<number, MapPlace> {
  const within = new Map<number, MapPlace>();
  for (const node of own) {
    const place = places[node];
    if (!place) continue;
    const through: number[] = [];
    let { via } = place;
    for (; via !== undefined && !own.has(via); via = places[via]?.via) through.unshift(via);
    within.set(node, through.length > 0 ? { ...place, via, through } : place);
  }
  return within;
}
