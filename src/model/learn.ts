import { z } from "zod";
import { symbolKindSchema } from "./graph.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

export const MOST_STOPS = 8;

/** The same fact, for a newcomer and for someone who knows the terms. */
const wordedSchema = z.object({ easy: z.string(), expert: z.string() });
export type Worded = z.infer<typeof wordedSchema>;

/** Modules at the other end of certain imports and calls, tests left out: how many, and the most central few. */
const neighboursSchema = z.object({ total: count, files: z.array(z.string()) });

/** One landing of the first flight. */
export const stopSchema = z.object({
  file: z.string(),
  /** The id of the component that holds it. */
  component: z.string().optional(),
  /** What sort of module it is, in a word or two: `Home`, `hub`, `foundation`. */
  kind: z.string(),
  lines: count,
  summary: z.string(),
  /** Why the tour lands here. */
  why: wordedSchema,
  /** A chain of certain imports and calls from an earlier stop to this one, both included. Empty if there is none. */
  route: z.array(z.string()),
  comesIn: neighboursSchema,
  goesOut: neighboursSchema,
  /** What "learn this" opens. Absent where the module declares nothing. */
  declaration: z
    .object({
      id: z.string(),
      name: z.string(),
      kind: symbolKindSchema,
      signature: z.string(),
      startLine: line,
      endLine: line,
    })
    .optional(),
});
export type Stop = z.infer<typeof stopSchema>;

/** The first stop is `home`. Links count stops from 1. */
export const tourSchema = z.object({ home: z.string(), stops: z.array(stopSchema).max(MOST_STOPS) });
export type Tour = z.infer<typeof tourSchema>;

export interface Learning {
  /** One for each candidate for Home, in the order of `overview.home`. */
  tours: Tour[];
}
