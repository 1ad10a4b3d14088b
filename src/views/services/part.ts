import { z } from "zod";
import { stamped } from "../../model/grounding.ts";
import { looseEndSchema, relationSchema, roleSchema } from "../../model/services.ts";
import type { Part } from "../shared/part.ts";
import {
  dataModelSchema,
  factCountSchema,
  rankedEntitySchema,
  type ServiceMap,
  serviceDiagramSchema,
  tableUseSchema,
} from "./schema.ts";

const FILES = {
  summary: "state/services/summary.json",
  entities: "state/services/entities.jsonl",
  relations: "state/services/relations.jsonl",
  roles: "state/services/roles.jsonl",
  tableUses: "state/services/table-uses.jsonl",
  looseEnds: "state/services/loose-ends.jsonl",
};

const summarySchema = z.object({
  diagram: serviceDiagramSchema,
  counts: z.array(factCountSchema),
  dataModel: dataModelSchema.optional(),
});

export const services: Part<ServiceMap> = {
  write(view, out) {
    out.record(FILES.summary, view, summarySchema);
    out.list(FILES.entities, view.entities, rankedEntitySchema);
    out.list(FILES.relations, view.relations, relationSchema);
    out.list(FILES.roles, view.roles, roleSchema);
    out.list(FILES.tableUses, view.tableUses ?? [], tableUseSchema);
    out.list(FILES.looseEnds, view.looseEnds, looseEndSchema);
  },
  read(stored) {
    if (!stored.has(FILES.summary)) return undefined;
    return {
      ...stored.record(FILES.summary, summarySchema),
      entities: stored.list(FILES.entities, rankedEntitySchema).map((each) => stamped(each, stored.commit)),
      relations: stored.list(FILES.relations, relationSchema).map((each) => stamped(each, stored.commit)),
      roles: stored.list(FILES.roles, roleSchema),
      tableUses: stored.has(FILES.tableUses) ? stored.list(FILES.tableUses, tableUseSchema) : undefined,
      looseEnds: stored.list(FILES.looseEnds, looseEndSchema),
    };
  },
};
