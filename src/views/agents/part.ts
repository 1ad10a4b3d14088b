import { bearingsHeadSchema, moduleBearingSchema } from "../../analysis/agents/schema.ts";
import type { ViewStorage } from "../shared/part.ts";
import type { AgentTexts } from "./schema.ts";

const HEAD = "state/bearings.json";
const MODULES = "state/bearings.jsonl";
const INDEX = "index.txt";

export const agents: ViewStorage<AgentTexts> = {
  write({ bearings, index }, out) {
    out.record(HEAD, bearings, bearingsHeadSchema);
    out.list(MODULES, bearings.modules, moduleBearingSchema);
    out.text(INDEX, index);
  },
  read: (stored) =>
    stored.has(HEAD)
      ? {
          bearings: { ...stored.record(HEAD, bearingsHeadSchema), modules: stored.list(MODULES, moduleBearingSchema) },
          index: stored.text(INDEX).split("\n").slice(0, -1),
        }
      : undefined,
};
