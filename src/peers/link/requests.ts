import type { Servable } from "../../frameworks/assemble/matching.ts";
import { MOST_FITTING, RequestLinker } from "../../frameworks/assemble/request-linker.ts";
import { withoutClusterDomain } from "../../frameworks/deployments/deployment.ts";
import { append, groupBy, memoize, unique } from "../../model/collections.ts";
import { type Fallback, type Grounding, restingOn, restsOn, withFallbacks } from "../../model/grounding.ts";
import { looseName, operationName, signatureKey } from "../../model/operations.ts";
import type { OutgoingRequest } from "../../model/outgoing.ts";
import { type Crossing, type Linking, siteOf } from "../../model/peers.ts";
import type { OfferedEndpoint, OfferedRpcHandler, Surface } from "../../model/surface.ts";
import { unmasker, withoutMasks } from "../masks.ts";
import { serviceNames } from "./names.ts";

/** One service of one repository. */
interface ServiceOfPeer {
  id: string;
  surface: Surface;
  names: Set<string>;
  needs: string[];
}

interface Offer {
  home: ServiceOfPeer;
  endpoint: OfferedEndpoint;
}

/** The endpoints that fit a request, or why none does. */
type Fit = { offers: Offer[]; sent: Grounding[] } | "outside" | "unserved" | "unclear";

/** Domains that only a private network resolves, where the first label is a service's name. */
const PRIVATE_DOMAIN = /\.(internal|local|consul|svc)$/;

export const endpointCrossing = (
  user: Crossing["user"],
  use: object,
  surface: Surface,
  endpoint: OfferedEndpoint,
  grounding: Grounding,
): Crossing => ({
  kind: "endpoint",
  name: operationName(endpoint.operation),
  user,
  provider: { ...siteOf(endpoint), surface, entity: endpoint.id || undefined },
  use,
  offer: endpoint,
  grounding,
});

class Requests {
  private readonly homes = new Map<string, ServiceOfPeer>();
  private readonly homesNamed = new Map<string, string[]>();
  private readonly offers: Offer[];
  private readonly named: Map<string, Offer[]>;
  /** By the loose form of `Service/method`. */
  private readonly rpcHandlers: Map<string, { home: ServiceOfPeer; handler: OfferedRpcHandler }[]>;
  private readonly linker: RequestLinker;
  private readonly unmasked: (text: string) => string;

  private readonly homesIn = memoize((surface: Surface) =>
    memoize((service: string | undefined): ServiceOfPeer => {
      const { needs = [] } = surface.services.find(({ name }) => name === service) ?? {};
      const home = { id: String(this.homes.size), surface, names: serviceNames(surface, service), needs };
      this.homes.set(home.id, home);
      return home;
    }),
  );

  constructor(surfaces: Surface[]) {
    this.offers = surfaces.flatMap((surface) =>
      surface.offers.endpoints.map((endpoint) => ({ home: this.homesIn(surface)(endpoint.service), endpoint })),
    );
    // A repository that has lost its last endpoint still answers to its names.
    for (const surface of surfaces)
      for (const service of [undefined, ...surface.services.map(({ name }) => name)]) this.homesIn(surface)(service);
    for (const { id, names } of this.homes.values()) for (const name of names) append(this.homesNamed, name, id);
    this.named = groupBy(
      this.offers.filter(({ endpoint }) => endpoint.protocol !== "http"),
      ({ endpoint }) => signatureKey(endpoint),
    );
    this.rpcHandlers = groupBy(
      surfaces.flatMap((surface) =>
        (surface.offers.rpcHandlers ?? []).map((handler) => ({
          home: this.homesIn(surface)(handler.service),
          handler,
        })),
      ),
      ({ handler }) => looseName(handler.name),
    );
    this.unmasked = unmasker(() => [
      ...this.homesNamed.keys(),
      ...this.offers.flatMap(({ endpoint }) =>
        [endpoint.operation.target, ...(endpoint.alsoAt ?? [])].flatMap((path) => path.split("/")),
      ),
    ]);
    const servables = this.offers.flatMap(({ home, endpoint }, at): Servable | [] => {
      const { protocol, operation, alsoAt, ignoresCase, grounding } = endpoint;
      const [id, served] = [String(at), { method: operation.method, path: operation.target, alsoAt, grounding }];
      return protocol === "http"
        ? { id, mergeKey: id, home: { id: home.id, name: "" }, ...served, route: { ignoresCase } }
        : [];
    });
    this.linker = new RequestLinker(servables, {
      named: (host) => (this.homesNamed.has(host) ? host : undefined),
      answersTo: (service, name) => this.homes.get(service)?.names.has(name) ?? false,
      neededBy: memoize((service: string) => this.neededBy(service)),
      // A repository's own proxies were applied when its surface was made.
      forward: () => [],
    });
  }

  private neededBy(service: string): string[] {
    return (this.homes.get(service)?.needs ?? []).flatMap((name) => this.homesNamed.get(name.toLowerCase()) ?? []);
  }

  /** The name among the repositories' that a request's host, or the config, points at. */
  private addressee({ peer, host = "" }: OutgoingRequest, own: Surface): { name?: string; doubts: Fallback[] } {
    const isPeer = (name: string): boolean =>
      this.homesNamed.get(name)?.some((id) => this.homes.get(id)?.surface !== own) ?? false;
    const written = withoutClusterDomain(this.unmasked(host.toLowerCase()));
    const labels = written.replace(/^api\.(?=.*\..*\.)/, "").split(".");
    const [label = ""] = labels;
    const name = [peer?.toLowerCase() ?? "", written, PRIVATE_DOMAIN.test(written) ? label : ""].find(isPeer);
    if (name) return { name, doubts: [] };
    const isPrefix = labels.length > 2 && !/^(api|www|app)$/.test(label) && isPeer(label);
    return isPrefix ? { name: label, doubts: ["host-prefix"] } : { doubts: [] };
  }

