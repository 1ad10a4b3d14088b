import { z } from "zod";
import { stamped } from "../../model/grounding.ts";
import { relationSchema, roleSchema, unmatchedUseSchema } from "../../model/services.ts";
import type { ViewStorage } from "../shared/part.ts";
import { serviceDiagramSchema } from "../shared/system/schema.ts";
import {
  channelUseSchema,
  closeUpSchema,
  dataModelSchema,
  factCountSchema,
  rankedEntitySchema,
  requestUseSchema,
  type ServiceMap,
  screenUseSchema,
  tableUseSchema,
} from "./schema.ts";

const FILES = {
  summary: "state/services/summary.json",
  entities: "state/services/entities.jsonl",
  relations: "state/services/relations.jsonl",
  roles: "state/services/roles.jsonl",
  tableUses: "state/services/table-uses.jsonl",
  channelUses: "state/services/channel-uses.jsonl",
  requestUses: "state/services/request-uses.jsonl",
  screenUses: "state/services/screen-uses.jsonl",
  closeUps: "state/services/close-ups.jsonl",
  looseEnds: "state/services/loose-ends.jsonl",
};

const summarySchema = z.object({
  diagram: serviceDiagramSchema,
  counts: z.array(factCountSchema),
  dataModel: dataModelSchema.optional(),
});

export const services: ViewStorage<ServiceMap> = {
  write(view, out) {
    out.record(FILES.summary, view, summarySchema);
    out.list(FILES.entities, view.entities, rankedEntitySchema);
    out.list(FILES.relations, view.relations, relationSchema);
    out.list(FILES.roles, view.roles, roleSchema);
    out.list(FILES.tableUses, view.tableUses ?? [], tableUseSchema);
    out.list(FILES.channelUses, view.channelUses ?? [], channelUseSchema);
    out.list(FILES.requestUses, view.requestUses ?? [], requestUseSchema);
    out.list(FILES.screenUses, view.screenUses ?? [], screenUseSchema);
    out.list(FILES.closeUps, view.closeUps ?? [], closeUpSchema);
    out.list(FILES.looseEnds, view.looseEnds, unmatchedUseSchema);
  },
  read(stored) {
    if (!stored.has(FILES.summary)) return undefined;
    const optional = <T>(file: string, schema: z.ZodType<T>): T[] | undefined =>
      stored.has(file) ? stored.list(file, schema) : undefined;
    return {
      ...stored.record(FILES.summary, summarySchema),
      entities: stored.list(FILES.entities, rankedEntitySchema).map((each) => stamped(each, stored.commit)),
      relations: stored.list(FILES.relations, relationSchema).map((each) => stamped(each, stored.commit)),
      roles: stored.list(FILES.roles, roleSchema),
      tableUses: optional(FILES.tableUses, tableUseSchema),
      channelUses: optional(FILES.channelUses, channelUseSchema),
      requestUses: optional(FILES.requestUses, requestUseSchema),
      screenUses: optional(FILES.screenUses, screenUseSchema),
      closeUps: optional(FILES.closeUps, closeUpSchema),
      looseEnds: stored.list(FILES.looseEnds, unmatchedUseSchema),
    };
  },
};
