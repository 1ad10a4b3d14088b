import { z } from "zod";
import { levelSchema } from "../model/diff.ts";
import type { ArchitectureRule, Constraint } from "../model/settings.ts";

export const globs = (description: string) =>
  z
    .union([z.array(z.string().min(1)), z.string().min(1)], { error: "expected a glob or a list of globs" })
    .describe(description);

export const listOf = (value: string | string[] | undefined): string[] =>
  [value ?? []].flat().map((glob) => glob.replaceAll("\\", "/"));

export const levelOrOff = z.enum([...levelSchema.options, "off"]);

const direction = z.strictObject({
  from: globs("The importers."),
  to: globs("What they import. An outside package is package:NAME."),
});

const constraints = {
  layers: z.array(globs("One layer.")).min(2).optional().describe("Top first. No layer may import one above it."),
  forbid: direction.optional().describe("These imports are not allowed."),
  allow_only: direction.optional().describe("The importers may import each other, these, and nothing else."),
  independent: globs("Parts that may not import each other. Each match of a glob is a part.").optional(),
  public: z
    .strictObject({
      of: globs("The parts to guard. Each match of a glob is a part."),
      entries: globs("The only files of theirs that others may import."),
    })
    .optional(),
  no_cycles: z
    .strictObject({
      within: globs("Where to look.").optional(),
      between: z
        .enum(["files", "parts"])
        .optional()
        .describe("Between files, or between the matches of the patterns. By default files."),
    })
    .or(z.literal(true))
    .optional()
    .describe("No import may lead back to where it started."),
};

export const ruleSchema = z
  .strictObject({
    name: z.string().min(1).describe("Names the rule in findings."),
    reason: z.string().optional().describe("Why the rule exists. Shown with each violation."),
    level: levelOrOff.optional().describe("By default error."),
    tests: z.boolean().optional().describe("Hold test files to it too. By default false."),
    type_imports: z
      .boolean()
      .optional()
      .describe("Count imports that are erased before the code runs. By default true."),
    ...constraints,
  })
  .refine(
    (rule) =>
      Object.keys(constraints).filter((key) => rule[key as keyof typeof constraints] !== undefined).length === 1,
    {
      error: `a rule needs exactly one of ${Object.keys(constraints).join(", ")}`,
    },
  );

function constraintOf(rule: z.infer<typeof ruleSchema>): Constraint {
  const { layers, forbid, allow_only: allowed, independent, public: guarded, no_cycles: cycles } = rule;
  const pair = forbid ?? allowed;
  if (layers) return { kind: "layers", layers: layers.map(listOf) };
  if (pair) return { kind: forbid ? "forbid" : "allow-only", from: listOf(pair.from), to: listOf(pair.to) };
  if (independent) return { kind: "independent", parts: listOf(independent) };
  if (guarded) return { kind: "public", of: listOf(guarded.of), entries: listOf(guarded.entries) };
  const { within = "**", between = "files" } = typeof cycles === "object" ? cycles : {};
  return { kind: "no-cycles", within: listOf(within), between };
}

export function readRule(rule: z.infer<typeof ruleSchema>, line: number): ArchitectureRule {
  const constraint = constraintOf(rule);
  const patterns = Object.values(constraint).filter(Array.isArray).flat(2);
  return {
    name: rule.name,
    reason: rule.reason,
    level: rule.level ?? "error",
    tests: rule.tests ?? false,
    typeImports: rule.type_imports ?? true,
    line,
    constraint,
    patterns,
  };
}
