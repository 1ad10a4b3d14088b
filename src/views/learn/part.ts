import { z } from "zod";
import type { ViewStorage } from "../shared/part.ts";
import { constellationSchema, LEARNING_FORMAT, type Learning, lessonSchema, tourSchema } from "./schema.ts";

const HEAD = "state/learn/head.json";
const LESSONS = "state/learn/lessons.jsonl";

const headSchema = z.object({
  format: z.literal(LEARNING_FORMAT),
  tours: z.array(tourSchema),
  chart: z.array(constellationSchema),
});

export const learn: ViewStorage<Learning> = {
  write({ tours, chart, lessons }, out) {
    out.record(HEAD, { format: LEARNING_FORMAT, tours, chart }, headSchema);
    out.list(LESSONS, lessons, lessonSchema);
  },
  read(stored) {
    if (!stored.has(HEAD)) return undefined;
    const { tours, chart } = stored.record(HEAD, headSchema);
    return { tours, chart, lessons: stored.list(LESSONS, lessonSchema) };
  },
};
