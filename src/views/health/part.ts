import type { ViewStorage } from "../shared/part.ts";
import { type Health, healthSchema } from "./schema.ts";

const FILE = "state/health.json";

export const health: ViewStorage<Health> = {
  write: (view, out) => out.record(FILE, view, healthSchema),
  read: (stored) => (stored.has(FILE) ? stored.record(FILE, healthSchema) : undefined),
};
