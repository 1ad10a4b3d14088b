import { z } from "zod";
import type { ViewStorage } from "../shared/part.ts";
import { clusterSchema, communitySchema, GALAXY_FORMAT, type Galaxy, starSchema, systemSchema } from "./schema.ts";

const HEAD = "state/galaxy/index.json";
const CLUSTERS = "state/galaxy/clusters.jsonl";
const STARS = "state/galaxy/stars.jsonl";
const SYSTEMS = "state/galaxy/systems.jsonl";

const headSchema = z.object({ format: z.literal(GALAXY_FORMAT), communities: z.array(communitySchema) });

export const galaxy: ViewStorage<Galaxy> = {
  write({ clusters, stars, communities, systems }, out) {
    out.record(HEAD, { format: GALAXY_FORMAT, communities }, headSchema);
    out.list(CLUSTERS, clusters, clusterSchema);
    out.list(STARS, stars, starSchema);
    out.list(SYSTEMS, systems, systemSchema);
  },
  read: (stored) =>
    stored.has(HEAD)
      ? {
          communities: stored.record(HEAD, headSchema).communities,
          clusters: stored.list(CLUSTERS, clusterSchema),
          stars: stored.list(STARS, starSchema),
          systems: stored.list(SYSTEMS, systemSchema),
        }
      : undefined,
};