  private fitByPath(request: OutgoingRequest, home: ServiceOfPeer, host: string | undefined): Fit {
    const { operation, open = false, hidden = false, mayHaveBase = false, byShape, grounding } = request;
    const lead = this.linker.follow({
      method: operation.method === "ANY" ? undefined : operation.method,
      address: { host, path: this.unmasked(operation.target), open, hidden },
      mayHaveBase,
      byShape,
      own: home.id,
      mayAsk: (service) => this.homes.get(service)?.surface !== home.surface,
      grounding,
    });
    if (typeof lead === "string") return lead === "outside" || lead === "unserved" ? lead : "unclear";
    const offers = lead.endpoints.flatMap(({ id }) => this.offers[Number(id)] ?? []);
    return { offers: offers.filter((each) => each.home.surface !== home.surface), sent: lead.sent };
  }

  /** The servers of an RPC that have no contract, and so no entity for it. */
  private readonly withoutContract = memoize((target: string): Offer[] =>
    (this.rpcHandlers.get(looseName(target.replace(/^.*\./, ""))) ?? []).map(
      ({ home, handler: { name: _, ...site } }) => ({
        home,
        endpoint: { ...site, id: "", protocol: "grpc", operation: { method: "RPC", target } },
      }),
    ),
  );

  private fitByName({ protocol, operation, grounding }: OutgoingRequest, home: ServiceOfPeer): Fit {
    const key = signatureKey({ protocol, operation: { ...operation, target: this.unmasked(operation.target) } });
    const isOther = (each: Offer): boolean => each.home.surface !== home.surface;
    const declared = (this.named.get(key) ?? []).filter(isOther);
    const isServed = protocol !== "grpc" || declared.some(({ endpoint }) => endpoint.code !== undefined);
    const presumed = isServed ? [] : this.withoutContract(operation.target).filter(isOther);
    const all = presumed.length > 0 ? presumed : declared;
    const needed = all.filter((each) => this.neededBy(home.id).includes(each.home.id));
    const offers = needed.length > 0 ? needed : all;
    if (offers.length > MOST_FITTING) return "unclear";
    return { offers, sent: [withFallbacks(grounding, offers.length > 1 ? ["several-endpoints"] : [])] };
  }

  link(surface: Surface, request: OutgoingRequest, into: Linking, focus?: Surface): void {
    const { protocol, operation, host, peer, servedHere, ifServed } = request;
    const home = this.homesIn(surface)(request.service);
    const { name, doubts } = this.addressee(request, surface);
    const namesFocus = (): boolean =>
      this.homesNamed.get(name ?? "")?.some((id) => this.homes.get(id)?.surface === focus) ?? true;
    if (focus && surface !== focus && !namesFocus()) return;
    // A request that is served at home, or that the config sends to an absent peer, goes to no other repository.
    if (!name && (servedHere || peer !== undefined)) return;
    const fit = protocol === "http" ? this.fitByPath(request, home, name ?? host) : this.fitByName(request, home);
    if (typeof fit === "string" || fit.offers.length === 0) {
      if (fit === "outside" || ifServed || servedHere || doubts.length > 0) return;
      const text = withoutMasks(operationName({ ...operation, target: this.unmasked(operation.target) }));
      into.unserved.push({ surface, request, text, named: name, isUnclear: fit === "unclear" });
      return;
    }
    for (const offer of unique(fit.offers)) {
      // An RPC's full name holds its contract's package, which says whose it is. A server with no contract has none.
      const hasFullName = protocol === "grpc" && offer.endpoint.id !== "";
      const isNamed = name !== undefined || hasFullName || this.neededBy(home.id).includes(offer.home.id);
      const matched = restingOn([...fit.sent, offer.endpoint.grounding]);
      const grounding = withFallbacks(matched, isNamed ? doubts : ["unnamed-peer"]);
      const user = { ...siteOf(request), surface };
      into.crossings.push(endpointCrossing(user, request, offer.home.surface, offer.endpoint, grounding));
    }
  }
}

/** Every server serves `/`, so such a request with no host is only kept if its repository has other links to that server. */
function withoutLoneRoots(crossings: Crossing[]): Crossing[] {
  const isBareRoot = (each: Crossing): boolean => each.name.endsWith(" /") && restsOn(each, "unnamed-peer");
  const pairOf = ({ user, provider }: Crossing): string => `${user.surface.name}\0${provider.surface.name}`;
  const pairs = new Set(crossings.filter((each) => !isBareRoot(each)).map(pairOf));
  return crossings.filter((each) => pairs.has(pairOf(each)));
}

/** Joins each request to the endpoints of other repositories that may serve it. With `focus`, not those that name a third. */
export function linkRequests(surfaces: Surface[], focus?: Surface): Linking {
  const [requests, linking]: [Requests, Linking] = [new Requests(surfaces), { crossings: [], unserved: [] }];
  for (const surface of surfaces)
    for (const request of surface.uses.requests) requests.link(surface, request, linking, focus);
  return { ...linking, crossings: withoutLoneRoots(linking.crossings) };
}
