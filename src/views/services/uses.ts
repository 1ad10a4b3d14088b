import { likelyReached, surelyReached } from "../../analysis/journeys/leads-to.ts";
import { networkOf } from "../../analysis/journeys/network.ts";
import { groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { withFallbacks } from "../../model/grounding.ts";
import type { Relation } from "../../model/services.ts";
import type { EndpointChannelUse, EndpointTableUse, RequestUse, ScreenUse } from "./schema.ts";

/**
 * Gives, of some relations, the nearest of each kind and target that some code leads to. One that is only reached by way
 * of a possible call is a tier lower.
 */
function reachable(graph: Graph, relations: Relation[]): (starts: string[]) => Relation[] {
  const byCode = groupBy(relations, ({ from }) => from);
  if (byCode.size === 0) return () => [];
  const network = networkOf(graph);
  return (starts) => {
    const sure = surelyReached(network, starts);
    const code = new Set([...sure.keys(), ...likelyReached(network, starts).keys()]);
    const found = [...code].flatMap((id) => byCode.get(id) ?? []);
    return [...groupBy(found, ({ kind, to }) => `${kind} ${to}`).values()].flatMap((same) =>
      same.slice(0, 1).map((each) => ({
        ...each,
        grounding: withFallbacks(each.grounding, sure.has(each.from) ? [] : ["possible-link"]),
      })),
    );
  };
}

/** Of some relations, those that each endpoint's handlers lead to. */
function behindEndpoints(graph: Graph, isWanted: (relation: Relation) => boolean): (Relation & { endpoint: string })[] {
  const reachedFrom = reachable(graph, graph.relations.filter(isWanted));
  const routes = groupBy(
    graph.relations.filter(({ kind }) => kind === "routes-to"),
    ({ from }) => from,
  );
  return [...routes].flatMap(([endpoint, handlers]) =>
    reachedFrom(handlers.map(({ to }) => to)).map((each) => ({ ...each, endpoint })),
  );
}

export const findTableUses = (graph: Graph): EndpointTableUse[] =>
  behindEndpoints(graph, ({ kind, to }) => (kind === "reads" || kind === "writes") && to.startsWith("table:")).map(
    ({ endpoint, kind, to, file, line, grounding }) => ({
      endpoint,
      table: to,
      mode: kind === "reads" ? "reads" : "writes",
      file,
      line,
      grounding,
    }),
  );

export const findChannelUses = (graph: Graph): EndpointChannelUse[] =>
  behindEndpoints(graph, ({ kind }) => kind === "publishes").map(({ endpoint, to, file, line, grounding }) => ({
    endpoint,
    channel: to,
    file,
    line,
    grounding,
  }));

export const findRequestUses = (graph: Graph): RequestUse[] =>
  behindEndpoints(graph, ({ kind }) => kind === "consumes").flatMap(({ endpoint, to, file, line, grounding }) =>
    to === endpoint ? [] : { endpoint, requested: to, file, line, grounding },
  );

export function findScreenUses(graph: Graph): ScreenUse[] {
  const screens = graph.roles.filter(({ role }) => role === "screen");
  const reachedFrom = reachable(
    graph,
    screens.length > 0 ? graph.relations.filter(({ kind }) => kind === "consumes") : [],
  );
  return screens.flatMap(({ target, targetFile, label = target }) =>
    reachedFrom([target]).map(({ to, file, line, grounding }) => ({
      endpoint: to,
      screen: target,
      screenFile: targetFile,
      label,
      file,
      line,
      grounding,
    })),
  );
}
