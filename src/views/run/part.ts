import type { ViewStorage } from "../shared/part.ts";
import { type RunRecord, readingSchema, runHeadSchema } from "./schema.ts";

const FILES = { head: "state/run.json", files: "state/readings.jsonl" };

export const run: ViewStorage<RunRecord> = {
  write(view, out) {
    out.record(FILES.head, view, runHeadSchema);
    out.list(FILES.files, view.files, readingSchema);
  },
  read: (stored) =>
    stored.has(FILES.head)
      ? { ...stored.record(FILES.head, runHeadSchema), files: stored.list(FILES.files, readingSchema) }
      : undefined,
};
