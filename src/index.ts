import { resolve } from "node:path";
import { findCycles } from "./analysis/cycles.ts";
import type { BuildOptions, BuildResult } from "./commands/build.ts";
import { withListedPairs } from "./graph/overrides.ts";
import { type AgentFile, writeAgentFiles } from "./init/agents.ts";
import { loadedLater } from "./model/collections.ts";
import type { Graph } from "./model/graph.ts";
import { type GroundingFilter, stamped } from "./model/grounding.ts";
import { analyzeGraph, type GraphOptions } from "./pipeline/graph.ts";
import { ask, type SessionOptions } from "./questions.ts";
import { type ExportFormat, exportGraph as formatGraph } from "./report/export.ts";
import { narrowed } from "./report/narrow.ts";

export type { Cycle, Entry } from "./analysis/schema.ts";
export { readBundle } from "./bundle/read.ts";
export { buildSummary as summarize } from "./bundle/summary.ts";
export type { AnalyzeOptions, AnalyzeResult } from "./commands/analyze.ts";
export type { BuildOptions, BuildResult } from "./commands/build.ts";
export { check } from "./commands/check.ts";
export { type DiffOptions, diff } from "./commands/diff.ts";
export { initWithLayers } from "./commands/init.ts";
export {
  type DecideOptions,
  decide,
  type LoggedEvent,
  type ReviewOptions,
  reviewLog,
  reviewQueue,
} from "./commands/review.ts";
export type { JoinOptions, JoinResult, PartOptions } from "./commands/split.ts";
export type { SystemOptions, SystemResult } from "./commands/system.ts";
export { INIT_MODES, type InitOptions, type InitResult, init } from "./init/init.ts";
export type { Claim } from "./model/claims.ts";
export {
  type Change,
  type CheckResult,
  type DiffReport,
  FAIL_LEVELS,
  type FailLevel,
  type Finding,
  failsGate,
  type Impacted,
  type Level,
  type TestReason,
} from "./model/diff.ts";
export { UserError } from "./model/errors.ts";
export type { Edge, FileRecord, Graph, SymbolRecord } from "./model/graph.ts";
export { GROUNDING_SOURCES, type Grounding, type GroundingFilter, QUALITIES } from "./model/grounding.ts";
export type { PeerLink, PeerSite, PeerStatus } from "./model/peers.ts";
export type { Progress } from "./model/progress.ts";
export { REVIEW_KINDS, REVIEW_STATUSES, type ReviewEvent, type ReviewItem } from "./model/review.ts";
export type { Entity, Relation, Role, UnmatchedUse, UnmatchedUse as LooseEnd } from "./model/services.ts";
export type { Surface } from "./model/surface.ts";
export { countOfGaps, type Gap, gapsOf } from "./model/warnings.ts";
export type { Estimate } from "./narrate/consult.ts";
export type { GraphOptions } from "./pipeline/graph.ts";
export { CHURN_DAYS } from "./pipeline/history.ts";
export {
  AGENT_GUIDE,
  type Answer,
  ask,
  openSession,
  progressLog,
  QUERIES,
  type Query,
  type QueryInput,
  type QueryName,
  type Session,
  type SessionOptions,
  tuneEngine,
} from "./questions.ts";
export { DIFF_FORMATS, type DiffFormat, formatDiff } from "./report/diff.ts";
export { withoutWorkflowCommands } from "./report/escape.ts";
export { EXPORT_FORMATS, type ExportFormat } from "./report/export.ts";
export { CHECK_FORMATS, type CheckFormat, formatCheck } from "./report/findings.ts";
export { listGaps, unseenBy } from "./report/gaps.ts";
export { formatLog, formatQueue } from "./report/review.ts";
export { describeSite, sizeWarning } from "./report/site-size.ts";
export { verdictOf } from "./report/wording/diff.ts";
export { configureGit } from "./snapshot/git-environment.ts";
export { partRoute } from "./split/folders.ts";
export type { Module } from "./views/modules/schema.ts";
export type { Overview } from "./views/overview/schema.ts";
export type { Atlas, Manifest } from "./views/schema.ts";
export type { Component } from "./views/shared/components/schema.ts";

/** Analyses a folder and writes its bundle to `out/content`. */
export const analyze = loadedLater(async () => (await import("./commands/analyze.ts")).analyze);

/** Analyses a folder, and writes its bundle to `out/content` and its site to `out/site`. */
export const build = loadedLater(async () => (await import("./commands/build.ts")).build);

/** What `analyze` would ask of a model. It makes no call and writes no bundle. Nothing where the config asks nothing. */
export const estimateModelUse = loadedLater(async () => (await import("./commands/analyze.ts")).estimateModelUse);

/** Builds one folder's atlas for `join`. `basePath` is that of the joined site. */
export const buildPart = loadedLater(async () => (await import("./commands/split.ts")).buildPart);

/** Makes one site of the parts, with a front page. If any is missing or amiss, it writes nothing. */
export const join = loadedLater(async () => (await import("./commands/split.ts")).join);

/** What a folder offers to other repositories, and what it uses of them. Writes nothing but the cache. */
export const loadSurface = loadedLater(async () => (await import("./pipeline/peers/own.ts")).analyzeSurface);

/** Makes the atlas of a system from its repositories' surfaces. One that cannot be read is named on every page. */
export const buildSystem = loadedLater(async () => (await import("./commands/system.ts")).buildSystem);

/** The files, symbols and edges of a folder or a commit. Writes nothing but the cache. */
export async function loadGraph(options: GraphOptions = {}): Promise<Graph> {
  const { graph, listing } = await analyzeGraph(options);
  const entities = graph.entities.map((entity) => stamped(entity, listing.commit));
  return {
    ...withListedPairs(graph),
    entities,
    relations: graph.relations.map((relation) => stamped(relation, listing.commit)),
  };
}

/** A graph as lines of text, without their line ends. */
export function exportGraph(
  graph: Graph,
  format: ExportFormat = "jsonl",
  filter: GroundingFilter = {},
): Iterable<string> {
  return formatGraph(narrowed(graph, filter), findCycles(graph), format);
}

export type { AgentFile };

/** Writes usage rules, the bearings and the MCP server's address where coding agents look, and keeps what was there. */
export async function initAgents(options: SessionOptions = {}): Promise<AgentFile[]> {
  const { text } = await ask("bearings", {}, options);
  return writeAgentFiles(resolve(options.dir ?? "."), text, options.config);
}

export interface ServeResult extends BuildResult {
  url: string;
  /** The folder's own port, if it was taken and another is in use. */
  takenPort?: number;
  close(): Promise<void>;
}

/** Builds the site, then serves it on loopback. Without a port, on the folder's own, or the next that is free. */
export async function serve(options: BuildOptions & { port?: number } = {}): Promise<ServeResult> {
  const built = await build(options);
  const { portFor, serveSite } = await import("./publish/serve.ts");
  const { port = portFor(options.dir ?? ".") } = options;
  const { siteDir, basePath } = built;
  return { ...built, ...(await serveSite({ siteDir, basePath, port, orNext: options.port === undefined })) };
}
