import { namesOf } from "../analysis/wording.ts";
import { possiblyUsedMembers } from "../diff/peers/blind-spots.ts";
import { crossingsInto } from "../diff/peers/impact.ts";
import { indexed } from "../graph/indexed.ts";
import { groupBy, memoize } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { type Crossing, isSure, linksOf, type PeerLink, peerSiteOf, unreadPeers } from "../model/peers.ts";
import type { ChannelEnd, OfferedEndpoint } from "../model/surface.ts";
import type { Neighbourhood } from "./query.ts";

// What questions say of other repositories.

const MOST_NAMED = 3;

/** `via` is the repository whose contract it uses, where that is not this one. */
export type Reach = PeerLink & { via?: string };

export function peerLine(link: Reach): string {
  const { kind, name, there, via, overrides } = link;
  const [code, commit] = [there.code?.slice(there.file.length + 1), there.commit?.slice(0, 7)];
  const place = `${there.peer}${commit ? `@${commit}` : ""} ${there.file}:${there.line}`;
  return `${isSure(link) ? "" : "~"}${place}${code ? ` ${code}` : ""} ${overrides ? "overrides" : "by"} ${kind} ${name}${via ? ` of ${via}` : ""}`;
}

/** Names the peers that could use one of some members unseen. */
export function peerMemberNotes(graph: Graph, around: Neighbourhood | undefined, ids: string[]): string[] {
  const symbols = ids.flatMap((id) => indexed(graph).symbol(id) ?? []);
  const peers = around ? [...possiblyUsedMembers(graph, around, symbols).keys()] : [];
  const why = "a peer's use of a member is only seen where the type of its value can be followed from an import";
  return peers.length > 0 ? [`A use in ${namesOf(peers, MOST_NAMED)} is not ruled out: ${why}.`] : [];
}

/** What could hide a use in a peer. */
export function peerNotes(around: Neighbourhood | undefined): string[] {
  const partial = (around?.statuses ?? []).flatMap(({ name, unseen }) => (unseen ? name : []));
  return [
    ...unreadPeers(around?.statuses).map(
      ({ name, problem }) => `The peer ${name} was not read, so its uses are not known. ${problem}`,
    ),
    ...(partial.length > 0 ? [`Not every use in ${namesOf(partial, MOST_NAMED)} could be seen.`] : []),
  ];
}

/** The peers' lines that run some code: by importing it, by a request to its endpoint, or by a message that it hears. */
export function peerCallers(graph: Graph, around: Neighbourhood, code: ReadonlySet<string>): PeerLink[] {
  const { own, crossings } = around;
  const heard = crossings.filter(
    ({ kind, user }) => kind === "channel" && user.surface === own && code.has(user.code ?? ""),
  );
  return linksOf(own, [...crossingsInto(graph, around, code).filter(({ kind }) => kind !== "channel"), ...heard]);
}

/** The peers' lines that depend on some code, and then those that depend on them in turn, in further repositories. */
export function peerDependents(graph: Graph, around: Neighbourhood, code: ReadonlySet<string>): Reach[] {
  const { own, crossings } = around;
  const first = crossingsInto(graph, around, code);
  const offered = groupBy(crossings, ({ provider }) => provider.surface);
  const behind = memoize((each: Crossing): Crossing[] => {
    const { code: user = "", surface } = each.user;
    const affected = [user, ...((each.use as Partial<ChannelEnd>).leadsTo ?? [])];
    return (offered.get(surface) ?? []).filter(({ kind, offer, provider }) =>
      kind === "channel"
        ? affected.includes(provider.code ?? "")
        : kind === "endpoint" && (provider.code === user || (offer as OfferedEndpoint).leadsTo?.includes(user)),
    );
  });
  const reached = new Map(first.map((each) => [each, each]));
  for (const [each, origin] of reached)
    for (const next of behind(each)) if (next.user.surface !== own && !reached.has(next)) reached.set(next, origin);
  return [...reached].flatMap(([each, origin]): Reach[] =>
    linksOf(own, [origin]).map((link) => {
      if (each === origin) return link;
      const { kind, name, user, provider } = each;
      const grounding = isSure(origin) ? each.grounding : origin.grounding;
      return { ...link, kind, name, there: peerSiteOf(user), via: provider.surface.name, grounding };
    }),
  );
}
