import { z } from "zod";
import { entryKindSchema, timingSchema } from "../../model/graph.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

export const JOURNEYS_FORMAT = 1;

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
export type JourneyStep = z.infer<typeof stepSchema>;

/** Where journeys begin. */
export const startSchema = z.object({
  /** An entry point's file, or a handler's id. A handler that is a whole file adds a space and its label. */
  id: z.string(),
  /** `task` is a command or job that a framework runs; `code` is any other module or symbol. */
  kind: z.enum([...entryKindSchema.options, "route", "screen", "task", "code"]),
  /** A symbol of `file`, or that file. */
  target: z.string(),
  file: z.string(),
  /** What it is known as from outside, such as `GET /orders`. */
  labels: z.array(z.string()),
});
export type JourneyStart = z.infer<typeof startSchema>;

const candidateTestSchema = z.object({ file: z.string(), line, hops: z.int().positive(), certain: z.boolean() });
export type CandidateTest = z.infer<typeof candidateTestSchema>;

/**
 * `possible`: only the frontier leads on. `types`: what could get here imports it only for its types.
 * `unconnected`: not even a possible edge leads here from the start.
 */
const gapReasonSchema = z.enum(["possible", "types", "unconnected"]);

export const journeyShape = <S extends z.ZodType, T extends z.ZodType>(start: S, step: T) =>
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

const journeySchema = journeyShape(startSchema, stepSchema);
export type Journey = z.infer<typeof journeySchema>;

/** The modules that a journey's certain steps pass through, in order, from the start's own. */
export const modulesOn = ({ start, origin, steps }: Journey): string[] =>
  [start.file, origin.file, ...steps.map((step) => step.toFile)].filter((file, at, all) => file !== all[at - 1]);
