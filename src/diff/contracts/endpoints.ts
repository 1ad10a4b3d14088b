import { listOf, quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import { isAtLeast, restsOn } from "../../model/grounding.ts";
import { signatureKey, signatureOf } from "../../model/operations.ts";
import type { Entity } from "../../model/services.ts";
import type { Comparison } from "../comparison.ts";
import { codeAround, entitiesOf, graphWith, pairBy, placeOf, writtenCode } from "./entities.ts";

const keyOf = (endpoint: Entity): string => signatureKey(signatureOf(endpoint));

/** An endpoint also serves its aliases, such as its path without an optional parameter. */
const aliasesIn = (endpoints: Entity[]): Set<string> =>
  new Set(
    endpoints.flatMap(({ service, aliases = [] }) =>
      aliases.map((name) => `${service} ${signatureKey(signatureOf({ name }))}`),
    ),
  );

function schemasOf(graph: Graph, { id }: Entity): string[] {
  const { relationsFrom, entity } = indexed(graph);
  return relationsFrom(id).flatMap(({ kind, to }) => (kind === "has-schema" ? (entity(to)?.name ?? []) : []));
}

export function endpointChanges(comparison: Comparison): ContractChange[] {
  const { base, head, inHead } = comparison;
  const [olds, news] = [entitiesOf(base.graph, "endpoint"), entitiesOf(head.graph, "endpoint")];
  const { removed, added, kept } = pairBy(olds, news, (each) => `${each.service} ${keyOf(each)}`, keyOf);
  const of = (endpoint: Entity, change: ContractChange["change"], more?: Partial<ContractChange>): ContractChange => {
    const graph = graphWith(comparison, change);
    return {
      kind: "endpoint",
      name: endpoint.name,
      change,
      breaking: change !== "added",
      possible: !isAtLeast(endpoint.grounding.quality, "medium") || undefined,
      ...placeOf(endpoint),
      users: writtenCode(graph, codeAround(graph, endpoint, "consumes")),
      ...more,
    };
  };

  const handledBy = (endpoint: Entity, handlers: string[]): string =>
    `${signatureOf(endpoint).operation.method} ${handlers.toSorted().join(" ")}`;
  const successors = groupBy(added, (each) => handledBy(each, codeAround(head.graph, each, "routes-to")));
  const successorOf = (old: Entity): string | undefined => {
    // All inline handlers of a file share its id, so that id cannot identify a renamed endpoint.
    const handlers = codeAround(base.graph, old, "routes-to").filter((id) => indexed(base.graph).symbol(id));
    const found = handlers.length > 0 ? successors.get(handledBy(old, handlers.map(inHead))) : undefined;
    return found?.length === 1 ? found[0]?.name : undefined;
  };

  const aliases = aliasesIn(news);
  return [
    ...removed
      .filter((old) => !old.dispute && !aliases.has(`${old.service} ${keyOf(old)}`))
      .map((old) => of(old, "removed", { renamedTo: successorOf(old) })),
    ...added.map((now) => of(now, "added")),
    ...kept.flatMap(([old, now]) => {
      if (restsOn(now, "no-handler") && !restsOn(old, "no-handler"))
        return of(now, "changed", { possible: true, detail: "it is still declared, and its handler is not found" });
      const schemas = pairBy(schemasOf(base.graph, old), schemasOf(head.graph, now), (name) => name);
      if (schemas.removed.length === 0 || schemas.added.length === 0) return [];
      const [was, is] = [schemas.removed, schemas.added].map((names) => listOf(names.map(quote)));
      // Only an RPC's clients know its types by name. Elsewhere another type may have the same shape.
      const possible = now.protocol !== "grpc" || undefined;
      return of(now, "changed", { possible, detail: `it takes or gives ${is} in place of ${was}` });
    }),
  ];
}
