import { z } from "zod";
import { diagramSchema } from "../diagrams/schema.ts";

const count = z.int().nonnegative();

const dependencySchema = z.object({ component: z.string(), imports: count, certain: z.boolean() });

export const componentSchema = z.object({
  /** Shaped like a path, and unique. */
  id: z.string(),
  name: z.string(),
  description: z.string().optional(),
  /** What it does and offers, by the graph. Older bundles lack this and the next three. */
  summary: z.string().optional(),
  /** The id of the program that all its modules are in. */
  program: z.string().optional(),
  /** The deepest folder that holds all its modules. */
  folder: z.string().optional(),
  /** The one that most of its lines are in. */
  language: z.string().optional(),
  parent: z.string().optional(),
  children: z.array(z.string()),
  /** The modules that belong to it directly, most central first. */
  modules: z.array(z.string()),
  test: z.boolean(),
  /** Totals, with all that is nested in it. */
  files: count,
  lines: count,
  symbols: count,
  /** Its most central modules, nested ones too. */
  keyModules: z.array(z.string()),
  /** Heaviest first. The other end is a sibling of it or of one of its ancestors. */
  dependsOn: z.array(dependencySchema),
  usedBy: z.array(dependencySchema),
  /** Its children and direct modules. */
  diagram: diagramSchema,
});
export type Component = z.infer<typeof componentSchema>;
