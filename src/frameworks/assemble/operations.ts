import { by, groupBy, unique } from "../../model/collections.ts";
import { groundedIn, withFallbacks } from "../../model/grounding.ts";
import { methodFits, shapeOf } from "../../model/http.ts";
import type { LinkedProgram } from "../../model/linked.ts";
import type { NamedEndpoint } from "../protocols/endpoints.ts";
import type { ApiDocument } from "../readers/openapi.ts";
import type { Drafts } from "./drafts.ts";
import { addEndpoint, type Endpoint } from "./endpoints.ts";
import { fullPath } from "./paths.ts";
import { missedRouteTest } from "./readability.ts";

/** Finds the routes, in any service, that serve a method and path. */
export function routeFinder(routes: Endpoint[]): (method: string, path: string) => Endpoint[] {
  const byShape = groupBy(routes, ({ path }) => shapeOf(path));
  const asDocumented = groupBy(routes, ({ documentedAs }) => documentedAs && shapeOf(documentedAs));
  return (method, path) =>
    unique([byShape, asDocumented].flatMap((index) => index.get(shapeOf(path)) ?? []))
      .filter((route) => methodFits(method, route.method))
      .sort(
        by(
          (route) => Number(route.method === "ANY"),
          (route) => Number(route.path !== path),
        ),
      );
}

/** Where more than this many of a document's operations, and most of them, have no route, the routes were not read. */
const FEW_MISSING = 3;

/** Generators spell several bindings alike, and some wrongly, but name each operation `Service_Method`, with a number for a further one. */
function bindingFinder(routes: Endpoint[]): (method: string, id: string | undefined) => Endpoint[] {
  const byId = groupBy(routes, ({ boundTo }) => boundTo?.replace(/^.*\./, "").replace("/", "_"));
  return (method, id = "") =>
    (byId.get(id) ?? byId.get(id.replace(/\d+$/, "")) ?? []).filter((route) => methodFits(method, route.method));
}

/** Adds what OpenAPI documents declare. Each speaks for the service whose routes it describes best, or else its own. */
export function addOperations(
  documents: ApiDocument[],
  routes: Endpoint[],
  named: NamedEndpoint[],
  program: LinkedProgram,
  drafts: Drafts,
): Endpoint[] {
  const [find, mayHide] = [routeFinder(routes), missedRouteTest(program, routes, drafts)];
  const bindingsFor = bindingFinder(routes);
  // Generators list an RPC that has no binding under its own path.
  const rpcPaths = new Set(
    named.flatMap(({ protocol, operation }) => (protocol === "grpc" ? `/${operation.target}` : [])),
  );
  const schemas = groupBy(
    drafts.entities.filter(({ kind }) => kind === "schema"),
    ({ service, name }) => `${service} ${name}`,
  );
  const documented = groundedIn("declared", "openapi/operation@v1");
  return documents.flatMap(({ file, basePath, operations: listed }) => {
    const operations = listed.filter(({ path }) => !rpcPaths.has(path));
    const readings = [basePath, ""].flatMap((base) => {
      const served = operations.flatMap(({ method, path }) => find(method, fullPath([base, path])));
      return [...groupBy(served, ({ home }) => home.id).values()].map((same) => ({
        base,
        home: same[0]?.home,
        count: same.length,
      }));
    });
    const [{ base = basePath, home = drafts.homes.of(file), count = 0 } = {}] = readings.sort(
      by(({ count }) => -count),
    );
    const hasRoutes = routes.some((route) => route.home.id === home.id);
    const isMostlyRead = operations.length - count <= Math.max(count, FEW_MISSING);
    return operations.map(({ method, path: written, id: operationId, summary, schemas: used, at }) => {
      const path = fullPath([base, written], true);
      const fitting = find(method, path).filter((each) => each.home.id === home.id);
      const bindings = bindingsFor(method, operationId).filter((each) => each.home.id === home.id);
      const route = fitting.find((each) => bindings.includes(each)) ?? bindings[0] ?? fitting[0];
      const isMissing = !route && hasRoutes;
      const isDisputed = isMissing && isMostlyRead && !mayHide(home.id, path);
      const dispute = isDisputed
        ? `${file} declares it, but no route in the code of ${home.name} serves it.`
        : undefined;
      // A document that was generated from the bindings is no second witness to them.
      const grounding = route?.boundTo ? route.grounding : withFallbacks(documented, isMissing ? ["no-handler"] : []);
      const rest = { seenAt: [at], technology: route ? undefined : "OpenAPI", summary, dispute };
      const endpoint = addEndpoint(
        drafts,
        { home, method: route?.method ?? method, path: route?.boundTo ? route.path : path, grounding },
        rest,
        route,
      );
      for (const { name, fields, at: declaredAt } of used) {
        const [inCode, ...namesakes] = schemas.get(`${home.id} ${name}`) ?? [];
        const id = inCode && namesakes.length === 0 ? inCode.id : `schema:${home.name}:${name}`;
        const declared = groundedIn("declared", "openapi/schema@v1");
        drafts.entity({
          id,
          kind: "schema",
          name,
          fields,
          service: home.id,
          technology: "OpenAPI",
          seenAt: [declaredAt],
          grounding: declared,
        });
        drafts.between("has-schema", endpoint.id, id, at, declared);
      }
      return endpoint;
    });
  });
}
