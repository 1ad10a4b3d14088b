import { groupBy, preferring, unique } from "../../model/collections.ts";
import { type Fallback, type Grounding, withFallbacks } from "../../model/grounding.ts";
import { methodFits } from "../../model/http.ts";
import type { UnmatchedUse } from "../../model/services.ts";
import type { Address } from "./addresses.ts";
import { isLocalHost } from "./hosts.ts";
import { type Match, matchUnderRoot, partialMatch, type Servable, wholeMatch } from "./matching.ts";
import { pathTree } from "./path-tree.ts";
import type { Forwarded } from "./proxies.ts";

/** One address of a request, and who sends it. */
export interface RequestAddress {
  method?: string;
  address: Address;
  /** A client may put a base before the path. */
  mayHaveBase: boolean;
  byShape?: "library" | "alone";
  /** The id of the sender's service. */
  own: string;
  /** Whether a service may be meant where no host names one. */
  mayAsk(service: string): boolean;
  grounding: Grounding;
}

/** What lies between the services, be they of one repository or of several. */
export interface Network {
  /** What a host stands for, if it is known. */
  named(host: string): string | undefined;
  /** Whether a service is, or is among, what a host stands for. */
  answersTo(service: string, named: string): boolean;
  neededBy(service: string): string[];
  forward(path: string): Forwarded[];
}

/** A match, with the proxy that it went through. */
type Routed = Match & { proxy?: Grounding };

/** Where one address of a request leads, and how sure each step to it is. */
export interface RequestTarget {
  endpoints: Servable[];
  sent: Grounding[];
  isWhole: boolean;
}

export const MOST_FITTING = 3;

/** Finds the endpoints that may serve an HTTP request. */
export class RequestLinker {
  private readonly endingLike: (path: string) => Servable[];

  constructor(
    endpoints: Servable[],
    private readonly network: Network,
  ) {
    const distinct = [...groupBy(endpoints, ({ mergeKey }) => mergeKey).values()].map(([first]) => first as Servable);
    this.endingLike = pathTree(
      distinct.flatMap((each) => [each, ...(each.alsoAt ?? []).map((path) => ({ ...each, path }))]),
    );
  }

  follow(request: RequestAddress): RequestTarget | UnmatchedUse["reason"] {
    const { address, own } = request;
    const { host = "" } = address;
    const named = this.network.named(host);
    if (!named && host.includes(".") && !isLocalHost(host)) return "outside";
    if (address.hidden) return "computed";
    const match = this.route(request, named);
    if (!match) return "outside";

    const needed = this.network.neededBy(own);
    const nearest = preferring(match.endpoints, ({ home }) => home.id === own && !address.open);
    const deployed = preferring(nearest, ({ home }) => needed.includes(home.id));
    const fitting = preferring(deployed, ({ path }) => path.endsWith("/") === address.path.endsWith("/"));
    if (fitting.length === 0 || fitting.length > (request.byShape === "alone" ? 1 : MOST_FITTING))
      return /[^/{}]/.test(address.path) && fitting.length === 0 ? "unserved" : "computed";
    const doubts = unique<Fallback>([
      ...match.fallbacks,
      ...(request.byShape === "alone" ? (["unknown-client"] as const) : []),
      ...(fitting.length > 1 ? (["several-endpoints"] as const) : []),
      ...(request.method ? [] : (["unknown-method"] as const)),
    ]);
    const sent = [withFallbacks(request.grounding, doubts), ...(match.proxy ? [match.proxy] : [])];
    return { endpoints: fitting, sent, isWhole: !doubts.includes("partial-path") };
  }

  /** Nothing if the request's own proxy sends it out of the system. */
  private route(request: RequestAddress, named: string | undefined): Routed | undefined {
    const { address, own, mayHaveBase } = request;
    const candidates = (path: string, service: string | undefined): Servable[] =>
      this.endingLike(path).filter(
        ({ home, method }) =>
          methodFits(request.method, method) &&
          (service ? this.network.answersTo(home.id, service) : request.mayAsk(home.id)),
      );
    const through = ({ path, target, grounding }: Forwarded): Routed => ({
      ...wholeMatch({ ...address, path }, candidates(path, target)),
      proxy: grounding,
    });
    const ways = this.network.forward(address.path);
    const ownWay = ways.find(({ owner }) => owner === (named ?? own));
    if (ownWay?.leaves) return undefined;
    const direct = candidates(address.path, named);
    const attempts: (() => Routed)[] = [
      ...(ownWay ? [() => through(ownWay)] : []),
      () => wholeMatch(address, direct),
      ...ways
        .filter(({ leaves }) => !leaves && !named)
        .map((way) => (): Routed => {
          const match = through(way);
          return { ...match, fallbacks: [...match.fallbacks, "presumed-proxy"] };
        }),
      () =>
        request.byShape === "alone"
          ? matchUnderRoot(address, direct)
          : partialMatch(address, direct, mayHaveBase && !address.host),
      // With no host at all, and nobody else to serve it, it can only be meant for its own service.
      () => ({
        endpoints: address.open || address.host ? [] : wholeMatch(address, candidates(address.path, own)).endpoints,
        fallbacks: ["only-candidate"],
      }),
    ];
    for (const attempt of attempts) {
      const match = attempt();
      if (match.endpoints.length > 0) return match;
    }
    return { endpoints: [], fallbacks: [] };
  }
}
