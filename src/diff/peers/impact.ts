import { indexed } from "../../graph/indexed.ts";
import type { Graph } from "../../model/graph.ts";
import { type Crossing, linksOf, type PeerLink } from "../../model/peers.ts";
import type { LinkedState } from "./sides.ts";

/** The peers' uses that run some code: by its endpoint, its messages or its export. */
export function crossingsInto(
  graph: Graph,
  { own, crossings }: Pick<LinkedState, "own" | "crossings">,
  code: ReadonlySet<string>,
): Crossing[] {
  const isHandledBy = (endpoint = ""): boolean =>
    indexed(graph)
      .relationsFrom(endpoint)
      .some(({ kind, to }) => kind === "routes-to" && code.has(to));
  return crossings.filter(({ kind, provider, user, trail = [] }) => {
    if (provider.surface !== own || user.surface === own || kind === "table") return false;
    if (kind === "export") return trail.slice(trail.length > 1 ? 1 : 0).some((step) => code.has(step.code ?? ""));
    return kind === "endpoint" && provider.entity ? isHandledBy(provider.entity) : code.has(provider.code ?? "");
  });
}

/** For a report. An edit to a module's list of exports does not reach all who import that module. */
export const peerImpactOf = (graph: Graph, linked: LinkedState, code: ReadonlySet<string>): PeerLink[] =>
  linksOf(
    linked.own,
    crossingsInto(graph, linked, code).filter(({ trail }) => trail === undefined || trail.length > 1),
  );
