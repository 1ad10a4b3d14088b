import { join, resolve } from "node:path";
import { quote } from "../analysis/wording.ts";
import { assertReplaceable } from "../bundle/replace-folder.ts";
import { writeBundle } from "../bundle/write.ts";
import type { DiffReport } from "../model/diff.ts";
import { UserError } from "../model/errors.ts";
import type { Graph } from "../model/graph.ts";
import { type Peers, unreadPeers } from "../model/peers.ts";
import type { Surface } from "../model/surface.ts";
import type { Estimate } from "../narrate/consult.ts";
import { linkPeers } from "../peers/link/link.ts";
import { uncommittedConfigWarnings } from "../pipeline/config-file.ts";
import { settingsIfAny } from "../pipeline/gate-settings.ts";
import { type Analysis, analyzeGraph, type GraphOptions, graphWithSourcesOf } from "../pipeline/graph.ts";
import { changeLogOf } from "../pipeline/history.ts";
import { consultModel, estimateQuestions, type ModelOptions } from "../pipeline/narrate.ts";
import { ownersOf } from "../pipeline/owners.ts";
import { loadPeers } from "../pipeline/peers/load.ts";
import { identityOf, localSurface, publishedSurface } from "../pipeline/peers/own.ts";
import { type WantedPeer, wantedPeers } from "../pipeline/peers/sources.ts";
import { publishedGraph } from "../pipeline/published.ts";
import { describeRepository, readmeFinder, titleOf } from "../pipeline/repository.ts";
import { readReviews } from "../pipeline/reviews-file.ts";
import { searchableTexts } from "../pipeline/searchable-texts.ts";
import { mineClaims } from "../review/claims/mine.ts";
import { Decisions } from "../review/decisions.ts";
import { findMergeBase } from "../snapshot/history.ts";
import { openListing } from "../snapshot/snapshot.ts";
import { agentTextsOf } from "../views/agents/compose.ts";
import { composeAtlas } from "../views/compose.ts";
import { composeHealth } from "../views/health/compose.ts";
import { composeHistory } from "../views/history/compose.ts";
import { composePeers } from "../views/peers/compose.ts";
import type { PeersView } from "../views/peers/schema.ts";
import { composeKnowledge } from "../views/review/compose.ts";
import { recordRun } from "../views/run/compose.ts";
import type { Atlas } from "../views/schema.ts";
import { withRejected } from "../views/services/compose.ts";
import { diff } from "./diff.ts";
import { DEFAULT_OUT, prepareOut } from "./out-folder.ts";

export interface AnalyzeOptions extends GraphOptions, ModelOptions {
  /** Gets `content/`, and from a build `site/`. By default `.archatlas` in the current folder, which ignores itself in git. */
  out?: string;
  /** Also report what changed since this commit, in the bundle and on the `changes/` page. */
  since?: string;
  /** Compare from where `since` and the analysed commit diverged (the default), or else from `since` itself. */
  mergeBase?: boolean;
  /**
   * The analysed commit is a change that is not yet accepted, and this is its base, whose config alone names the peers.
   * By default `since`, unless `mergeBase` is false.
   */
  peersFrom?: string;
  /** For a part of a joined site: its folder from the repository's root. It must hold source that can be read. */
  partFolder?: string;
}

export interface AnalyzeResult {
  atlas: Atlas;
  contentDir: string;
  /** What changed, if `since` was given. */
  changes?: DiffReport;
  /** Where the config asks for a model: the calls of this run, and why any answers are missing. */
  model?: { calls: number; warnings: string[] };
}

async function analyzeForAtlas(options: GraphOptions): Promise<Analysis> {
  const analysis = await analyzeGraph(options);
  return { ...analysis, graph: publishedGraph(analysis.graph, analysis.settings.source) };
}

function compose(analysis: Analysis, { onProgress }: GraphOptions): Atlas {
  onProgress?.({ stage: "insights", message: "Working out the atlas" });
  return composeAtlas({
    ...graphWithSourcesOf(analysis),
    repository: describeRepository(analysis),
    readmeIn: readmeFinder(analysis),
  });
}

function assertReadable({ files }: Graph, part: string): void {
  if (files.some(({ status }) => status !== "skipped")) return;
  const [{ path = "", problems: [problem] = [] } = {}] = files;
  throw new UserError({
    cause: `the part "${part}" holds no source that archatlas reads (${path}: ${problem?.message ?? "it was skipped"})`,
    fix: "Leave the folder out of the parts.",
  });
}

