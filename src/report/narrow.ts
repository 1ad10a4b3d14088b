import type { Graph } from "../model/graph.ts";
import { type GroundingFilter, groundedIn, groundingOfEdge, passesFilter } from "../model/grounding.ts";

/** A graph less the roles, entities and edges that fail a filter. Files and symbols stay, and so do a kept edge's ends. */
export function narrowed(graph: Graph, filter: GroundingFilter): Graph {
  if (!filter.qualityAtLeast && !filter.source && !filter.extractor) return graph;
  const relations = graph.relations.filter(({ grounding }) => passesFilter(grounding, filter));
  const ends = new Set(relations.flatMap(({ from, to }) => [from, to]));
  const isParsedBy = ({ rule }: { rule: string }): boolean => passesFilter(groundedIn("ast", rule), filter);
  return {
    ...graph,
    edges: graph.edges.filter((edge) => passesFilter(groundingOfEdge(edge), filter)),
    roles: graph.roles.filter(isParsedBy),
    entities: graph.entities.filter(({ id, grounding }) => ends.has(id) || passesFilter(grounding, filter)),
    relations,
    looseEnds: graph.looseEnds.filter(isParsedBy),
  };
}
