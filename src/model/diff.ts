import { z } from "zod";
import { peerLinkSchema, peerSiteSchema, peerStatusSchema } from "./peers.ts";
import { type Gap, gapSchema } from "./warnings.ts";

const line = z.int().positive();
const count = z.int().nonnegative();

export const levelSchema = z.enum(["error", "warning", "note"]);
export type Level = z.infer<typeof levelSchema>;

/** The lowest level of finding that fails a gate. */
export const FAIL_LEVELS = [...levelSchema.options, "never"] as const;
export type FailLevel = (typeof FAIL_LEVELS)[number];

/** The rules that need no config, each with its level unless `levels` says otherwise. */
export const BUILT_IN_RULES = {
  "new-cycle": { level: "error", meaning: "A load-time import cycle is new, or has grown." },
  "dangling-reference": { level: "error", meaning: "A name or import that led somewhere now leads nowhere." },
  "removed-endpoint": { level: "error", meaning: "An endpoint is gone or renamed, and something still requests it." },
  "removed-table": { level: "error", meaning: "A table is gone or renamed, and something still reads or writes it." },
  "removed-column": { level: "error", meaning: "A column is gone or renamed, and a query or a model still names it." },
  "removed-export": { level: "error", meaning: "An export is gone or renamed, and a peer still imports it." },
  "changed-contract": { level: "warning", meaning: "An endpoint, column or export that a peer uses has changed." },
  "missing-implementation": { level: "error", meaning: "A class lacks a member that its interface or base demands." },
  "broken-override": { level: "error", meaning: "An override no longer fits what it overrides, or overrides nothing." },
  "removed-channel": {
    level: "error",
    meaning: "Nothing publishes to a channel any more, and something still listens.",
  },
  "orphan-producer": { level: "warning", meaning: "Something now publishes to a channel that nothing listens to." },
  "orphan-consumer": { level: "warning", meaning: "Something now listens to, or requests, what nothing provides." },
  "renamed-entity": { level: "note", meaning: "An endpoint, table or channel was renamed, with all that use it here." },
  "stale-caller": { level: "warning", meaning: "A call no longer fits a changed signature." },
  "bad-call": { level: "warning", meaning: "A call that the change wrote does not fit its target." },
  "stale-review": { level: "warning", meaning: "The change edits code that someone has ruled on." },
  "gate-changed": { level: "warning", meaning: "The change edits the settings that it is judged by." },
  "unmatched-pattern": { level: "warning", meaning: "A pattern of a rule matches nothing." },
  "unused-exception": { level: "warning", meaning: "An exception to a rule excuses nothing." },
  "unchecked-use": {
    level: "note",
    meaning: "A rule cannot tell whether a call, query or message is one that it guards.",
  },
  "new-dependency": {
    level: "note",
    meaning: "A component depends on another for the first time, or an outside package is new.",
  },
  "removed-dependency": { level: "note", meaning: "An outside package is no longer used." },
  "resolved-cycle": { level: "note", meaning: "A load-time import cycle is gone, or has shrunk." },
} as const satisfies Record<string, { level: Level; meaning: string }>;
export type BuiltInRule = keyof typeof BUILT_IN_RULES;

export const findingSchema = z.object({
  /** A built-in rule, or the name of one of the user's. */
  rule: z.string(),
  level: levelSchema,
  /** Relative to the analysed folder. */
  file: z.string(),
  line,
  /** Plain text, with names from the repository between backticks. */
  message: z.string(),
  /** It rests on an edge that is only possible, and so fails no gate. */
  possible: z.boolean().optional(),
  /** Why the rule exists, in its author's words. */
  reason: z.string().optional(),
  /** The hops behind it: a cycle's loop, or the imports by which a rule is broken. */
  evidence: z.array(z.object({ file: z.string(), line, to: z.string() })).optional(),
  /** The lines of another repository that it is about. */
  peerSites: z.array(peerSiteSchema).optional(),
  /** The same for the same finding, wherever its line moves. */
  fingerprint: z.string(),
});
export type Finding = z.infer<typeof findingSchema>;

export const changeSchema = z.object({
  /** A symbol, or a file: for its top-level code and imports, or because it is a manifest or an imported asset. */
  id: z.string(),
  /** `moved` covers renaming too. */
  change: z.enum(["added", "removed", "modified", "signature", "moved"]),
  /** The id that it had in the base. */
  from: z.string().optional(),
  /** A symbol's kind, or `module`, `manifest` or `asset`. */
  kind: z.string(),
  file: z.string(),
  /** In the base for what was removed, and otherwise in the head. */
  line,
  test: z.boolean(),
  signature: z.object({ before: z.string(), after: z.string() }).optional(),
  /** What changed, where the symbol's own text did not. */
  note: z.string().optional(),
});
export type Change = z.infer<typeof changeSchema>;

export const impactedSchema = z.object({
  id: z.string(),
  depth: z.int().positive(),
  /** Whether a route of certain edges within the depth leads from it to a change. */
  certain: z.boolean(),
  /** The next step toward the change. */
  via: z.string(),
  /** Every step after it, ending with the changed symbol. */
  chain: z.array(z.string()),
  file: z.string(),
  /** Where it uses `via`. */
  line,
  test: z.boolean(),
});
export type Impacted = z.infer<typeof impactedSchema>;

export const testReasonSchema = z.object({
  file: z.string(),
  /** `imports` is the fallback where tracing by symbol stopped. */
  how: z.enum(["changed", "certain", "possible", "imports"]),
  reason: z.string(),
});
export type TestReason = z.infer<typeof testReasonSchema>;

