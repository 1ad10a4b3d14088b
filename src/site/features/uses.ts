import { by, groupBy } from "../../model/collections.ts";
import type { EndpointChannelUse, EndpointTableUse, RequestUse, ScreenUse } from "../../views/services/schema.ts";
import { atlas } from "../data/atlas.ts";

// What lies on either side of each endpoint.

const { screenUses = [], tableUses = [], channelUses = [], requestUses = [] } = atlas.services ?? {};

function byEndpoint<Use extends { endpoint: string }>(uses: Use[]): (endpoint: string) => Use[] {
  const groups = groupBy(uses, ({ endpoint }) => endpoint);
  return (endpoint) => groups.get(endpoint) ?? [];
}

export const screensBefore: (endpoint: string) => ScreenUse[] = byEndpoint(screenUses);
export const channelsBehind: (endpoint: string) => EndpointChannelUse[] = byEndpoint(channelUses);
export const requestsBehind: (endpoint: string) => RequestUse[] = byEndpoint(requestUses);
/** Writes first. */
export const tablesBehind: (endpoint: string) => EndpointTableUse[] = byEndpoint(
  tableUses.toSorted(by(({ mode }) => Number(mode === "reads"))),
);

export const usesByScreen: Map<string, ScreenUse[]> = groupBy(screenUses, ({ screen }) => screen);
