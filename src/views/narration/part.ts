import { stamped } from "../../model/grounding.ts";
import type { ViewStorage } from "../shared/part.ts";
import { type Narration, passageSchema } from "./schema.ts";

const FILE = "state/narration.jsonl";

export const narration: ViewStorage<Narration> = {
  write: ({ passages }, out) => out.list(FILE, passages, passageSchema),
  read: (stored) =>
    stored.has(FILE)
      ? { passages: stored.list(FILE, passageSchema).map((each) => stamped(each, stored.commit)) }
      : undefined,
};
