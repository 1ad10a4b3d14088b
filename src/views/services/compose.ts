import type { Graph } from "../../model/graph.ts";
import type { AtlasContext } from "../shared/context.ts";
import { countFacts } from "./counts.ts";
import { drawServices } from "./diagram.ts";
import { rankEntities } from "./ranks.ts";
import type { ServiceMap } from "./schema.ts";
import { drawDataModel } from "./table-areas.ts";
import { findChannelUses, findRequestUses, findScreenUses, findTableUses } from "./uses.ts";

export function composeServiceMap({ graph }: AtlasContext): ServiceMap {
  const { roles, relations, looseEnds } = graph;
  const entities = rankEntities(graph);
  return {
    roles,
    entities,
    relations,
    looseEnds,
    ...drawServices(graph),
    counts: countFacts(graph),
    dataModel: drawDataModel(graph),
    tableUses: findTableUses(graph),
    channelUses: findChannelUses(graph),
    requestUses: findRequestUses(graph),
    screenUses: findScreenUses(graph),
  };
}

/** The map's own lists keep what people have rejected, since its pages mark that. `graph` is the whole one. */
export const withRejected = (map: ServiceMap, graph: Graph): ServiceMap =>
  map.relations === graph.relations ? map : { ...map, entities: rankEntities(graph), relations: graph.relations };
