import { type History, historySchema } from "../../analysis/history/schema.ts";
import type { ViewStorage } from "../shared/part.ts";

const FILE = "state/history.json";

export const history: ViewStorage<History> = {
  write: (view, out) => out.record(FILE, view, historySchema),
  read: (stored) => (stored.has(FILE) ? stored.record(FILE, historySchema) : undefined),
};
