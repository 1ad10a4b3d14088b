import { z } from "zod";
import type { AgentTexts } from "./agents.ts";
import { miningModeSchema } from "./claims.ts";
import { diagramSchema } from "./diagram.ts";
import type { DiffReport } from "./diff.ts";
import type { Galaxy } from "./galaxy.ts";
import { edgeSchema, entryKindSchema, fileSchema, sourceLinkSchema, symbolSchema, timingSchema } from "./graph.ts";
import type { History } from "./history.ts";
import type { Journeys } from "./journeys.ts";
import type { Learning } from "./learn.ts";
import type { AtlasMap } from "./map.ts";
import type { Narration } from "./narration.ts";
import type { Knowledge } from "./review.ts";
import type { RunRecord } from "./run.ts";
import type { ServiceMap } from "./service-map.ts";

export const BUNDLE_FORMAT = 1;

const line = z.int().positive();
const count = z.int().nonnegative();

export const sourceModeSchema = z.enum(["embed", "link", "none"]);
export type SourceMode = z.infer<typeof sourceModeSchema>;

export const manifestSchema = z.object({
  profile: z.literal("archatlas"),
  format: z.literal(BUNDLE_FORMAT),
  repository: z.object({ title: z.string(), url: z.string().optional() }),
  commit: z.string().nullable(),
  mining: z.object({ mode: miningModeSchema }),
  source: sourceModeSchema,
  /** A link to a line on the code's host, with `{commit}`, `{path}` and `{line}` to fill in. */
  sourceUrl: z.string().optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

const dependencySchema = z.object({ component: z.string(), imports: count, certain: z.boolean() });

export const componentSchema = z.object({
  /** Shaped like a path, and unique. */
  id: z.string(),
  name: z.string(),
  description: z.string().optional(),
  parent: z.string().optional(),
  children: z.array(z.string()),
  /** The modules that belong to it directly, most central first. */
  modules: z.array(z.string()),
  test: z.boolean(),
  /** Totals, with all that is nested in it. */
  files: count,
  lines: count,
  symbols: count,
  /** Its most central modules, nested ones too. */
  keyModules: z.array(z.string()),
  /** Heaviest first. The other end is a sibling of it or of one of its ancestors. */
  dependsOn: z.array(dependencySchema),
  usedBy: z.array(dependencySchema),
  /** Its children and direct modules. */
  diagram: diagramSchema,
});
export type Component = z.infer<typeof componentSchema>;

const hopSchema = z.object({ from: z.string(), to: z.string(), file: z.string(), line, timing: timingSchema });
export type Hop = z.infer<typeof hopSchema>;

export const cycleSchema = z.object({
  /** Safe as an anchor. */
  id: z.string(),
  /** The weakest kind of import that the group needs: only `load` can fail at start-up. */
  timing: timingSchema,
  /** `package` where the language makes cycles between files harmless; members are then folders. */
  level: z.enum(["file", "package"]),
  members: z.array(z.string()),
  /** One shortest real loop. */
  loop: z.array(hopSchema),
  /** Best first. Removing the imports of `to` on `lines` of `file` takes `freed` members out of the cycle. */
  cuts: z.array(z.object({ from: z.string(), to: z.string(), file: z.string(), lines: z.array(line), freed: count })),
  /** How many more cuts were found than are listed. */
  omittedCuts: count.optional(),
  /** The group is too large to search in full, so a shorter loop or a better cut may exist. */
  searchCut: z.literal(true).optional(),
});
export type Cycle = z.infer<typeof cycleSchema>;

export const entrySchema = z.object({
  file: z.string(),
  symbol: z.string().optional(),
  kind: entryKindSchema.or(z.literal("configured")),
  /** Strongest first. */
  reasons: z.array(z.object({ text: z.string(), file: z.string(), line: line.optional() })),
  /** How many modules it reaches through imports. */
  reach: count,
  /** A library's most used public symbols, and how many it has in all. */
  exports: z.array(z.object({ id: z.string(), file: z.string() })),
  exportCount: count,
});
export type Entry = z.infer<typeof entrySchema>;

const rankedModule = z.object({ file: z.string(), value: z.number(), summary: z.string().optional() });

export const overviewSchema = z.object({
  /** From the root manifest. */
  description: z.string().optional(),
  version: z.string().optional(),
  license: z.string().optional(),
  /** The opening paragraphs of the README, as plain text. */
  readme: z.object({ file: z.string(), paragraphs: z.array(z.string()) }).optional(),
  totals: z.object({ modules: count, testModules: count, lines: count, symbols: count }),
  /** Largest first. */
  languages: z.array(z.object({ id: z.string(), label: z.string(), files: count, lines: count })),
  /** The top-level components, tests last. The diagram leaves tests out. */
  components: z.array(z.string()),
  diagram: diagramSchema,
  /** One file; the top few on a tie; none when there is no code. */
  home: z.array(z.string()),
  /** The top of each rank: lines; distinct callers from other modules; share of centrality, from 0 to 1. */
  largest: z.array(rankedModule),
  mostCalled: z.array(rankedModule),
  mostCentral: z.array(rankedModule),
  mostCalledSymbols: z.array(z.object({ id: z.string(), file: z.string(), callers: count })),
});
export type Overview = z.infer<typeof overviewSchema>;

/** One entry for each depth that has any modules. A long list is cut; `total` counts them all. */
const impactSchema = z.array(
  z.object({
    depth: z.int().min(1).max(3),
    total: count,
    modules: z.array(z.object({ file: z.string(), certain: z.boolean() })),
  }),
);
export type Impact = z.infer<typeof impactSchema>;

/** All that a module's page shows. */
export const moduleSchema = z.object({
  file: fileSchema,
  /** One plain sentence: from its doc comment, or else from what it declares. */
  summary: z.string(),
  /** From the top-level component down to the one that holds it. */
  components: z.array(z.string()),
  symbols: z.array(symbolSchema),
  /** The edges that this file states, then those that other files state of its symbols. */
  edges: z.array(edgeSchema),
  /** The edges of other files that end in it, or at its package's folder. */
  incoming: z.array(edgeSchema),
  /** How many more methods each of its own may override, or be overridden by, than those edges list. */
  unlistedOverrides: z.array(z.object({ id: z.string(), bases: count, overriders: count })).optional(),
  /** `dependents` can be broken by a change here; `dependencies` can break it. */
  impact: z.object({ dependents: impactSchema, dependencies: impactSchema }),
  cycles: z.array(z.string()),
  /** Whether an entry point or a test reaches it. */
  reached: z.boolean(),
  /** What kind of module it is, such as `data_model`, and the domains that it touches, such as `HTTP`. */
  category: z.string().optional(),
  tags: z.array(z.string()).optional(),
});
export type Module = z.infer<typeof moduleSchema>;

/** What a page says of a symbol's overrides that are only counted. */
export function unlistedNotes(unlisted: Module["unlistedOverrides"], symbol: string): string[] {
  const { bases, overriders } = unlisted?.find(({ id }) => id === symbol) ?? {};
  return [
    ...(bases ? [`May override ${bases} methods, which are too many to list.`] : []),
    ...(overriders ? [`May be overridden by ${overriders} methods, which are too many to list.`] : []),
  ];
}

export const sourceSchema = z.object({ path: z.string(), text: z.string(), links: z.array(sourceLinkSchema) });
export type Source = z.infer<typeof sourceSchema>;

export const outsidePackageSchema = z.object({
  name: z.string(),
  family: z.string(),
  standard: z.boolean(),
  /** The manifests that list it. */
  declaredIn: z.array(z.string()),
  /** Each importing file, with its first import. */
  users: z.array(z.object({ file: z.string(), line, test: z.boolean() })),
});
export type OutsidePackage = z.infer<typeof outsidePackageSchema>;

const noticeSchema = z.object({ file: z.string(), line: line.optional(), message: z.string() });

export const validationReportSchema = z.object({
  checks: z.array(z.object({ name: z.string(), checked: count, failures: z.array(z.string()) })),
  /** Manifests that could not be read, and settings that matched nothing. */
  warnings: z.array(noticeSchema.extend({ siteOnly: z.literal(true).optional() })),
  /** The bounds on precision that the code passed. */
  approximations: z.array(noticeSchema).optional(),
});
export type ValidationReport = z.infer<typeof validationReportSchema>;

export const coverageReportSchema = z.object({
  parsed: count,
  partial: count,
  skipped: count,
  generated: count,
  /** Every partial or skipped file. */
  gaps: z.array(fileSchema),
  otherFiles: z.array(z.object({ extension: z.string(), count })),
  /** Modules that no entry point or test reaches. */
  unreached: z.array(z.string()),
});
export type CoverageReport = z.infer<typeof coverageReportSchema>;

/** Counted by site: one call with two possible targets counts once. */
const tallySchema = z.object({ certain: count, possible: count, external: count, unresolved: count });
export type Tally = z.infer<typeof tallySchema>;

export const resolutionReportSchema = z.object({
  imports: tallySchema,
  calls: tallySchema,
  builtinCalls: count,
  byLanguage: z.array(z.object({ language: z.string(), imports: tallySchema, calls: tallySchema })),
  byRule: z.array(z.object({ kind: z.string(), rule: z.string(), edges: count })),
  /** Every import that is unresolved or only possible. */
  doubtfulImports: z.array(edgeSchema),
  /** The commonest names of unresolved calls, each with its first site. */
  unresolvedCalls: z.array(z.object({ name: z.string(), sites: count, candidates: count, file: z.string(), line })),
  /** How many rarer names are not listed. */
  omittedNames: count.optional(),
});
export type ResolutionReport = z.infer<typeof resolutionReportSchema>;

/** The parts of a bundle that stand by themselves. An older bundle lacks some. */
export interface Views {
  services: ServiceMap;
  galaxy: Galaxy;
  map: AtlasMap;
  journeys: Journeys;
  learn: Learning;
  agents: AgentTexts;
  knowledge: Knowledge;
  narration: Narration;
  run: RunRecord;
  history: History;
}

/** All of a bundle but its modules and their source, which are read one at a time. */
export interface AtlasIndex extends Partial<Views> {
  manifest: Manifest;
  overview: Overview;
  /** The paths of the modules: every file that is not skipped. */
  modules: string[];
  components: Component[];
  /** `load` cycles first, then by size. */
  cycles: Cycle[];
  /** Best first. */
  entries: Entry[];
  /** Most used first. */
  packages: OutsidePackage[];
  /** What changed since an earlier commit, where that was asked for. */
  changes?: DiffReport;
  reports: { validation: ValidationReport; coverage: CoverageReport; resolution: ResolutionReport };
}

/** What a bundle holds, whether it has just been computed or is read from disk. */
export interface Atlas extends AtlasIndex {
  module(path: string): Module;
  /** Absent unless the manifest says `source: embed`. */
  source(path: string): Source | undefined;
}
