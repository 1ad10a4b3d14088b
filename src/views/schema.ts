import { z } from "zod";
import type { History } from "../analysis/history/schema.ts";
import type { Cycle, Entry, OutsidePackage } from "../analysis/schema.ts";
import { miningModeSchema } from "../model/claims.ts";
import type { DiffReport } from "../model/diff.ts";
import { sourceModeSchema } from "../model/settings.ts";
import type { Surface } from "../model/surface.ts";
import type { AgentTexts } from "./agents/schema.ts";
import type { Galaxy } from "./galaxy/schema.ts";
import type { Health } from "./health/schema.ts";
import type { Journeys } from "./journeys/schema.ts";
import type { Learning } from "./learn/schema.ts";
import type { AtlasMap } from "./map/schema.ts";
import type { Module, ModuleSource } from "./modules/schema.ts";
import type { Narration } from "./narration/schema.ts";
import type { Overview } from "./overview/schema.ts";
import type { PeersView } from "./peers/schema.ts";
import type { ProgramsView } from "./programs/schema.ts";
import type { CoverageReport, ResolutionReport, ValidationReport } from "./reports/schema.ts";
import type { ReviewView } from "./review/schema.ts";
import type { RunRecord } from "./run/schema.ts";
import type { ServiceMap } from "./services/schema.ts";
import type { Component } from "./shared/components/schema.ts";

export const BUNDLE_FORMAT = 1;

export const manifestSchema = z.object({
  profile: z.literal("archatlas"),
  format: z.literal(BUNDLE_FORMAT),
  repository: z.object({
    title: z.string(),
    /** The manifest's whole name, where the title is only a part of it. */
    fullName: z.string().optional(),
    url: z.string().optional(),
  }),
  commit: z.string().nullable(),
  /** The files that were analysed differ from those of `commit`. */
  uncommitted: z.literal(true).optional(),
  mining: z.object({ mode: miningModeSchema }),
  source: sourceModeSchema,
  /** A link to a line on the code's host, with `{commit}`, `{path}` and `{line}` to fill in. */
  sourceUrl: z.string().optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** The parts of a bundle that stand by themselves. An older bundle lacks some. */
export interface Views {
  programs: ProgramsView;
  services: ServiceMap;
  galaxy: Galaxy;
  map: AtlasMap;
  journeys: Journeys;
  learn: Learning;
  agents: AgentTexts;
  knowledge: ReviewView;
  narration: Narration;
  run: RunRecord;
  history: History;
  health: Health;
  surface: Surface;
  /** Only where there are peers. */
  peers: PeersView;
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
  source(path: string): ModuleSource | undefined;
}
