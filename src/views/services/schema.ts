import { z } from "zod";
import { groundingSourceSchema, qualitySchema } from "../../model/grounding.ts";
import { entitySchema, type Inferred } from "../../model/services.ts";
import { diagramSchema } from "../shared/diagrams/schema.ts";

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

/** A box's id is an entity's, or a broker's name where its channels are too many to draw. */
export const serviceDiagramSchema = diagramSchema.extend({
  edges: z.array(diagramSchema.shape.edges.element.extend({ meaning: z.string() })),
});
export type ServiceDiagram = z.infer<typeof serviceDiagramSchema>;

/** How many inferred facts of one kind have one tier and source. */
export const factCountSchema = z.object({
  kind: z.string(),
  quality: qualitySchema,
  source: groundingSourceSchema,
  count,
});
export type FactCount = z.infer<typeof factCountSchema>;

export interface ServiceMap extends Omit<Inferred, "entities"> {
  entities: RankedEntity[];
  diagram: ServiceDiagram;
  counts: FactCount[];
}
