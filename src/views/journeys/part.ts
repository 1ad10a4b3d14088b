import { z } from "zod";
import { JOURNEYS_FORMAT, startSchema, stepSchema } from "../../analysis/journeys/schema.ts";
import type { ViewStorage } from "../shared/part.ts";
import { flowSchema, type Journeys, storedJourneySchema } from "./schema.ts";

const HEAD = "state/journeys/head.json";
const STARTS = "state/journeys/starts.jsonl";
const STEPS = "state/journeys/steps.jsonl";
const INDEX = "state/journeys/index.jsonl";
const FLOWS = "state/journeys/flows.jsonl";

const count = z.int().nonnegative();
const headSchema = z.object({
  format: z.literal(JOURNEYS_FORMAT),
  fingerprint: z.string(),
  homes: z.array(z.string()).optional(),
  highlights: z.array(z.object({ start: z.string(), target: z.string() })),
  omitted: z.object({ modules: count, starts: count }),
});

export const journeys: ViewStorage<Journeys> = {
  write({ fingerprint, homes, highlights, omitted, starts, steps, index, flows }, out) {
    out.record(HEAD, { format: JOURNEYS_FORMAT, fingerprint, homes, highlights, omitted }, headSchema);
    out.list(STARTS, starts, startSchema);
    out.list(STEPS, steps, stepSchema);
    out.list(INDEX, index, storedJourneySchema);
    out.list(FLOWS, flows, flowSchema);
  },
  read(stored) {
    if (!stored.has(HEAD)) return undefined;
    const { fingerprint, homes, highlights, omitted } = stored.record(HEAD, headSchema);
    const starts = stored.list(STARTS, startSchema);
    return {
      fingerprint,
      // An older bundle has one program, whose Home is the first start.
      homes: homes ?? starts.slice(0, 1).map(({ id }) => id),
      starts,
      steps: stored.list(STEPS, stepSchema),
      index: stored.list(INDEX, storedJourneySchema),
      flows: stored.list(FLOWS, flowSchema),
      highlights,
      omitted,
    };
  },
};
