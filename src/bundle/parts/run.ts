import { type RunRecord, readingSchema, runHeadSchema } from "../../model/run.ts";
import type { Part } from "./part.ts";

const FILES = { head: "state/run.json", files: "state/readings.jsonl" };

export const run: Part<RunRecord> = {
  write(view, out) {
    out.record(FILES.head, view, runHeadSchema);
    out.list(FILES.files, view.files, readingSchema);
  },
  read: (stored) =>
    stored.has(FILES.head)
      ? { ...stored.record(FILES.head, runHeadSchema), files: stored.list(FILES.files, readingSchema) }
      : undefined,
};
