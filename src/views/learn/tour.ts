import { auxiliaryTest } from "../../analysis/conventions.ts";
import { isRanked } from "../../analysis/ranks.ts";
import { type Digraph, digraphOf, reversed, shortestPathTree } from "../../graph/digraph.ts";
import { by, memoize } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import type { AtlasContext } from "../shared/context.ts";
import { requestFinder } from "./request.ts";
import { legsOf } from "./request-legs.ts";
import { MOST_STOPS, type Tour } from "./schema.ts";
import { describeStop } from "./stop.ts";

/** A module's score is multiplied by this for each stop that is already in its component. */
const REPEAT = 0.45;
/** The same, if Home doesn't certainly lead to it, and if it only passes on what others declare. */
const UNREACHED = 0.3;
const HOLLOW = 0.2;
/** A one-line helper that all use is central, and teaches little. Up to this length, more code counts for more. */
const FULL_LINES = 400;

function routeIn(parents: Int32Array, from: number, to: number): number[] {
  if (parents[to] === -1) return [];
  const route = [to];
  while (route[0] !== from) route.unshift(parents[route[0] as number] as number);
  return route;
}

/** Plans a program's guided tour: from its Home along one request, then to central modules of different components. */
export function tourPlanner(context: AtlasContext): (home: string, program: string[]) => Tour {
  const { graph, modules, ranks, chainOf } = context;
  const fileAt = (node: number): FileRecord => modules.files[node] as FileRecord;
  const centrality = (node: number): number => ranks.centralityOf(fileAt(node).path);
  const isAuxiliary = auxiliaryTest(graph.projects);
  const central = ranks.byCentrality.flatMap((path) => modules.nodeOf(path) ?? []);
  const candidates = central.filter((node) => {
    const file = fileAt(node);
    return isRanked(file) && !isAuxiliary(file.path) && file.lines > 0;
  });

  const requestOf = requestFinder(context);

  // Tests are skipped, unless the config makes one of them Home.
  const linksWith = memoize((test: number | undefined) => {
    const isOnView = (node: number): boolean => node === test || !fileAt(node).test;
    const links = modules.links.filter(({ certain, from, to }) => certain && isOnView(from) && isOnView(to));
    const uses = digraphOf(modules.files.length, links);
    return { uses, usedBy: reversed(uses) };
  });

  const chooseStops = (taken: number[], own: Set<string>, uses: Digraph, fromHome: Int32Array): number[] => {
    const claims = new Map(
      candidates
        .filter((node) => own.has(fileAt(node).path) && !taken.includes(node))
        .map((node) => {
          const { path, lines } = fileAt(node);
          const substance = Math.sqrt(Math.min(lines, FULL_LINES) * Math.sqrt(1 + (uses[node]?.length ?? 0)));
          const discount = (fromHome[node] === -1 ? UNREACHED : 1) * (modules.symbolsIn(path).length > 0 ? 1 : HOLLOW);
          return [node, centrality(node) * substance * discount];
        }),
    );
    const chosen: number[] = [];
    while (chosen.length < MOST_STOPS - taken.length && claims.size > 0) {
      const [best] = [...claims].reduce((most, each) => (each[1] > most[1] ? each : most));
      chosen.push(best);
      claims.delete(best);
      const [top, ...inner] = chainOf(fileAt(best).path);
      for (const [node, claim] of claims) {
        const chain = chainOf(fileAt(node).path);
        if (chain[0] === top) claims.set(node, claim * (chain[1] === inner[0] ? REPEAT : Math.sqrt(REPEAT)));
      }
    }
    return chosen;
  };

  return (path, program) => {
    const home = modules.nodeOf(path) as number;
    const { uses, usedBy } = linksWith(fileAt(home).test ? home : undefined);
    const own = new Set(program);
    const request = requestOf(own);
    const all = request ? legsOf(context, request) : [];
    // Where Home has a part in the request, the tour joins it there.
    const followed = all.slice(
      Math.max(
        0,
        all.findIndex(({ file }) => file === path),
      ),
    );
    const legs = new Map(followed.map((leg) => [modules.nodeOf(leg.file) as number, leg]));
    const fixed = [...new Set([home, ...legs.keys()])];
    const pathsOf = (nodes: readonly number[] = []): string[] =>
      nodes.toSorted(by((node) => -centrality(node))).map((node) => fileAt(node).path);

    const fromHome = shortestPathTree(uses, home);
    const waiting = new Map(
      [...fixed, ...chooseStops(fixed, own, uses, fromHome)].map((node) => [node, [] as number[]]),
    );
    const visits: [node: number, route: number[]][] = [];
    // After the request's, each leg is the shortest that is left, from the latest stop that offers it.
    for (let next: [number, number[]] | undefined = [home, []]; next; ) {
      const [here] = next;
      visits.push(next);
      waiting.delete(here);
      const parents = here === home ? fromHome : shortestPathTree(uses, here);
      for (const [node, known] of waiting) {
        const route = routeIn(parents, here, node);
        if (route.length > 0 && route.length <= (known.length || Infinity)) waiting.set(node, route);
      }
      [next] = [...waiting].sort(
        by(
          ([node]) => (legs.has(node) ? fixed.indexOf(node) : Infinity),
          ([, route]) => route.length || Infinity,
          ([, route]) => Number(route[0] !== here),
          ([node]) => -centrality(node),
        ),
      );
    }

    const stops = visits.map(([node, route]) =>
      describeStop(context, {
        file: fileAt(node),
        isHome: node === home,
        rank: central.indexOf(node) + 1,
        route: route.map((each) => fileAt(each).path),
        users: pathsOf(usedBy[node]),
        used: pathsOf(uses[node]),
        leg: legs.get(node),
      }),
    );
    return { home: path, endpoint: request && { id: request.endpoint.id, name: request.endpoint.name }, stops };
  };
}
