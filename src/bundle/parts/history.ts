import { type History, historySchema } from "../../model/history.ts";
import type { Part } from "./part.ts";

const FILE = "state/history.json";

export const history: Part<History> = {
  write: (view, out) => out.record(FILE, view, historySchema),
  read: (stored) => (stored.has(FILE) ? stored.record(FILE, historySchema) : undefined),
};
