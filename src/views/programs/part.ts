import type { ViewStorage } from "../shared/part.ts";
import { type ProgramsView, programSchema, systemPictureSchema } from "./schema.ts";

const FILES = { programs: "state/programs/programs.jsonl", system: "state/programs/system.json" };

export const programs: ViewStorage<ProgramsView> = {
  write({ all, system }, out) {
    out.list(FILES.programs, all, programSchema);
    if (system) out.record(FILES.system, system, systemPictureSchema);
  },
  read(stored) {
    if (!stored.has(FILES.programs)) return undefined;
    const all = stored.list(FILES.programs, programSchema);
    return stored.has(FILES.system) ? { all, system: stored.record(FILES.system, systemPictureSchema) } : { all };
  },
};
