import { groupBy, unique } from "../../model/collections.ts";
import { type Fallback, type Grounding, withFallbacks } from "../../model/grounding.ts";
import { segmentsOf, shapeOf } from "../../model/http.ts";
import { workingAt } from "../../model/limits.ts";
import { httpSignature, type OperationSignature, operationName } from "../../model/operations.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import { HOLE, isWhole, shown } from "../text.ts";
import { type Draft, type Drafts, groundingOf } from "./drafts.ts";
import type { Home } from "./homes.ts";
import { fullPath, optionalSegmentsOf } from "./paths.ts";
import { type MountPath, Routers } from "./routers.ts";
import { schemaIdOf } from "./schemas.ts";

/** An HTTP endpoint. */
export interface Endpoint {
  id: string;
  /** Equal for the drafts of one endpoint. */
  mergeKey: string;
  home: Pick<Home, "id" | "name">;
  method: string;
  path: string;
  /** The other paths that reach it. */
  alsoAt?: string[];
  grounding: Grounding;
  /** The rule that found it in code. */
  route?: SavedDetection<"route">;
  /** The RPC that a gateway turns it into, and its path as generated documents spell it. */
  boundTo?: string;
  documentedAs?: string;
}

/** The home of an endpoint where nothing shows who serves it. */
export const NOBODY: Endpoint["home"] = { id: "", name: "" };

export const lacksPrefix = ({ grounding }: Pick<Endpoint, "grounding">): boolean =>
  grounding.evidence.fallbacksApplied?.some((name) => name === "unknown-prefix" || name === "never-mounted") ?? false;

/** A client keeps a copy of its server's contract, which declares endpoints that nothing here handles. */
export const isHandled = ({ grounding }: Pick<Endpoint, "grounding">): boolean =>
  !grounding.evidence.fallbacksApplied?.includes("no-handler");

type Details = Pick<Draft, "seenAt" | "technology" | "summary" | "dispute" | "mention" | "aliases">;

/** Adds one source's word on an endpoint of any protocol, and gives its id. */
export function declareEndpoint(
  drafts: Drafts,
  home: Endpoint["home"],
  signature: OperationSignature,
  rest: Details & Pick<Draft, "grounding" | "mergeKey">,
): string {
  const name = operationName(signature.operation);
  const id = `endpoint:${home.name}:${name}`;
  drafts.entity({ ...rest, ...signature, id, kind: "endpoint", name, service: home.id || undefined });
  if (home !== NOBODY) for (const at of rest.seenAt) drafts.between("exposes", home.id, id, at, rest.grounding);
  return id;
}

/**
 * Adds one source's word that a service serves a path. Two routes of one shape stay two, since constraints that the
 * path doesn't show may tell them apart. A document or a trace `confirms` a route, however it names the parameters.
 */
export function addEndpoint(
  drafts: Drafts,
  endpoint: Omit<Endpoint, "id" | "mergeKey">,
  rest: Details,
  confirms?: Endpoint,
): Endpoint {
  const { home, method, path, grounding } = endpoint;
  const mergeKey = confirms?.mergeKey ?? `endpoint:${home.name}:${method} ${endpoint.route ? path : shapeOf(path)}`;
  const id = declareEndpoint(drafts, home, httpSignature(method, path), { ...rest, mergeKey, grounding });
  return { ...endpoint, id, mergeKey };
}

/** A path as far as it is known. A hole at the start is a prefix that is left out; one further on is a gap in it. */
function pathOf(
  { path, keepsSlash, adjoins }: SavedDetection<"route">,
  mountPath: MountPath,
): { path: string; fallbacks: Fallback[] } | undefined {
  const own = path.value.replace(/^\0(?=\/.)/, "");
  if (own.includes(HOLE)) return undefined;
  const texts = [...mountPath.prefixes, path];
  const prefixes = mountPath.prefixes.map(({ value }) => value.replace(/[^/]*\0[^/]*/g, ""));
  const fallbacks = [...mountPath.fallbacks, ...texts.flatMap((text) => text.fallbacks)];
  return {
    path: fullPath(adjoins ? [prefixes.join("") + own] : [...prefixes, own], keepsSlash),
    fallbacks: texts.every(isWhole) ? fallbacks : [...fallbacks, "unknown-prefix"],
  };
}

/** A route's path without each of its optional parameters, and all of them under each base. */
function otherPathsOf(path: string, route: SavedDetection<"route">, bases: SavedDetection<"path-base">[]): string[] {
  const shorter = Array.from(
    { length: optionalSegmentsOf(route.path.value) },
    (_, at) =>
      `/${segmentsOf(path)
        .slice(0, -1 - at)
        .join("/")}`,
  );
  return [
    ...shorter,
    ...bases.flatMap(({ prefix }) => [path, ...shorter].map((each) => fullPath([prefix.value, each]))),
  ];
}

/** Each route, once for every way that it is mounted. */
export function addRoutes(detections: SavedDetection[], drafts: Drafts): Endpoint[] {
  const schemas = new Set(ofKind(detections, "schema").map(({ code }) => code.key));
  const routers = new Routers(detections);
  const bases = groupBy(ofKind(detections, "path-base"), ({ at }) => drafts.homes.of(at.file));
  return ofKind(detections, "route").flatMap((route) => {
    workingAt(route.at.file, route.at.line);
    return routers.mountPathsOf(route.on).flatMap((mountPath) => {
      const found = pathOf(route, mountPath);
      if (!found) {
        drafts.unmatched("route", "computed", `${route.methods.join(" ")} ${shown(route.path)}`, route);
        return [];
      }
      const grounding = withFallbacks(groundingOf(route), found.fallbacks);
      const home = drafts.homes.of(mountPath.appFile ?? route.at.file);
      const alsoAt = otherPathsOf(found.path, route, bases.get(home) ?? []);
      return unique(route.methods).map((method) => {
        const { at, technology } = route;
        const endpoint = addEndpoint(
          drafts,
          { home, method, path: found.path, alsoAt, grounding, route },
          {
            seenAt: [at],
            technology,
            aliases: alsoAt.map((path) => operationName(httpSignature(method, path).operation)),
          },
        );
        for (const { code, fallbacks = [] } of route.handlers)
          drafts.withCode("routes-to", code, endpoint.id, at, withFallbacks(route.grounding, fallbacks));
        for (const code of route.schemas?.filter((each) => schemas.has(each.key)) ?? [])
          drafts.between("has-schema", endpoint.id, schemaIdOf(code), at, route.grounding);
        return endpoint;
      });
    });
  });
}
