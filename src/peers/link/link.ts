import { type Crossing, type Linking, siteOf } from "../../model/peers.ts";
import type { Surface } from "../../model/surface.ts";
import { linkChannels } from "./channels.ts";
import { linkExports } from "./exports.ts";
import { endpointCrossing, linkRequests } from "./requests.ts";
import { linkTables } from "./tables.ts";

function requestsWithin(surface: Surface): Crossing[] {
  const endpoints = new Map(surface.offers.endpoints.map((each) => [each.id, each]));
  return surface.within.flatMap((use) => {
    const endpoint = endpoints.get(use.endpoint);
    return endpoint ? endpointCrossing({ ...siteOf(use), surface }, use, surface, endpoint, use.grounding) : [];
  });
}

/** Joins what each repository uses to what the others offer, and each of a repository's services to its others. */
export function linkSystem(surfaces: Surface[]): Linking {
  const { crossings, unserved } = linkRequests(surfaces);
  const others = [
    surfaces.flatMap(requestsWithin),
    linkChannels(surfaces, true),
    linkTables(surfaces),
    linkExports(surfaces).filter(({ isDeadEnd }) => !isDeadEnd),
  ];
  return { crossings: [crossings, ...others].flat(), unserved };
}

/** The links as one repository sees them. The peers' imports of each other are left out, and unless `goesOn`, their requests too. */
export function linkPeers(own: Surface, peers: Surface[], goesOn = false): Linking {
  const surfaces = [own, ...peers];
  const exports = linkExports(surfaces, own);
  const { crossings, unserved } = linkRequests(surfaces, goesOn ? undefined : own);
  const others = [linkChannels(surfaces, false), linkTables(surfaces), exports.filter(({ isDeadEnd }) => !isDeadEnd)];
  return { crossings: [crossings, ...others].flat(), deadEnds: exports.filter(({ isDeadEnd }) => isDeadEnd), unserved };
}
