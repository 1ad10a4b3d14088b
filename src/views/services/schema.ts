import { z } from "zod";
import { groundingSchema, groundingSourceSchema, qualitySchema } from "../../model/grounding.ts";
import { entitySchema, type Inferred, placeSchema } from "../../model/services.ts";
import { diagramSchema } from "../shared/diagrams/schema.ts";
import { type ServiceDiagram, serviceDiagramSchema } from "../shared/system/schema.ts";

const count = z.int().nonnegative();

export const rankedEntitySchema = entitySchema.extend({
  /** How many symbols, endpoints and services lead to it, tests aside. */
  dependents: count,
  /** More lie beyond the steps that were counted. */
  dependentsCut: z.literal(true).optional(),
  /** Among its kind, from 1. Equals share a place. */
  rank: z.int().positive(),
});
export type RankedEntity = z.infer<typeof rankedEntitySchema>;

/** One box or group of the whole diagram, among its neighbours. */
export const closeUpSchema = z.object({ id: z.string(), diagram: serviceDiagramSchema });
export type CloseUp = z.infer<typeof closeUpSchema>;

/** How many inferred facts of one kind have one tier and source. */
export const factCountSchema = z.object({
  kind: z.string(),
  quality: qualitySchema,
  source: groundingSourceSchema,
  count,
});
export type FactCount = z.infer<typeof factCountSchema>;

/** The tables that have relations, in groups that are small enough to draw. */
export const dataModelSchema = z.object({
  /** An area's diagram also holds the tables outside it that its keys lead to. */
  areas: z.array(z.object({ root: z.string(), tables: z.array(z.string()), diagram: diagramSchema })),
});
export type DataModel = z.infer<typeof dataModelSchema>;

/** An endpoint's handler leads to a query. The place is that of the nearest such query. */
export const tableUseSchema = placeSchema.extend({
  endpoint: z.string(),
  table: z.string(),
  mode: z.enum(["reads", "writes"]),
  grounding: groundingSchema,
});
export type EndpointTableUse = z.infer<typeof tableUseSchema>;

/** An endpoint's handler leads to code that publishes, at this place. */
export const channelUseSchema = placeSchema.extend({
  endpoint: z.string(),
  channel: z.string(),
  grounding: groundingSchema,
});
export type EndpointChannelUse = z.infer<typeof channelUseSchema>;

/** An endpoint's handler leads to a request to another endpoint, at this place. */
export const requestUseSchema = placeSchema.extend({
  endpoint: z.string(),
  requested: z.string(),
  grounding: groundingSchema,
});
export type RequestUse = z.infer<typeof requestUseSchema>;

/** A screen leads to a request, at this place. Its label is its path. */
export const screenUseSchema = placeSchema.extend({
  endpoint: z.string(),
  screen: z.string(),
  screenFile: z.string(),
  label: z.string(),
  grounding: groundingSchema,
});
export type ScreenUse = z.infer<typeof screenUseSchema>;

export interface ServiceMap extends Omit<Inferred, "entities"> {
  entities: RankedEntity[];
  diagram: ServiceDiagram;
  counts: FactCount[];
  /** Older bundles lack these. */
  dataModel?: DataModel;
  tableUses?: EndpointTableUse[];
  channelUses?: EndpointChannelUse[];
  requestUses?: RequestUse[];
  screenUses?: ScreenUse[];
  closeUps?: CloseUp[];
}
