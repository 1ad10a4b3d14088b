import { z } from "zod";

export const GALAXY_FORMAT = 1;

const count = z.int().nonnegative();

/** x and z lie in the galaxy's plane, and y points out of it. */
const pointSchema = z.tuple([z.number(), z.number(), z.number()]);
export type Point = z.infer<typeof pointSchema>;

/** A disc of stars: a program, a component, or the modules of one folder that are each a component by themselves. */
export const clusterSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Absent for a folder or a program. */
  component: z.string().optional(),
  /** The id of the program whose region it is. */
  program: z.string().optional(),
  /** The position of the cluster that holds it, which comes earlier. */
  parent: count.optional(),
  at: pointSchema,
  radius: z.number(),
  /** Nested ones too. */
  stars: count,
  test: z.boolean(),
  /** Its place in the palette. Only the largest top-level components and folders have one. */
  hue: count.optional(),
  /** For decoration, from 0 to 1. */
  seed: z.number(),
});
export type Cluster = z.infer<typeof clusterSchema>;

/** A module. Elsewhere a star is named by its position in `Galaxy.stars`. */
export const starSchema = z.object({
  path: z.string(),
  /** The file's name, with its folder where the name says too little. */
  name: z.string(),
  at: pointSchema,
  radius: z.number(),
  /** From 0 to 1, by callers. Generated code has none. */
  glow: z.number(),
  lines: count,
  /** Distinct callers in other modules, tests aside. */
  callers: count,
  language: z.string(),
  hash: z.string(),
  test: z.boolean(),
  generated: z.literal(true).optional(),
  /** The innermost. */
  cluster: count,
  community: count.optional(),
  /** The stars that it imports or uses: for certain, and only possibly. */
  uses: z.array(count),
  mayUse: z.array(count),
});
export type Star = z.infer<typeof starSchema>;

/** Modules that import each other more than they import the rest. It is named after one of them. */
export const communitySchema = z.object({ name: z.string(), stars: count });
export type Community = z.infer<typeof communitySchema>;

/** A star that a change can break, the star through which it can, how many steps away, and 1 if all are certain. */
const reachedSchema = z.tuple([count, count, z.int().positive(), z.literal([0, 1])]);

const planetSchema = z.object({
  /** The symbol's id, less its file and the `#`. */
  name: z.string(),
  kind: z.string(),
  line: z.int().positive(),
  lines: count,
  callers: count,
  /** Its position in `System.orbits`. */
  orbit: count,
  /** From the star. */
  at: pointSchema,
  radius: z.number(),
  /** The planets of its system that it calls: for certain, and only possibly. */
  calls: z.array(count),
  mayCall: z.array(count),
  /** The nearest of the other modules in its impact, and how many there are. `cut` if the search gave up early. */
  impact: z.array(reachedSchema),
  impacted: count,
  cut: z.literal(true).optional(),
});
export type Planet = z.infer<typeof planetSchema>;

/** A module seen from inside. */
export const systemSchema = z.object({
  /** Outermost first. `depth` counts certain calls within the module; the orbit without one is in no such call. */
  orbits: z.array(z.object({ depth: count.optional(), radius: z.number() })),
  planets: z.array(planetSchema),
});
export type StarSystem = z.infer<typeof systemSchema>;

/** The last orbit also holds all that is deeper. */
export const DEEPEST_ORBIT = 6;
export const IMPACT_DEPTH = 3;
/** How many groups can be told apart by colour. */
export const HUES = 14;

export interface Galaxy {
  clusters: Cluster[];
  /** In the order of the atlas's modules. */
  stars: Star[];
  /** Largest first, and only those large enough for a colour. */
  communities: Community[];
  /** One for each star. */
  systems: StarSystem[];
}
