import { z } from "zod";
import { timingSchema } from "../../model/graph.ts";

export const MAP_FORMAT = 1;

/** The last layer also holds all that lies farther out. */
export const LAST_LAYER = 12;

const count = z.int().nonnegative();

/** Some of a component's modules, most central first, and the same for the components within it. */
export interface CardGroup {
  component: string;
  /** With those of its children. */
  total: number;
  modules: string[];
  children: CardGroup[];
}

const groupSchema: z.ZodType<CardGroup> = z.object({
  component: z.string(),
  total: count,
  modules: z.array(z.string()),
  get children() {
    return z.array(groupSchema);
  },
});

/** What one top-level component has in one layer of one Home's map. Cards are in the order in which they are drawn. */
export const cardSchema = z.object({
  home: z.string(),
  /** How many imports from Home. Absent for what Home doesn't reach. */
  layer: count.optional(),
  group: groupSchema,
  /** The heaviest arrows from the cards of the layer before, with the languages that the imports are written in. */
  arrows: z.array(z.object({ from: z.string(), imports: count, certain: z.boolean(), languages: z.array(z.string()) })),
  omittedArrows: count,
});
export type MapCard = z.infer<typeof cardSchema>;

/** Other modules are named by their position in the atlas's list. */
export const mapModuleSchema = z.object({
  language: z.string(),
  imports: z.array(count),
  mayImport: z.array(count),
  /** The line of each of `imports` and then of `mayImport`; 0 where none states it. */
  lines: z.array(count).default([]),
  /**
   * For each candidate for its own program's Home that reaches it: how far it is, and the program's last module before it
   * on the way. `through` lists other programs' modules between the two. `implied` where no import names it, and it loads
   * as part of a package. `fromHandler` where Home misses it, and the way starts at a screen or a route.
   */
  places: z.array(
    z
      .object({
        distance: count,
        via: count.optional(),
        through: z.array(count).optional(),
        certain: z.boolean(),
        implied: z.boolean(),
        fromHandler: z.literal(true).optional(),
      })
      .nullable(),
  ),
});
export type MapModule = z.infer<typeof mapModuleSchema>;

const cellSchema = z.object({
  /** Positions in the matrix's `members`. */
  from: count,
  to: count,
  /** Pairs of files, in all and by the importer's language. */
  total: count,
  languages: z.record(z.string(), count),
  certain: z.boolean(),
  /** Both ends are in one cycle, and this runs against the order of the members. */
  closesCycle: z.boolean(),
  /** The first of them. Without a timing it is a use within one package, which needs no import. */
  imports: z.array(
    z.object({
      file: z.string(),
      line: z.int().positive(),
      toFile: z.string(),
      certain: z.boolean(),
      rule: z.string(),
      timing: timingSchema.optional(),
    }),
  ),
});
export type MatrixCell = z.infer<typeof cellSchema>;

export const matrixSchema = z.object({
  /** The component whose children it sets against each other. Absent for the top level. */
  within: z.string().optional(),
  /**
   * Importers come before what they import, as far as cycles allow. `within` itself stands for the modules that belong
   * to it directly. The members of one cycle of certain imports are neighbours, and share a number from 1.
   */
  members: z.array(z.object({ component: z.string(), modules: count, cycle: z.int().positive().optional() })),
  omittedMembers: count,
  cells: z.array(cellSchema),
});
export type Matrix = z.infer<typeof matrixSchema>;

/** The workflow view has no data here: it draws the flows of the journeys. */
export interface AtlasMap {
  /** In the order of the atlas's modules. */
  modules: MapModule[];
  cards: MapCard[];
  matrices: Matrix[];
}