function peersToRead({ root, settings }: Analysis, options: AnalyzeOptions): WantedPeer[] {
  const { since, mergeBase, peersFrom = mergeBase === false ? undefined : since } = options;
  const base =
    peersFrom === undefined ? undefined : (settingsIfAny(openListing(root, peersFrom), options.config)?.peers ?? []);
  return wantedPeers(
    root,
    settings.peers,
    options.peers,
    base && { base, readsNewFolders: options.peersFrom === undefined },
  );
}

const peersView = (own: Surface, { surfaces, statuses }: Peers): PeersView =>
  composePeers(own, linkPeers(own, surfaces), statuses);

/** A shallow clone may lack the merge base. The site is still worth building, so that is only a warning here. */
async function changesSince(
  { root }: Analysis,
  options: AnalyzeOptions,
  known: Peers,
): Promise<{ changes?: DiffReport; warnings: Graph["warnings"] }> {
  const { since, commit } = options;
  if (since === undefined) return { warnings: [] };
  const base = options.mergeBase === false ? since : findMergeBase(root, since, commit ?? "HEAD");
  const changes = await diff({
    ...options,
    published: true,
    known,
    base: base ?? since,
    head: commit,
    mergeBase: false,
  });
  const message = `The clone has no common ancestor with "${since}", so what only "${since}" added is shown as removed. Fetch more history.`;
  return { changes, warnings: base ? [] : [{ file: ".git", message }] };
}

/** Analyses a folder and writes its bundle to `out/content`. */
export async function analyze(options: AnalyzeOptions = {}): Promise<AnalyzeResult> {
  await assertReplaceable(resolve(options.out ?? DEFAULT_OUT, "content"));
  const analysis = await analyzeForAtlas(options);
  const { graph, settings, listing } = analysis;
  if (options.partFolder !== undefined) assertReadable(graph, options.partFolder);
  const decisions = new Decisions(graph, readReviews(listing));
  const identity = identityOf(analysis, titleOf(analysis));
  const peers = await loadPeers(peersToRead(analysis, options), options, identity);
  const { changes, warnings } = await changesSince(analysis, options, peers);
  const accepted = { ...analysis, graph: decisions.withoutRejected() };
  const composed = compose(accepted, options);
  const model = await consultModel(graphWithSourcesOf(analysis), composed, options);
  composed.reports.validation.warnings.unshift(
    ...uncommittedConfigWarnings(analysis.root, listing, settings),
    ...warnings,
    ...unreadPeers(peers.statuses).map(({ name, problem }) => ({
      file: settings.file,
      message: `The peer ${quote(name)} was not read. ${problem}`,
    })),
    ...(model?.warnings ?? []).map((message) => ({ file: settings.file, message })),
  );

  options.onProgress?.({ stage: "insights", message: "Working out claims, history and health" });
  const owners = ownersOf(analysis);
  const atlas: Atlas = {
    ...composed,
    services: composed.services && withRejected(composed.services, graph),
    changes,
    knowledge: composeKnowledge([...mineClaims(graph), ...(model?.claims ?? [])], decisions),
    narration: model?.narration,
    history: composeHistory(accepted.graph, changeLogOf(analysis), owners),
    health: composeHealth(accepted, searchableTexts(analysis), owners),
    agents: agentTextsOf(accepted, composed),
    surface: publishedSurface(accepted, identity),
    peers:
      peers.statuses.length > 0
        ? peersView(localSurface(accepted, identity, peers.surfaces, settings.source), peers)
        : undefined,
  };
  atlas.run = recordRun(graph, atlas, model?.counts);
  const contentDir = join(prepareOut(options.out), "content");
  await writeBundle(atlas, contentDir, (done) =>
    options.onProgress?.({
      stage: "bundle",
      message: `Writing the bundle, ${done} of ${atlas.modules.length} modules`,
    }),
  );
  return { atlas, contentDir, changes, model: model && { calls: model.calls, warnings: model.warnings } };
}

/** What `analyze` would ask of a model. It makes no call and writes no bundle. Nothing where the config asks nothing. */
export async function estimateModelUse(options: AnalyzeOptions = {}): Promise<Estimate | undefined> {
  const analysis = await analyzeForAtlas(options);
  return estimateQuestions(graphWithSourcesOf(analysis), compose(analysis, options), options);
}
