import { z } from "zod";
import { levelSchema } from "../model/diff.ts";
import { ACTIONS, type ArchitectureRule, type Constraint, type ForbiddenAction } from "../model/settings.ts";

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

const actions = {
  call: globs(
    "Functions, methods and classes, as PATH#NAME. A path alone stands for all that is declared there.",
  ).optional(),
  use: globs("As call, but naming, reading and extending count too.").optional(),
  read: globs("Tables, by name.").optional(),
  write: globs("Tables, by name.").optional(),
  request: globs("Endpoints, such as POST /orders/*, or all those of service:NAME.").optional(),
  publish: globs("Channels, by name.").optional(),
  listen: globs("Channels, by name.").optional(),
} satisfies Record<ForbiddenAction, z.ZodType>;

const exception = z.strictObject({
  from: globs("Who is excused. By default all.").optional(),
  to: globs("What they may reach. By default all that the rule guards.").optional(),
  reason: z.string().regex(/\S/, { error: "expected a few words" }).describe("Why this is allowed."),
});

const constraints = {
  layers: z.array(globs("One layer.")).min(2).optional().describe("Top first. No layer may import one above it."),
  forbid: z
    .strictObject({
      from: globs("Who is held to it. With an action, also service:NAME or PATH#NAME."),
      to: direction.shape.to.optional(),
      ...actions,
    })
    .optional()
    .describe("These imports, or these actions, are not allowed."),
  only: z
    .strictObject({ from: globs("Who may: files, components, service:NAME or PATH#NAME."), ...actions })
    .optional()
    .describe("Nobody else may do this."),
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

const ruleKeys = z.strictObject({
  name: z.string().min(1).describe("Names the rule in findings."),
  reason: z.string().optional().describe("Why the rule exists. Shown with each violation."),
  level: levelOrOff.optional().describe("By default error."),
  tests: z.boolean().optional().describe("Hold test files to it too. By default false."),
  type_imports: z.boolean().optional().describe("Count imports that are erased before the code runs. By default true."),
  follow: z
    .enum(["direct", "barrels", "indirect"])
    .optional()
    .describe(
      "For forbid and layers: imports as written, also what barrels pass on (the default), or any chain of imports.",
    ),
  except: z.array(exception).optional().describe("What the rule lets pass. One that is not needed gives a warning."),
  ...constraints,
});
type WrittenRule = z.infer<typeof ruleKeys>;

const actionsOf = ({ forbid, only }: WrittenRule): ForbiddenAction[] =>
  ACTIONS.filter((action) => (forbid ?? only)?.[action] !== undefined);

interface Mistake {
  path: PropertyKey[];
  cause: string;
  fix: string;
}

function* mistakesInActions(rule: WrittenRule): Generator<Mistake> {
  const [key, access] = rule.only ? ["only", rule.only] : ["forbid", rule.forbid];
  if (!access) return;
  const [named, hasImports] = [actionsOf(rule), rule.forbid?.to !== undefined];
  if (named.length === 0 && !hasImports)
    yield {
      path: [key],
      cause: rule.only ? '"only" does not say what only they may do' : '"to" is missing',
      fix: `Add ${rule.only ? "" : '"to" for imports, or '}one of: ${ACTIONS.join(", ")}.`,
    };
  for (const action of named) {
    const path = [key, action];
    const targets = listOf(access[action]);
    if (hasImports)
      yield {
        path,
        cause: `"to" is about imports, and cannot stand beside "${action}"`,
        fix: "Make two rules of them.",
      };
    if (targets.every((pattern) => pattern.startsWith("!")))
      yield {
        path,
        cause: `"${action}" selects nothing`,
        fix: 'Name what is guarded. To start from all, put "**" first.',
      };
    const halved = targets.find((pattern) => /^!?#|#$/.test(pattern));
    if (halved && (action === "call" || action === "use"))
      yield {
        path,
        cause: `"${halved}" is not a symbol`,
        fix: 'Write PATH#NAME, as in src/pay.ts#charge or "**#charge".',
      };
  }
  if (named.length > 0 && rule.type_imports !== undefined)
    yield { path: ["type_imports"], cause: '"type_imports" goes only with a rule on imports', fix: "Remove it." };
}

function* mistakesIn(rule: WrittenRule): Generator<Mistake> {
  yield* mistakesInActions(rule);
  if (rule.follow && !rule.layers && rule.forbid?.to === undefined)
    yield { path: ["follow"], cause: '"follow" goes only with "layers", or a "forbid" of imports', fix: "Remove it." };
  for (const [index, { from, to }] of (rule.except ?? []).entries())
    if (from === undefined && to === undefined)
      yield {
        path: ["except", index],
        cause: "this exception would excuse everything",
        fix: 'Add "from", "to" or both.',
      };
}

export const ruleSchema = ruleKeys
  .refine(
    (rule) =>
      Object.keys(constraints).filter((key) => rule[key as keyof typeof constraints] !== undefined).length === 1,
    {
      error: `a rule needs exactly one of ${Object.keys(constraints).join(", ")}`,
    },
  )
  .superRefine((rule, context) => {
    for (const { path, cause, fix } of mistakesIn(rule))
      context.addIssue({ code: "custom", path, message: cause, params: { fix } });
  });

function constraintOf(rule: WrittenRule): Constraint {
  const { layers, forbid, allow_only: allowed, independent, public: guarded, no_cycles: cycles } = rule;
  const pair = forbid ?? allowed;
  if (layers) return { kind: "layers", layers: layers.map(listOf) };
  const access = forbid ?? rule.only;
  const actions = actionsOf(rule).map((action) => ({ action, targets: listOf(access?.[action]) }));
  if (actions.length > 0) return { kind: "access", only: !forbid, from: listOf(access?.from), actions };
  if (pair) return { kind: forbid ? "forbid" : "allow-only", from: listOf(pair.from), to: listOf(pair.to) };
  if (independent) return { kind: "independent", parts: listOf(independent) };
  if (guarded) return { kind: "public", of: listOf(guarded.of), entries: listOf(guarded.entries) };
  const { within = "**", between = "files" } = typeof cycles === "object" ? cycles : {};
  return { kind: "no-cycles", within: listOf(within), between };
}

export function readRule(rule: WrittenRule, lineOf: (...path: PropertyKey[]) => number): ArchitectureRule {
  const constraint = constraintOf(rule);
  const patterns =
    constraint.kind === "access"
      ? [...constraint.from, ...constraint.actions.flatMap(({ targets }) => targets)]
      : Object.values(constraint).filter(Array.isArray).flat(2);
  return {
    name: rule.name,
    reason: rule.reason,
    level: rule.level ?? "error",
    tests: rule.tests ?? false,
    typeImports: rule.type_imports ?? true,
    follow: rule.follow,
    exceptions: rule.except?.map(({ from, to, reason }, index) => ({
      from: from === undefined ? undefined : listOf(from),
      to: to === undefined ? undefined : listOf(to),
      reason,
      line: lineOf("except", index),
    })),
    line: lineOf(),
    constraint,
    patterns,
  };
}
