import { groupBy, unique } from "../../model/collections.ts";
import { type Fallback, restingOn, withFallbacks } from "../../model/grounding.ts";
import { methodFits, shapeOf, sharedSegments } from "../../model/http.ts";
import { workingAt } from "../../model/limits.ts";
import { httpSignature } from "../../model/operations.ts";
import { ofKind, type Seen } from "../seen.ts";
import { edited, HOLE, joined, type Text } from "../text.ts";
import { type Drafts, groundingOf } from "./drafts.ts";
import { type Endpoint, lacksPrefix } from "./endpoints.ts";
import { pathTree } from "./path-tree.ts";
import { withPlainParameters } from "./paths.ts";

interface Address {
  /** Absent where the address is relative, or its start is unknown. */
  host?: string;
  path: string;
  /** Something unknown comes before the path, and may hold more of it. */
  open: boolean;
  /** Too little of the path is known to match it. */
  hidden: boolean;
}

const LOCAL = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|host\.docker\.internal|testserver|test)$/;

/** Nothing but what every path of an API starts with, and holes. */
const ONLY_A_ROOT = /^(\/?(api|v\d+))*[/\0]*\0$/;

/** Credentials, port, query and fragment are dropped here, and so can reach no output. */
function addressOf({ value }: Text): Address {
  const [, authority, rest = ""] = /^(?:(?:[a-z][a-z\d+.-]*:|\0:?)?\/\/([^/?#]*))?([^?#]*)/i.exec(value) ?? [];
  const host = authority?.replace(/^.*@/, "").replace(/:[\d\0]*$/, "");
  const isKnown = host !== undefined && !host.includes(HOLE);
  const open = host === undefined ? !rest.startsWith("/") : !isKnown;
  // A hole that ends a word is a query or a suffix far more often than a part of the path.
  const known = rest.replace(/^\0+(?=.)/, "");
  const path = ONLY_A_ROOT.test(known) ? known : known.replace(/(?<=[^/\0])\0$/, "");
  const plain = withPlainParameters(path).replace(/\{[^}]*\}|\0/g, "{}");
  return {
    hidden: ONLY_A_ROOT.test(known),
    host: isKnown ? host : undefined,
    path: `/${plain}`.replace(/\/{2,}/g, "/"),
    open,
  };
}

interface Match {
  endpoints: Endpoint[];
  fallbacks: Fallback[];
}

/** A fixed segment beats a parameter, and a method that is named beats any, as routers have it. */
function bestOf(candidates: Endpoint[], score: (endpoint: Endpoint) => number | undefined, least: number): Endpoint[] {
  const scored = candidates.flatMap((endpoint) => {
    const shared = score(endpoint);
    return shared === undefined || shared < least
      ? []
      : { endpoint, points: shared * 2 + Number(endpoint.method !== "ANY") };
  });
  const most = scored.reduce((best, { points }) => Math.max(best, points), 0);
  return scored.filter(({ points }) => points === most).map(({ endpoint }) => endpoint);
}

const sharedWith = (path: string, { route, path: served }: Endpoint, whole: boolean): number | undefined =>
  route?.ignoresCase
    ? sharedSegments(path.toLowerCase(), served.toLowerCase(), whole)
    : sharedSegments(path, served, whole);

function matchOf({ path, open }: Address, candidates: Endpoint[], mayHaveBase: boolean): Match {
  const whole = bestOf(candidates, (each) => sharedWith(path, each, true), path === "/" && !open ? 0 : 1);
  if (whole.length > 0) return { endpoints: whole, fallbacks: open ? ["unknown-base-url"] : [] };
  const tails = open || mayHaveBase ? bestOf(candidates, (each) => sharedWith(path, each, false), 1) : [];
  const served = (each: Endpoint): string =>
    `/${path
      .split("/")
      .slice(-shapeOf(each.path).split("/").length + 1)
      .join("/")}`;
  const short = bestOf(candidates.filter(lacksPrefix), (each) => sharedWith(served(each), each, true), 1);
  return { endpoints: tails.length > 0 ? tails : short, fallbacks: ["partial-path", "unknown-base-url"] };
}

/** With one slash between them: after an unknown base, two would start a host's name. */
const underBases = (bases: Text[], url: Text): Text[] =>
  joined(
    [
      bases.map((base) => edited(base, (value) => value.replace(/\/$/, ""))),
      [edited(url, (value) => value.replace(/^\//, ""))],
    ],
    "/",
  );

const preferring = (endpoints: Endpoint[], isBetter: (endpoint: Endpoint) => boolean): Endpoint[] =>
  endpoints.some(isBetter) ? endpoints.filter(isBetter) : endpoints;

const MOST_FITTING = 3;

/** Joins each request to the endpoints that may serve it. */
export function addRequests(seen: Seen[], endpoints: Endpoint[], drafts: Drafts): void {
  const clients = groupBy(ofKind(seen, "client"), ({ node }) => node.key);
  const distinct = [...groupBy(endpoints, ({ weldKey }) => weldKey).values()].map(([first]) => first as Endpoint);
  const endingLike = pathTree(distinct);
  const services = new Map(distinct.map(({ home }) => [home.name.toLowerCase(), home.id || undefined]));

  for (const request of ofKind(seen, "request")) {
    workingAt(request.at.file, request.at.line);
    const made = (request.on ?? []).flatMap(({ key, chain }) => chain ?? key);
    const bases = made.flatMap((key) => clients.get(key) ?? []).find(({ base }) => base.length > 0)?.base;
    const isAbsolute = /^[a-z]+:\/\//i.test(request.url.value);
    const own = drafts.homes.of(request.by.file).id;
    for (const url of bases && !isAbsolute ? underBases(bases, request.url) : [request.url]) {
      const address = addressOf(url);
      const { host = "" } = address;
      const named = services.get(host.toLowerCase().replace(/\..*\bsvc(\.cluster\.local)?$/, ""));
      const describe = (reason: "computed" | "outside" | "unserved"): void =>
        drafts.looseEnd(
          "request",
          reason,
          httpSignature(request.method ?? "ANY", `${reason === "outside" ? host : ""}${address.path}`),
          request,
          request.by,
          address.open || (!!host && !named) || undefined,
        );
      if (!named && host.includes(".") && !LOCAL.test(host)) {
        describe("outside");
        continue;
      }
      if (address.hidden) {
        describe("computed");
        continue;
      }
      // A browser asks the server that it came from, and a test its own. A server that asks itself says so.
      const mayAskItself = request.test || LOCAL.test(host) || request.by.family === "javascript";
      const candidates = endingLike(address.path).filter(
        ({ home, method }) =>
          methodFits(request.method, method) && (named ? home.id === named : mayAskItself || home.id !== own),
      );
      const { endpoints: all, fallbacks } = matchOf(address, candidates, !host && !bases && made.length > 0);
      const nearest = preferring(all, ({ home }) => home.id === own && !address.open);
      const fitting = preferring(nearest, ({ path }) => path.endsWith("/") === address.path.endsWith("/"));
      if (fitting.length === 0 || fitting.length > MOST_FITTING) {
        describe(/[^/{}]/.test(address.path) && fitting.length === 0 ? "unserved" : "computed");
        continue;
      }
      const doubts = unique<Fallback>([
        ...fallbacks,
        ...(fitting.length > 1 ? (["several-endpoints"] as const) : []),
        ...(request.method ? [] : (["unknown-method"] as const)),
      ]);
      for (const endpoint of fitting) {
        const grounding = restingOn([withFallbacks(groundingOf(request, url), doubts), endpoint.grounding]);
        drafts.withCode("consumes", request.by, endpoint.id, request.at, grounding);
      }
    }
  }
}
