import { z } from "zod";
import { diagramSchema } from "../diagrams/schema.ts";

/** A box's id is an entity's, a program's, a group's, or a broker's name where its channels are too many to draw. */
export const serviceDiagramSchema = diagramSchema.extend({
  edges: z.array(diagramSchema.shape.edges.element.extend({ meaning: z.string() })),
  /** The boxes that stand for several, since not all would fit. */
  groups: z.array(z.object({ id: z.string(), label: z.string(), members: z.array(z.string()) })).optional(),
});
export type ServiceDiagram = z.infer<typeof serviceDiagramSchema>;
