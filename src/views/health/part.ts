import type { Part } from "../shared/part.ts";
import { type Health, healthSchema } from "./schema.ts";

const FILE = "state/health.json";

export const health: Part<Health> = {
  write: (view, out) => out.record(FILE, view, healthSchema),
  read: (stored) => (stored.has(FILE) ? stored.record(FILE, healthSchema) : undefined),
};
