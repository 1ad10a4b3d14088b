import { groupBy, unique } from "../../model/collections.ts";
import { type Fallback, type Grounding, restingOn, withFallbacks } from "../../model/grounding.ts";
import { methodFits } from "../../model/http.ts";
import { workingAt } from "../../model/limits.ts";
import { httpSignature } from "../../model/operations.ts";
import type { LooseEnd, Place } from "../../model/services.ts";
import { ofKind, type Seen } from "../seen.ts";
import { type Text, underBases } from "../text.ts";
import { type Address, addressOf } from "./addresses.ts";
import { type Drafts, groundingOf } from "./drafts.ts";
import type { Endpoint } from "./endpoints.ts";
import { type Hosts, isLocalHost } from "./hosts.ts";
import { type Match, matchUnderRoot, partialMatch, wholeMatch } from "./matching.ts";
import { pathTree } from "./path-tree.ts";
import { type Forwarded, Proxies } from "./proxies.ts";

type Request = Seen<"request">;

/** A match, with the proxy that it went through. */
type Routed = Match & { proxy?: Grounding };

/** Where one address of a request leads, and how sure each step to it is. */
interface Lead {
  endpoints: Endpoint[];
  sent: Grounding[];
  isWhole: boolean;
}

interface Outcome {
  request: Request;
  url: Text;
  lead: Lead | LooseEnd["reason"];
}

const MOST_FITTING = 3;

const preferring = (endpoints: Endpoint[], isBetter: (endpoint: Endpoint) => boolean): Endpoint[] =>
  endpoints.some(isBetter) ? endpoints.filter(isBetter) : endpoints;

const lineKey = ({ file, line }: Place): string => `${file}\0${line}`;

/** Each request once: a library's own rule knows better than one that goes by a call's shape, and so does a route's. */
function requestsAmong(seen: Seen[]): Request[] {
  const requests = ofKind(seen, "request");
  const taken = [...requests.filter(({ byShape }) => !byShape), ...ofKind(seen, "route")];
  const lines = new Set(taken.map(({ at }) => lineKey(at)));
  return requests.filter(({ byShape, at }) => !byShape || !lines.has(lineKey(at)));
}

class RequestLinker {
  private readonly endingLike: (path: string) => Endpoint[];

  constructor(
    endpoints: Endpoint[],
    private readonly hosts: Hosts,
    private readonly proxies: Proxies,
    private readonly drafts: Drafts,
  ) {
    const distinct = [...groupBy(endpoints, ({ weldKey }) => weldKey).values()].map(([first]) => first as Endpoint);
    this.endingLike = pathTree(
      distinct.flatMap((each) => [each, ...(each.alsoAt ?? []).map((path) => ({ ...each, path }))]),
    );
  }

  follow(request: Request, url: Text, mayHaveBase: boolean): Lead | LooseEnd["reason"] {
    const address = addressOf(url);
    const { host = "" } = address;
    const own = this.drafts.homes.of(request.by.file).id;
    const named = this.hosts.named(host);
    if (!named && host.includes(".") && !isLocalHost(host)) return "outside";
    if (address.hidden) return "computed";
    const match = this.route(request, address, own, named, mayHaveBase);
    if (!match) return "outside";

    const needed = this.hosts.neededBy(own);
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
    const sent = [withFallbacks(groundingOf(request, url), doubts), ...(match.proxy ? [match.proxy] : [])];
    return { endpoints: fitting, sent, isWhole: !doubts.includes("partial-path") };
  }

  /** Nothing if the request's own proxy sends it out of the system. */
  private route(
    request: Request,
    address: Address,
    own: string,
    named: string | undefined,
    mayHaveBase: boolean,
  ): Routed | undefined {
    // A browser asks the server that it came from, and a test its own. A server that asks itself names a local host.
    const mayAskItself = request.test || isLocalHost(address.host ?? "") || request.by.family === "javascript";
    const candidates = (path: string, service: string | undefined): Endpoint[] =>
      this.endingLike(path).filter(
        ({ home, method }) =>
          methodFits(request.method, method) && (service ? home.id === service : mayAskItself || home.id !== own),
      );
    const through = ({ path, target, grounding }: Forwarded): Routed => ({
      ...wholeMatch({ ...address, path }, candidates(path, target)),
      proxy: grounding,
    });
    const ways = this.proxies.forward(address.path);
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

/** A client's base may have several values. Where one of them fits an endpoint whole, the others are not this request's. */
function withoutOtherBases(outcomes: Outcome[]): Outcome[] {
  const fits = ({ lead }: Outcome): boolean => typeof lead !== "string" && lead.isWhole;
  const isOneOfSeveral = ({ url }: Outcome): boolean => url.fallbacks.includes("several-values");
  const keyOf = ({ request }: Outcome): string => `${lineKey(request.at)}\0${request.method}`;
  const fitting = groupBy(outcomes.filter(isOneOfSeveral).filter(fits), keyOf);
  const differInBase = (a: Outcome, b: Outcome): boolean => {
    const [ours, theirs] = [addressOf(a.url).path, addressOf(b.url).path];
    return ours.endsWith(theirs) || theirs.endsWith(ours);
  };
  return outcomes.filter(
    (each) => fits(each) || !isOneOfSeveral(each) || !fitting.get(keyOf(each))?.some((it) => differInBase(each, it)),
  );
}

/** Joins each request to the endpoints that may serve it. */
export function addRequests(seen: Seen[], endpoints: Endpoint[], hosts: Hosts, drafts: Drafts): void {
  const clients = groupBy(ofKind(seen, "client"), ({ node }) => node.key);
  const linker = new RequestLinker(endpoints, hosts, new Proxies(seen, hosts, drafts), drafts);
  const outcomes = requestsAmong(seen).flatMap((request) => {
    workingAt(request.at.file, request.at.line);
    const made = (request.on ?? []).flatMap(({ key, chain }) => chain ?? key);
    const bases = made.flatMap((key) => clients.get(key) ?? []).find(({ base }) => base.length > 0)?.base;
    const mayHaveBase = !bases && (made.length > 0 || request.byShape !== undefined);
    return underBases(bases ?? [], request.url).map((url) => ({
      request,
      url,
      lead: linker.follow(request, url, mayHaveBase),
    }));
  });
  // A call that only looks like a request is taken for one where others in its file have turned out to be.
  const requesting = new Set(
    outcomes.flatMap(({ request, lead }) => (typeof lead === "string" ? [] : request.at.file)),
  );
  for (const { request, url, lead } of withoutOtherBases(outcomes)) {
    if (typeof lead !== "string") {
      for (const { id, grounding } of lead.endpoints)
        drafts.withCode("consumes", request.by, id, request.at, restingOn([...lead.sent, grounding]), request.through);
      continue;
    }
    const isDoubted =
      url.fallbacks.includes("inherited-request") || (request.byShape === "alone" && !requesting.has(request.at.file));
    if (isDoubted) continue;
    const { host = "", path, open } = addressOf(url);
    const text = httpSignature(request.method ?? "ANY", `${lead === "outside" ? host : ""}${path}`);
    drafts.looseEnd("request", lead, text, request, request.by, open || (!!host && !hosts.named(host)) || undefined);
  }
}
