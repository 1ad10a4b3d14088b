import { z } from "zod";
import { symbolKindSchema } from "../../model/graph.ts";
import { idiomMarkSchema } from "../../model/marks.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

export const LEARNING_FORMAT = 1;
export const MOST_STOPS = 8;
export const MOST_CHECKS = 4;

/** The same fact, for a newcomer and for someone who knows the terms. */
const wordedSchema = z.object({ easy: z.string(), expert: z.string() });
export type Worded = z.infer<typeof wordedSchema>;

/** Modules at the other end of certain imports and uses, tests left out: how many, and the most central few. */
const neighboursSchema = z.object({ total: count, files: z.array(z.string()) });

const declarationSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: symbolKindSchema,
  signature: z.string(),
  startLine: line,
  endLine: line,
  /** The first sentence of its doc comment. */
  summary: z.string().optional(),
  /** Its methods that are called most. */
  members: z.array(z.object({ id: z.string(), name: z.string() })).optional(),
});
export type StopDeclaration = z.infer<typeof declarationSchema>;

const requestPartSchema = z.enum(["screen", "request", "handler", "table"]);
export type RequestPart = z.infer<typeof requestPartSchema>;

/** Code in `file`, or else an endpoint. `certain` is whether the step before is sure to lead to it. */
const stepSchema = z.object({ id: z.string(), file: z.string().optional(), name: z.string(), certain: z.boolean() });
export type RequestStep = z.infer<typeof stepSchema>;

/** One module of the guided tour. */
const stopSchema = z.object({
  file: z.string(),
  /** The id of the component that holds it. */
  component: z.string().optional(),
  /** What sort of module it is, in a word or two: `Home`, `hub`, `foundation`, `handler`. */
  kind: z.string(),
  lines: count,
  summary: z.string(),
  /** Why the tour lands here. */
  why: wordedSchema,
  /** A chain of certain imports and uses from an earlier stop to this one, both included. Empty if there is none. */
  route: z.array(z.string()),
  comesIn: neighboursSchema,
  goesOut: neighboursSchema,
  /** What "learn this" opens. Absent where the module declares nothing. */
  declaration: declarationSchema.optional(),
  /** What it does for the request that the tour follows, and the code between the stop before and this one. */
  request: z.object({ parts: z.array(requestPartSchema), way: z.array(stepSchema) }).optional(),
});
export type Stop = z.infer<typeof stopSchema>;

/** The first stop is `home`. Links count stops from 1. */
export const tourSchema = z.object({
  home: z.string(),
  /** The request that it follows, if it is an application's. */
  endpoint: z.object({ id: z.string(), name: z.string() }).optional(),
  stops: z.array(stopSchema).max(MOST_STOPS),
});
export type Tour = z.infer<typeof tourSchema>;

/** A module, package folder or outside package; with `name`, the symbol of that qualified name in that module. */
const optionSchema = z.object({ at: z.string(), name: z.string().optional() });
export type Option = z.infer<typeof optionSchema>;

export const checkSchema = z.object({
  /**
   * The right option is: what `subject` calls; what calls it; what the module imports; what imports it; an entry point
   * that leads to it. Only older bundles ask `rank`, which is about the atlas and not the code, and is not shown.
   */
  asks: z.enum(["callee", "caller", "import", "importer", "entry", "rank"]),
  /** The qualified name of one of the module's symbols. */
  subject: z.string().optional(),
  options: z.array(optionSchema).min(3).max(4),
  /** The position of the right option, from 0. */
  answer: count,
  /** Where the source says so. */
  proof: z.object({ file: z.string(), line: line.optional() }),
});
export type QuizQuestion = z.infer<typeof checkSchema>;
export type ShownQuestion = QuizQuestion & { asks: Exclude<QuizQuestion["asks"], "rank"> };

/** What one module teaches. */
export const lessonSchema = z.object({
  file: z.string(),
  /** The file's hash. A passed quiz counts only until it changes. */
  hash: z.string(),
  /** The repository's rarest first. */
  idioms: z.array(idiomMarkSchema),
  checks: z.array(checkSchema).max(MOST_CHECKS),
});
export type Lesson = z.infer<typeof lessonSchema>;

/** The idioms found in one language. Generated files don't count. */
export const constellationSchema = z.object({
  language: z.string(),
  /** Whose notes explain it. */
  family: z.string(),
  /** Commonest first. */
  idioms: z.array(
    z.object({
      idiom: z.string(),
      count,
      modules: count,
      /** The few modules that use it most, the product's before tests. */
      top: z.array(z.object({ file: z.string(), count })),
      example: z.object({ file: z.string(), line, endLine: line }),
    }),
  ),
});
export type LanguageIdioms = z.infer<typeof constellationSchema>;

export interface Learning {
  /** One for each program's Home, and for each candidate on a tie, in the order of `overview.homes`. */
  tours: Tour[];
  /** One for each module. */
  lessons: Lesson[];
  chart: LanguageIdioms[];
}
