import { by, groupBy } from "../../model/collections.ts";
import { groundedIn } from "../../model/grounding.ts";
import { methodFits, shapeOf } from "../../model/http.ts";
import type { ApiDocument } from "../readers/openapi.ts";
import type { Drafts } from "./drafts.ts";
import { addEndpoint, type Endpoint } from "./endpoints.ts";
import { fullPath } from "./paths.ts";

/** Finds the routes, in any service, that serve a method and path. */
export function routeFinder(routes: Endpoint[]): (method: string, path: string) => Endpoint[] {
  const byShape = groupBy(routes, ({ path }) => shapeOf(path));
  return (method, path) =>
    (byShape.get(shapeOf(path)) ?? [])
      .filter((route) => methodFits(method, route.method))
      .sort(
        by(
          (route) => Number(route.method === "ANY"),
          (route) => Number(route.path !== path),
        ),
      );
}

/** Adds what OpenAPI documents declare. Each speaks for the service whose routes it describes best, or else its own. */
export function addOperations(documents: ApiDocument[], routes: Endpoint[], drafts: Drafts): Endpoint[] {
  const find = routeFinder(routes);
  const schemas = groupBy(
    drafts.entities.filter(({ kind }) => kind === "schema"),
    ({ service, name }) => `${service} ${name}`,
  );
  const grounding = groundedIn("declared", "openapi/operation@v1");
  return documents.flatMap(({ file, basePath, operations, schemaAt }) => {
    const readings = [basePath, ""].flatMap((base) => {
      const served = operations.flatMap(({ method, path }) => find(method, fullPath([base, path])));
      return [...groupBy(served, ({ home }) => home.id).values()].map((same) => ({
        base,
        home: same[0]?.home,
        count: same.length,
      }));
    });
    const [{ base = basePath, home = drafts.homes.of(file) } = {}] = readings.sort(by(({ count }) => -count));
    const hasRoutes = routes.some((route) => route.home.id === home.id);
    return operations.map(({ method, path: written, summary, schemas: named, at }) => {
      const path = fullPath([base, written], true);
      const route = find(method, path).find((each) => each.home.id === home.id);
      const dispute =
        route || !hasRoutes ? undefined : `${file} declares it, but no route in the code of ${home.name} serves it.`;
      const rest = { seenAt: [at], technology: route ? undefined : "OpenAPI", summary, dispute };
      const endpoint = addEndpoint(drafts, { home, method: route?.method ?? method, path, grounding }, rest, route);
      for (const name of named) {
        const [inCode, ...namesakes] = schemas.get(`${home.id} ${name}`) ?? [];
        const id = inCode && namesakes.length === 0 ? inCode.id : `schema:${home.name}:${name}`;
        const declared = groundedIn("declared", "openapi/schema@v1");
        drafts.entity({
          id,
          kind: "schema",
          name,
          service: home.id,
          technology: "OpenAPI",
          seenAt: [schemaAt(name)],
          grounding: declared,
        });
        drafts.between("has-schema", endpoint.id, id, at, declared);
      }
      return endpoint;
    });
  });
}