/** A change to something that others may rely on. A rename is one that is removed and one that is added. */
export const contractChangeSchema = z.object({
  kind: z.enum(["endpoint", "channel", "table", "column", "field", "export", "setting"]),
  /** A column or a field is named after its table or message: `reaction.content_id`. */
  name: z.string(),
  change: z.enum(["added", "removed", "changed"]),
  /** Whether one who relied on it as it was can now fail. */
  breaking: z.boolean(),
  /** It rests on a weak link, or on a file that was not read in full. */
  possible: z.boolean().optional(),
  /** What differs, as plain text with names between backticks. */
  detail: z.string().optional(),
  /** For what was removed, the name of what took its place. */
  renamedTo: z.string().optional(),
  /** In the base for what was removed, and otherwise in the head. */
  file: z.string(),
  line,
  /** The code here that uses it, tests aside; for what was removed, the code that did. */
  users: z.array(z.string()),
});
export type ContractChange = z.infer<typeof contractChangeSchema>;

/** A changed symbol that deserves a close look. */
export const hotspotSchema = z.object({ id: z.string(), reasons: z.array(z.string()) });
export type Hotspot = z.infer<typeof hotspotSchema>;

/** A screen or an endpoint whose code is changed, or depends on a change. */
export const reachedEntrySchema = z.object({
  kind: z.enum(["screen", "endpoint"]),
  name: z.string(),
  /** The steps from its code to the change. */
  depth: count,
  certain: z.boolean(),
});
export type ReachedEntry = z.infer<typeof reachedEntrySchema>;

/** A file that did not change, though it did in `together` of the `commits` that changed `with`. */
export const companionSchema = z.object({ file: z.string(), with: z.string(), together: count, commits: count });
export type Companion = z.infer<typeof companionSchema>;

const rollUp = { changed: count, certain: count, possible: count };

export const diffSchema = z.object({
  schema: z.literal(1),
  base: z.string(),
  /** Null for the working tree. */
  head: z.string().nullable(),
  /** Where the analysed folder lies in its git repository; empty at the root. */
  folder: z.string(),
  /** How many steps `impact` follows. */
  depth: z.int().positive(),
  /** Changed files that the graph does not hold in full. While there are any, nothing here means "safe". */
  blindSpots: z.array(z.object({ file: z.string(), reason: z.string() })),
  /** What the analysis of either side could not read, or cut short. Those in changed files come first. */
  warnings: z.array(gapSchema).optional(),
  /** The other repositories that it was held against. While one has a `problem`, nothing here means "unused". */
  peers: z.array(peerStatusSchema).optional(),
  /** Their uses of what the change edits or reaches. */
  peerImpact: z.array(peerLinkSchema).optional(),
  /** How many changed files are neither code nor a manifest, and imported by none. */
  otherChangedFiles: count,
  /** Their paths. */
  otherFiles: z.array(z.string()).optional(),
  /** The changed files that a tool wrote. */
  generatedFiles: z.array(z.string()).optional(),
  /** Those that break come first. */
  contracts: z.array(contractChangeSchema).optional(),
  /** Each of these three lists has its most important item first. */
  hotspots: z.array(hotspotSchema).optional(),
  reachedEntries: z.array(reachedEntrySchema).optional(),
  /** Absent where there is no history to read. */
  missingCompanions: z.array(companionSchema).optional(),
  changes: z.array(changeSchema),
  impact: z.array(impactedSchema),
  /** How many more dependents lie one step past `depth`. */
  beyondDepth: count.optional(),
  /** Test files that may be worth running: candidates, never proof of coverage. */
  tests: z.array(z.string()),
  /** A row for each of `tests`, best first. */
  testReasons: z.array(testReasonSchema),
  /** False if tracing stopped somewhere, so that `tests` was widened. */
  testsComplete: z.boolean().optional(),
  /** Where it stopped, each as a sentence with names between backticks. */
  testGaps: z.array(z.string()).optional(),
  /** How many test files the head has in all. */
  suiteSize: count.optional(),
  /** Changed symbols that no test reaches. */
  untested: z.array(z.string()),
  /** What findings were looked for in, such as `calls` and `tables`. */
  checked: z.array(z.string()).optional(),
  /** The gravest first. */
  findings: z.array(findingSchema),
  components: z.array(z.object({ name: z.string(), ...rollUp })),
  /** Imports between those components, from the importer. */
  dependencies: z.array(z.object({ from: z.string(), to: z.string(), added: z.boolean() })),
  /** From CODEOWNERS. */
  owners: z.array(z.object({ owner: z.string(), ...rollUp })),
  /** A link to a line on the code's host, with `{commit}`, `{path}` and `{line}` to fill in. */
  sourceUrl: z.string().optional(),
  /** The address of the published atlas, ending in `/`. */
  atlasUrl: z.string().optional(),
});
export type DiffReport = z.infer<typeof diffSchema>;

export interface CheckResult {
  /** How many rules were held against the graph. */
  rules: number;
  findings: Finding[];
  /** Files that the graph does not hold in full, where a violation could hide. */
  unread: string[];
  /** What else the analysis could not read, or cut short. */
  warnings?: Gap[];
  /** Where the analysed folder lies in its git repository. */
  folder: string;
}

/** Whether any finding is at least as grave as the level that fails. */
export function failsGate(findings: Finding[], failOn: FailLevel = "error"): boolean {
  return (
    failOn !== "never" &&
    findings.some(({ level, possible }) => !possible && FAIL_LEVELS.indexOf(level) <= FAIL_LEVELS.indexOf(failOn))
  );
}
