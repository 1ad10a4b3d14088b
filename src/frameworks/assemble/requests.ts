import { groupBy } from "../../model/collections.ts";
import { runsInBrowser } from "../../model/conventions.generated.ts";
import { restingOn, withFallbacks } from "../../model/grounding.ts";
import { workingAt } from "../../model/limits.ts";
import { httpSignature } from "../../model/operations.ts";
import type { Place, UnmatchedUse } from "../../model/services.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import { type Text, underBases } from "../text.ts";
import { addressOf } from "./addresses.ts";
import { type Drafts, groundingOf } from "./drafts.ts";
import { type Endpoint, isHandled } from "./endpoints.ts";
import { type Hosts, isLocalHost } from "./hosts.ts";
import { Proxies } from "./proxies.ts";
import { type RequestAddress, RequestLinker, type RequestTarget } from "./request-linker.ts";

type Request = SavedDetection<"request">;

interface Outcome {
  request: Request;
  url: Text;
  asking: RequestAddress;
  lead: RequestTarget | UnmatchedUse["reason"];
}

const lineKey = ({ file, line }: Place): string => `${file}\0${line}`;

/** Each request once: a library's own rule knows better than one that goes by a call's shape, and so does a route's. */
function requestsAmong(detections: SavedDetection[]): Request[] {
  const requests = ofKind(detections, "request");
  const taken = [...requests.filter(({ byShape }) => !byShape), ...ofKind(detections, "route")];
  const lines = new Set(taken.map(({ at }) => lineKey(at)));
  return requests.filter(({ byShape, at }) => !byShape || !lines.has(lineKey(at)));
}

function askingOf(request: Request, url: Text, mayHaveBase: boolean, own: string): RequestAddress {
  const { method, byShape, test, by } = request;
  const address = addressOf(url);
  // A browser asks the server that it came from, and a test its own. A server that asks itself names a local host.
  const mayAskItself = test || isLocalHost(address.host ?? "") || runsInBrowser.includes(by.family ?? "");
  const mayAsk = (service: string): boolean => mayAskItself || service !== own;
  return { method, address, mayHaveBase, byShape, own, mayAsk, grounding: groundingOf(request, url) };
}

/** Keeps a request that another repository may serve, with the address that it leaves this one by. */
function noteOutgoing({ request, url, asking, lead }: Outcome, proxies: Proxies, hosts: Hosts, drafts: Drafts): void {
  const { address, own, method = "ANY", mayHaveBase, byShape } = asking;
  const sender = hosts.named(address.host ?? "") ?? own;
  const way = proxies.forward(address.path).find(({ owner }) => owner === sender);
  const written = way ? way.host : address.host;
  const host = written && !isLocalHost(written) ? written : undefined;
  const target = way?.target ?? hosts.named(host ?? "");
  const servedHere = typeof lead !== "string" && lead.endpoints.some(isHandled);
  const staysHere = target === undefined ? servedHere && !host : hosts.hasCode(target);
  if (request.test || staysHere) return;
  drafts.outgoing.requests.push({
    ...httpSignature(method, way?.path ?? address.path),
    ...drafts.siteOf(request.by, request.at),
    host,
    open: address.open || undefined,
    hidden: address.hidden || undefined,
    mayHaveBase: mayHaveBase || undefined,
    byShape,
    servedHere: servedHere || undefined,
    ifServed: byShape === "alone" || url.fallbacks.includes("inherited-request") || undefined,
    grounding: withFallbacks(asking.grounding, request.method ? [] : ["unknown-method"]),
  });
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
export function addRequests(detections: SavedDetection[], endpoints: Endpoint[], hosts: Hosts, drafts: Drafts): void {
  const clients = groupBy(ofKind(detections, "client"), ({ node }) => node.key);
  const proxies = new Proxies(detections, hosts, drafts);
  const linker = new RequestLinker(endpoints, {
    named: (host) => hosts.named(host),
    answersTo: (service, named) => service === named,
    neededBy: (service) => hosts.neededBy(service),
    forward: (path) => proxies.forward(path),
  });
  drafts.outgoing.caseBlind = endpoints.flatMap(({ id, route }) => (route?.ignoresCase ? id : []));
  const outcomes = requestsAmong(detections).flatMap((request) => {
    workingAt(request.at.file, request.at.line);
    const made = (request.on ?? []).flatMap(({ key, chain }) => chain ?? key);
    const bases = made.flatMap((key) => clients.get(key) ?? []).find(({ base }) => base.length > 0)?.base;
    const mayHaveBase = !bases && (made.length > 0 || request.byShape !== undefined);
    return underBases(bases ?? [], request.url).map((url) => {
      const asking = askingOf(request, url, mayHaveBase, drafts.homes.of(request.by.file).id);
      return { request, url, asking, lead: linker.follow(asking) };
    });
  });
  // A call that only looks like a request is taken for one where others in its file have turned out to be.
  const requesting = new Set(
    outcomes.flatMap(({ request, lead }) => (typeof lead === "string" ? [] : request.at.file)),
  );
  for (const outcome of withoutOtherBases(outcomes)) {
    const { request, url, lead } = outcome;
    noteOutgoing(outcome, proxies, hosts, drafts);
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
    drafts.unmatched("request", lead, text, request, request.by, open || (!!host && !hosts.named(host)) || undefined);
  }
}
