import type { Fallback } from "../../model/grounding.ts";
import { segmentsOf, shapeOf, sharedSegments } from "../../model/http.ts";
import type { Address } from "./addresses.ts";
import { type Endpoint, lacksPrefix } from "./endpoints.ts";

/** What matching needs of an endpoint, which may be another repository's. */
export type Servable = Omit<Endpoint, "route"> & { route?: { ignoresCase?: boolean } };

export interface Match {
  endpoints: Servable[];
  fallbacks: Fallback[];
}

/** A fixed segment beats a parameter, and a method that is named beats any, as routers have it. */
function bestOf(candidates: Servable[], score: (endpoint: Servable) => number | undefined, least: number): Servable[] {
  const scored = candidates.flatMap((endpoint) => {
    const shared = score(endpoint);
    return shared === undefined || shared < least
      ? []
      : { endpoint, points: shared * 2 + Number(endpoint.method !== "ANY") };
  });
  const most = scored.reduce((best, { points }) => Math.max(best, points), 0);
  return scored.filter(({ points }) => points === most).map(({ endpoint }) => endpoint);
}

const sharedWith = (path: string, { route, path: served }: Servable, whole: boolean): number | undefined =>
  route?.ignoresCase
    ? sharedSegments(path.toLowerCase(), served.toLowerCase(), whole)
    : sharedSegments(path, served, whole);

export function wholeMatch({ path, open }: Address, candidates: Servable[]): Match {
  const endpoints = bestOf(candidates, (each) => sharedWith(path, each, true), path === "/" && !open ? 0 : 1);
  return { endpoints, fallbacks: open ? ["unknown-base-url"] : [] };
}

const PARTIAL: Fallback[] = ["partial-path", "unknown-base-url"];

const isUnderRoot = (path: string, endpoint: Servable): boolean =>
  segmentsOf(endpoint.path)
    .slice(0, -segmentsOf(path).length)
    .every((segment) => /^(api|rest|v\d+)$/.test(segment));

/** The request may lack a base that is not known, or the endpoint a prefix. */
export function partialMatch({ path, open }: Address, candidates: Servable[], mayHaveBase: boolean): Match {
  const tails = open || mayHaveBase ? bestOf(candidates, (each) => sharedWith(path, each, false), 1) : [];
  const served = (each: Servable): string =>
    `/${path
      .split("/")
      .slice(-shapeOf(each.path).split("/").length + 1)
      .join("/")}`;
  const short = bestOf(candidates.filter(lacksPrefix), (each) => sharedWith(served(each), each, true), 1);
  // A base is the root of an API far more often than a path inside it.
  const underRoot = tails.filter((each) => isUnderRoot(path, each));
  return { endpoints: [underRoot, tails].find((found) => found.length > 0) ?? short, fallbacks: PARTIAL };
}

/** The request lacks nothing but what every path of an API starts with, which is what a wrapper would add. */
export function matchUnderRoot({ path }: Address, candidates: Servable[]): Match {
  const underRoot = candidates.filter((each) => isUnderRoot(path, each));
  const endpoints = bestOf(underRoot, (each) => sharedWith(path, each, false), 1);
  return { endpoints, fallbacks: ["partial-path"] };
}
