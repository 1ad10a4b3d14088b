import { likelyReached } from "../../analysis/journeys/leads-to.ts";
import { networkOf } from "../../analysis/journeys/network.ts";
import { isHandled } from "../../frameworks/assemble/endpoints.ts";
import { indexed } from "../../graph/indexed.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { signatureOf } from "../../model/operations.ts";
import type { CodeSite, OutgoingRequest } from "../../model/outgoing.ts";
import { isInside } from "../../model/paths.ts";
import type { Relation } from "../../model/services.ts";
import type { ChannelEnd, OfferedEndpoint, OfferedRpcHandler, Surface } from "../../model/surface.ts";
import { masked, maskedPath } from "../masks.ts";
import type { SurfaceInput } from "./input.ts";

// Endpoints, requests and messages: what crosses a network.

export const inPlaceOrder = by<CodeSite>(
  ({ file }) => file,
  ({ line }) => line,
);

export function siteOfRelation(graph: Graph, { from, file, line, service }: Relation): CodeSite {
  return { service: indexed(graph).entity(service)?.name, code: from, file, line };
}

/** The relations of some kinds that the product's own code has. */
export const relationsOf = (graph: Graph, ...kinds: Relation["kind"][]): Relation[] =>
  graph.relations.filter(
    ({ kind, codeFile, from }) => kinds.includes(kind) && codeFile !== undefined && !indexed(graph).isTest(from),
  );

function endpointsOf({ graph }: SurfaceInput): (OfferedEndpoint & { handlers: string[] })[] {
  const { entity, relationsFrom, isTest } = indexed(graph);
  const caseBlind = new Set(graph.outgoing?.caseBlind);
  return graph.entities.flatMap((each) => {
    const { id, kind, aliases = [], seenAt, dispute, grounding } = each;
    if (kind !== "endpoint") return [];
    const [at, service] = [seenAt.find(({ file }) => !isTest(file)), entity(each.service)];
    if (!at || dispute || service?.folder === undefined) return [];
    const handlers = relationsFrom(id).flatMap((relation) => (relation.kind === "routes-to" ? relation.to : []));
    // A document that only this repository's own requests use is a client's copy.
    if (
      !isHandled(each) &&
      indexed(graph)
        .relationsTo(id)
        .some((use) => use.kind === "consumes" && use.service === each.service && !isTest(use.from))
    )
      return [];
    const handler = indexed(graph).symbol(handlers[0]);
    const signature = signatureOf(each);
    const alsoAt = signature.protocol === "http" ? aliases.map((name) => signatureOf({ name }).operation.target) : [];
    return {
      id,
      ...signature,
      service: service.name,
      code: handlers[0],
      // A reader is sent to the handler, and not to a generated stub.
      ...(indexed(graph).file(at.file)?.generated && handler ? { file: handler.file, line: handler.line } : at),
      alsoAt: alsoAt.length > 0 ? alsoAt : undefined,
      ignoresCase: caseBlind.has(id) || undefined,
      grounding,
      handlers,
    };
  });
}

function channelEnds({ graph }: SurfaceInput, kind: "publishes" | "listens"): ChannelEnd[] {
  return relationsOf(graph, kind).flatMap((relation) => {
    const { name, technology: broker } = indexed(graph).entity(relation.to) ?? {};
    return name && broker ? { ...siteOfRelation(graph, relation), broker, name, grounding: relation.grounding } : [];
  });
}

/** Says which peer the config means, and leaves out what `source` withholds. */
function published(request: OutgoingRequest, { peers, source }: SurfaceInput): OutgoingRequest {
  const { host, protocol, operation } = request;
  const peer = peers.find(({ hosts = [], paths = [] }) =>
    host
      ? hosts.includes(host.toLowerCase())
      : protocol === "http" && paths.some((path) => isInside(operation.target, path.replace(/\/+$/, ""))),
  )?.name;
  if (source !== "none") return { ...request, peer };
  // The path at a third party's host is often itself the secret, as a webhook's is.
  if (host?.includes(".") && !peer && !/\.(internal|local|svc|consul)$/.test(host))
    return { ...request, hidden: true, operation: { ...operation, target: "/" } };
  const target = maskedPath(operation.target);
  return {
    ...request,
    peer,
    host: host?.includes(".") ? host : host && masked(host.toLowerCase()),
    operation: { ...operation, target },
  };
}

function requestsOf(input: SurfaceInput): OutgoingRequest[] {
  const all = (input.graph.outgoing?.requests ?? []).toSorted(inPlaceOrder);
  const alike = groupBy(all, ({ code, host, operation }) =>
    [code, host, operation.method, operation.target].join("\0"),
  );
  return [...alike.values()].map(([first]) => published(first as OutgoingRequest, input));
}

function requestsWithin({ graph }: SurfaceInput, offered: Set<string>): Surface["within"] {
  return relationsOf(graph, "consumes").flatMap((relation) => {
    const { to: endpoint, service, grounding } = relation;
    const isBetween = offered.has(endpoint) && service && service !== indexed(graph).entity(endpoint)?.service;
    return isBetween ? { ...siteOfRelation(graph, relation), endpoint, grounding } : [];
  });
}

export interface NetworkContracts extends Pick<Surface, "within"> {
  endpoints: OfferedEndpoint[];
  rpcHandlers?: OfferedRpcHandler[];
  requests: OutgoingRequest[];
  publishers: ChannelEnd[];
  listeners: ChannelEnd[];
}

export function networkContractsOf(input: SurfaceInput): NetworkContracts {
  const { graph, against } = input;
  const [endpoints, requests, publishers] = [endpointsOf(input), requestsOf(input), channelEnds(input, "publishes")];
  const within = requestsWithin(input, new Set(endpoints.map(({ id }) => id)));
  const listeners: ChannelEnd[] = [...channelEnds(input, "listens"), ...(graph.outgoing?.patterns ?? [])];

  const senders = new Set([...requests, ...within, ...publishers].map(({ code }) => code));
  const leadsTo = (starts: string[]): string[] | undefined => {
    if (against || senders.size === 0) return undefined;
    const found = [...likelyReached(networkOf(graph), starts).keys()].filter((id) => senders.has(id));
    return found.length > 0 ? found : undefined;
  };
  const rpcHandlers = (graph.outgoing?.rpcHandlers ?? [])
    .toSorted(inPlaceOrder)
    .map((each) => ({ ...each, leadsTo: leadsTo(each.code ? [each.code] : []) }));
  return {
    rpcHandlers: rpcHandlers.length > 0 ? rpcHandlers : undefined,
    endpoints: endpoints.map(({ handlers, ...each }) => ({ ...each, leadsTo: leadsTo(handlers) })),
    requests,
    within,
    publishers,
    listeners: listeners
      .sort(inPlaceOrder)
      .map((each) => ({ ...each, leadsTo: leadsTo(each.code ? [each.code] : []) })),
  };
}
