import { indexed } from "../../graph/indexed.ts";
import { perGraph } from "../../graph/per-graph.ts";
import { memoize } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { networkOf, type Passage } from "./network.ts";

/**
 * The passages from some code to the components of the tables that it reads. Code that reads a table of components, such
 * as of tabs, may render any of them. A table of screens only links to them.
 */
export const componentTablesOf = perGraph((graph: Graph): ((id: string) => Passage[]) => {
  const { edgesFrom, symbol } = indexed(graph);
  const targetsOf = (wanted: string): Set<string> =>
    new Set(graph.roles.flatMap(({ role, target }) => (role === wanted ? target : [])));
  const [components, screens] = [targetsOf("ui"), targetsOf("screen")];
  if (components.size === 0) return () => [];
  return memoize((id: string) =>
    edgesFrom(id)
      .filter(
        ({ kind, certainty, to }) => kind === "reference" && certainty === "certain" && symbol(to)?.kind === "constant",
      )
      .flatMap(({ to }) => networkOf(graph).leaving(to))
      .filter(({ kind, to }) => kind === "reference" && components.has(to) && !screens.has(to))
      .map((passage) => ({ ...passage, from: id, certain: false })),
  );
});
