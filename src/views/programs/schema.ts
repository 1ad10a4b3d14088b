import { z } from "zod";
import { programKindSchema } from "../../analysis/schema.ts";
import { captionSchema, diagramSchema } from "../shared/diagrams/schema.ts";
import { serviceDiagramSchema } from "../shared/system/schema.ts";

const count = z.int().nonnegative();

/** The other end is a box of the system: a program's, or an entity's id. */
const tieSchema = z.object({ box: z.string(), name: z.string(), meaning: z.string(), certain: z.boolean() });
export type ProgramDependency = z.infer<typeof tieSchema>;

export const programSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: programKindSchema,
  folder: z.string(),
  language: z.string(),
  /** Its kind and what it is made with, for people: `Go server`. */
  kindLabel: z.string(),
  /** In its own words: from its manifest, or the README in its folder. */
  description: z.string().optional(),
  /** What it was seen to do. */
  summary: z.string().optional(),
  /** Its entity on the service map. */
  service: z.string().optional(),
  /** Totals, without tests. */
  files: count,
  lines: count,
  /** Its source files in languages that are not read. */
  unreadFiles: count,
  /** The outermost components that hold its modules, largest first. */
  components: z.array(z.string()),
  /** Of those, if it has several. */
  diagram: diagramSchema.optional(),
  /** Heaviest first. */
  uses: z.array(tieSchema),
  usedBy: z.array(tieSchema),
});
export type ProgramRecord = z.infer<typeof programSchema>;

export const systemPictureSchema = z.object({ diagram: serviceDiagramSchema, captions: z.array(captionSchema) });

export interface ProgramsView {
  /** What people run comes first. */
  all: ProgramRecord[];
  /** The programs, their stores and what passes between them. A lone library has none. */
  system?: z.infer<typeof systemPictureSchema>;
}

/** A program's id among the boxes of the system. */
export const boxOfProgram = (id: string): string => `program:${id}`;
