import type { ServiceMap } from "../../model/service-map.ts";
import type { AtlasContext } from "../context.ts";
import { countFacts } from "./counts.ts";
import { drawServices } from "./diagram.ts";
import { rankEntities } from "./ranks.ts";

export function composeServiceMap({ graph }: AtlasContext): ServiceMap {
  const { roles, relations, looseEnds } = graph;
  const entities = rankEntities(graph);
  return { roles, entities, relations, looseEnds, diagram: drawServices(graph, entities), counts: countFacts(graph) };
}
