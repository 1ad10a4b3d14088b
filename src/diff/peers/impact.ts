import { plural } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import { type Crossing, linksOf, type PeerLink, type PeerStatus } from "../../model/peers.ts";
import { type Across, inbound, type Linked } from "./sides.ts";

/** The peers' uses that run some code: by its endpoint, its messages or its export. */
export function crossingsInto(
  graph: Graph,
  { own, crossings }: Pick<Linked, "own" | "crossings">,
  code: ReadonlySet<string>,
): Crossing[] {
  const isHandledBy = (endpoint = ""): boolean =>
    indexed(graph)
      .relationsFrom(endpoint)
      .some(({ kind, to }) => kind === "routes-to" && code.has(to));
  return crossings.filter(({ kind, provider, user, trail = [] }) => {
    if (provider.surface !== own || user.surface === own || kind === "table") return false;
    if (kind === "export") return trail.slice(trail.length > 1 ? 1 : 0).some((step) => code.has(step.code ?? ""));
    return kind === "endpoint" ? isHandledBy(provider.entity) : code.has(provider.code ?? "");
  });
}

/** For a report. An edit to a module's list of exports does not reach all who import that module. */
export const peerImpactOf = (graph: Graph, linked: Linked, code: ReadonlySet<string>): PeerLink[] =>
  linksOf(
    linked.own,
    crossingsInto(graph, linked, code).filter(({ trail }) => trail === undefined || trail.length > 1),
  );

/** Where an export breaks, a peer that takes unknown names from the package may be among its users. */
export function withVagueImports({ base, statuses }: Across, contracts: ContractChange[]): PeerStatus[] {
  if (!contracts.some(({ kind, breaking }) => kind === "export" && breaking)) return statuses;
  const vague = groupBy(
    inbound(base, "export").filter(({ isVague }) => isVague),
    ({ user }) => user.surface.name,
  );
  return statuses.map((status) => {
    const count = vague.get(status.name)?.length;
    const more = count && `What it takes from this repository on ${plural(count, "line")} could not be told.`;
    return more ? { ...status, unseen: [status.unseen, more].filter(Boolean).join(" ") } : status;
  });
}
