import { z } from "zod";
import { groupBy } from "./collections.ts";
import { entryKindSchema, timingSchema } from "./graph.ts";
import { groundingSchema } from "./grounding.ts";
import { entityKindSchema, relationKindSchema } from "./services.ts";

export const JOURNEYS_FORMAT = 1;

const line = z.int().positive();
const count = z.int().nonnegative();

/** A symbol of `file`, or that file itself, which stands for its top-level code. */
export const spotSchema = z.object({ id: z.string(), file: z.string() });
export type Spot = z.infer<typeof spotSchema>;

export const stepSchema = z.object({
  /** The same in every wording, and from one commit to the next. Safe as an anchor. */
  id: z.string(),
  /** `override` is a call of a method that `to` overrides, and `reference` names `to` without calling it. Neither is certain. */
  kind: z.enum(["call", "import", "override", "reference"]),
  certain: z.boolean(),
  /** A symbol of `file`, or that file. */
  from: z.string(),
  file: z.string(),
  line,
  to: z.string(),
  toFile: z.string(),
  /** A key of `RULES`. */
  rule: z.string(),
  /** Imports only. */
  timing: timingSchema.optional(),
  /** What the import names, where `to` only loads with it: a package's folder, or a module beneath an initialiser. */
  named: z.string().optional(),
  /** The call applies `to` to `from` as a decorator. */
  decorator: z.literal(true).optional(),
  /** The line's text, with the next few where it leaves a bracket open. Absent unless source is embedded. */
  snippet: z.string().optional(),
});
export type Step = z.infer<typeof stepSchema>;

/** Where journeys begin. */
export const startSchema = z.object({
  /** An entry point's file, or a handler's id. A handler that is a whole file adds a space and its label. */
  id: z.string(),
  /** `task` is a command or job that a framework runs; `code` is any other module or symbol. */
  kind: z.enum([...entryKindSchema.options, "route", "task", "code"]),
  /** A symbol of `file`, or that file. */
  target: z.string(),
  file: z.string(),
  /** What it is known as from outside, such as `GET /orders`. */
  labels: z.array(z.string()),
});
export type Start = z.infer<typeof startSchema>;

const candidateTestSchema = z.object({ file: z.string(), line, hops: z.int().positive(), certain: z.boolean() });
export type CandidateTest = z.infer<typeof candidateTestSchema>;

/**
 * `possible`: only the frontier leads on. `types`: what could get here imports it only for its types.
 * `unconnected`: not even a possible edge leads here from the start.
 */
export const gapReasonSchema = z.enum(["possible", "types", "unconnected"]);

const journeyShape = <S extends z.ZodType, T extends z.ZodType>(start: S, step: T) =>
  z.object({
    /** A fingerprint of the format, every file's hash, the start and the target. */
    key: z.string(),
    start,
    target: spotSchema,
    complete: z.boolean(),
    /** Where the steps set out: the start's top-level code, its function, or one of its public exports. */
    origin: spotSchema,
    /**
     * All certain. Each leaves from where the last arrived; on the way to a module, also from the top level of that
     * file. They end in the target if the journey is complete, and otherwise where it breaks.
     */
    steps: z.array(step),
    /** Only where it is not complete. */
    gap: z
      .object({
        reason: gapReasonSchema,
        /** Edges that are not certain, from what the start reaches toward the target. The first leaves from the break. */
        frontier: z.array(step),
        /** How many more such edges were found. */
        omittedFrontier: count.optional(),
        /** The search for them gave up early, so there may be more still. */
        frontierCut: z.literal(true).optional(),
        /** Certain steps beyond the gap, which end in the target. */
        approach: z.array(step),
      })
      .optional(),
    /** The nearest test files in the target's impact. Nothing says that they run it. */
    tests: z.array(candidateTestSchema),
    moreTests: z.boolean(),
    /** The search for them gave up early, so others may be as near. */
    testsCut: z.literal(true).optional(),
  });

export const journeySchema = journeyShape(startSchema, stepSchema);
export type Journey = z.infer<typeof journeySchema>;

/** Names its start and its steps by id, since journeys share most of them. */
export const storedJourneySchema = journeyShape(z.string(), z.string());
export type StoredJourney = z.infer<typeof storedJourneySchema>;

/** One function in a call tree. The list is in reading order: each is followed by all that is beneath it. */
export const callSchema = z.object({
  ...spotSchema.shape,
  depth: count,
  /** The id of the step that leads to it. A root has none. */
  step: z.string().optional(),
  /** Its calls are shown at another place in the tree. */
  repeated: z.boolean().optional(),
  /** How many of its callees are left out. */
  omitted: count.optional(),
});
export type Call = z.infer<typeof callSchema>;

/** A table, channel, request or setting that the code of a flow touches. */
export const touchSchema = z.object({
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
export type Touch = z.infer<typeof touchSchema>;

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
  /** Home's candidates first. */
  starts: Start[];
  steps: Step[];
  /** From each candidate for Home to each module that is no test; and from a route that calls it, or another start where Home doesn't get there. */
  index: StoredJourney[];
  flows: Flow[];
  /** For each candidate for Home, a few central modules whose journeys show most. */
  highlights: { start: string; target: string }[];
  /** What the bounds left out. */
  omitted: { modules: number; starts: number };
}

export interface JourneyIndex {
  start(id: string): Start;
  step(id: string): Step;
  /** From a candidate for Home, by default the first. Nothing for a test, or for a module beyond the index's bound. */
  fromHome(module: string, home?: string): Journey | undefined;
  /** Every stored journey to a module, those from Home first. */
  to(module: string): Journey[];
}

export function openJourneys({ starts, steps, index }: Journeys): JourneyIndex {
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
  return { start, step, to, fromHome: (module, home = starts[0]?.id) => to(module).find((j) => j.start.id === home) };
}

/** The modules that a journey's certain steps pass through, in order, from the start's own. */
export const modulesOn = ({ start, origin, steps }: Journey): string[] =>
  [start.file, origin.file, ...steps.map((step) => step.toFile)].filter((file, at, all) => file !== all[at - 1]);
