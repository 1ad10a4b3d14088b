import { z } from "zod";
import type { ViewStorage } from "../shared/part.ts";
import { type AtlasMap, cardSchema, MAP_FORMAT, mapModuleSchema, matrixSchema } from "./schema.ts";

const HEAD = "state/map/head.json";
const MODULES = "state/map/modules.jsonl";
const CARDS = "state/map/cards.jsonl";
const MATRICES = "state/map/matrices.jsonl";

const headSchema = z.object({ format: z.literal(MAP_FORMAT) });

export const map: ViewStorage<AtlasMap> = {
  write({ modules, cards, matrices }, out) {
    out.record(HEAD, { format: MAP_FORMAT }, headSchema);
    out.list(MODULES, modules, mapModuleSchema);
    out.list(CARDS, cards, cardSchema);
    out.list(MATRICES, matrices, matrixSchema);
  },
  read(stored) {
    if (!stored.has(HEAD)) return undefined;
    stored.record(HEAD, headSchema);
    return {
      modules: stored.list(MODULES, mapModuleSchema),
      cards: stored.list(CARDS, cardSchema),
      matrices: stored.list(MATRICES, matrixSchema),
    };
  },
};
