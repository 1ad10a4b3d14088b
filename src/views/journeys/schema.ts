import { z } from "zod";
import type { Journey, JourneyStart, JourneyStep } from "../../analysis/journeys/schema.ts";
import { journeyShape, spotSchema } from "../../analysis/journeys/schema.ts";
import { groupBy } from "../../model/collections.ts";
import { groundingSchema } from "../../model/grounding.ts";
import { entityKindSchema, relationKindSchema } from "../../model/services.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

/** Names its start and its steps by id, since journeys share most of them. */
export const storedJourneySchema = journeyShape(z.string(), z.string());
export type StoredJourney = z.infer<typeof storedJourneySchema>;

/** One function in a call tree. The list is in reading order: each is followed by all that is beneath it. */
const callSchema = z.object({
  ...spotSchema.shape,
  depth: count,
  /** The id of the step that leads to it. A root has none. */
  step: z.string().optional(),
  /** Its calls are shown at another place in the tree. */
  repeated: z.boolean().optional(),
  /** How many of its callees are left out. */
  omitted: count.optional(),
});
export type FlowCall = z.infer<typeof callSchema>;

/** A table, channel, request or setting that the code of a flow touches. */
const touchSchema = z.object({
  kind: relationKindSchema,
  entity: z.object({ id: z.string(), kind: entityKindSchema, name: z.string() }),
  by: spotSchema,
  file: z.string(),
  line,
  grounding: groundingSchema,
  /** The ids of the calls from the start to `by`. */
  steps: z.array(z.string()),
  /** False where one of those calls is only possible. */
  certain: z.boolean(),
  /** The code that answers a request, where that is in this repository. */
  handler: z.string().optional(),
});
export type FlowAccess = z.infer<typeof touchSchema>;

/** All that follows from one start. */
export const flowSchema = z.object({
  start: z.string(),
  /** Where a route or task is registered. */
  seenAt: z.object({ file: z.string(), line }).optional(),
  calls: z.array(callSchema),
  /** Public exports that the tree has no room for. */
  omittedRoots: count,
  /** What certain calls reach, however much of it the tree shows. */
  reach: z.object({ symbols: count, modules: count }),
  /** The top-level components that they pass through, in the order of arrival. */
  components: z.array(z.object({ id: z.string(), symbols: count })),
  touches: z.array(touchSchema),
  omittedTouches: count,
  /** Possible calls lead on from where the search stopped, and may touch more. */
  touchesCut: z.literal(true).optional(),
  /** The routes and tasks that are registered in what an application loads, as ids of starts. */
  handlers: z.array(z.string()),
});
export type Flow = z.infer<typeof flowSchema>;

export interface Journeys {
  /** Of the format and every file's hash. */
  fingerprint: string;
  /** The ids of the starts that are a program's Home. */
  homes: string[];
  /** Homes first. */
  starts: JourneyStart[];
  steps: JourneyStep[];
  /** To each module that is no test, from each candidate for its own program's Home; and from a route that calls it, or another start where Home doesn't get there. */
  index: StoredJourney[];
  flows: Flow[];
  /** For each candidate for Home, a few central modules whose journeys show most. */
  highlights: { start: string; target: string }[];
  /** What the bounds left out. */
  omitted: { modules: number; starts: number };
}

export interface JourneyIndex {
  start(id: string): JourneyStart;
  step(id: string): JourneyStep;
  /** From a Home, by default the best of the module's own program. Nothing for a test, or for a module beyond the index's bound. */
  fromHome(module: string, home?: string): Journey | undefined;
  /** Every stored journey to a module, those from Home first. */
  to(module: string): Journey[];
}

export function openJourneys({ homes, starts, steps, index }: Journeys): JourneyIndex {
  const lookUp = <T extends { id: string }>(items: T[], kind: string) => {
    const byId = new Map(items.map((item) => [item.id, item]));
    return (id: string): T => {
      const item = byId.get(id);
      if (!item) throw new Error(`the journeys name the ${kind} "${id}" but do not hold it`);
      return item;
    };
  };
  const [start, step] = [lookUp(starts, "start"), lookUp(steps, "step")];
  const byTarget = groupBy(index, (journey) => journey.target.id);
  const to = (module: string): Journey[] =>
    (byTarget.get(module) ?? []).map(({ gap, ...stored }) => ({
      ...stored,
      start: start(stored.start),
      steps: stored.steps.map(step),
      gap: gap && { ...gap, frontier: gap.frontier.map(step), approach: gap.approach.map(step) },
    }));
  const fromHome = (module: string, home?: string): Journey | undefined =>
    to(module).find(({ start: { id } }) => (home === undefined ? homes.includes(id) : id === home));
  return { start, step, to, fromHome };
}
