import { resolve } from "node:path";
import { compareGraphs } from "../diff/compare.ts";
import type { ChangedFile, DiffSide } from "../diff/comparison.ts";
import { staleReviews } from "../diff/findings/reviews.ts";
import type { LinkedState, PeerComparison } from "../diff/peers/sides.ts";
import { manifestsOf } from "../languages/registry.ts";
import { manifestDifference } from "../languages/shared/manifests.ts";
import { compareText } from "../model/collections.ts";
import type { DiffReport } from "../model/diff.ts";
import { globMatcher } from "../model/globs.ts";
import type { Peers } from "../model/peers.ts";
import type { ReviewEvent } from "../model/review.ts";
import type { Settings, SourceMode } from "../model/settings.ts";
import { readSettings } from "../pipeline/config-file.ts";
import { gateChangeOf, settingsForBothSides, settingsIfAny, unlessBroken } from "../pipeline/gate-settings.ts";
import { type Analysis, analyzeListing, cachesFor, type GraphOptions } from "../pipeline/graph.ts";
import { type WantedPeer, wantedPeers } from "../pipeline/peers/sources.ts";
import { withoutValues } from "../pipeline/published.ts";
import { sourceUrlOf, titleOf } from "../pipeline/repository.ts";
import { readReviews } from "../pipeline/reviews-file.ts";
import { Decisions } from "../review/decisions.ts";
import { recentCommitsAt } from "../snapshot/churn.ts";
import { codeownersAt } from "../snapshot/codeowners.ts";
import { differingPaths, mergeBaseOf } from "../snapshot/history.ts";
import { openListing } from "../snapshot/snapshot.ts";

export interface DiffOptions extends Omit<GraphOptions, "commit"> {
  base: string;
  /** By default the working tree. */
  head?: string;
  /** Compare from where the two diverged (the default), or else from `base` itself, which needs no history. */
  mergeBase?: boolean;
  /** Whose rules and levels judge the change. With `base`, a change cannot switch off its own gate. */
  rulesFrom?: "head" | "base";
  /** How many steps impact follows. By default `impact_depth`, or 3. */
  depth?: number;
  /** The report is for an atlas, and leaves out the values that `source` withholds. */
  published?: boolean;
  /** The peers, where they have been read already. */
  known?: Peers;
  /** These two win over the config's. */
  sourceUrl?: string;
  atlasUrl?: string;
}

/** How many commits tell which files change often, and which together. */
const RECENT_COMMITS = 300;

function changedFilesOf(base: Analysis, head: Analysis): ChangedFile[] {
  const isExcluded = globMatcher(head.settings.exclude);
  const isNamedAsManifest = manifestsOf(new Set(head.graph.languages.map(({ family }) => family)));
  const has = ({ listing }: Analysis, path: string): boolean =>
    listing.files.has(path) ||
    listing.links.has(path) ||
    listing.unreadable.has(path) ||
    listing.submodules.includes(path);
  return differingPaths(head.root, base.listing, head.listing)
    .sort(compareText)
    .map((path) => {
      const isManifest = !isExcluded(path) && isNamedAsManifest(path);
      const status = !has(base, path) ? "added" : has(head, path) ? "modified" : "removed";
      return {
        path,
        status,
        manifest: isManifest ? manifestDifference(path, base.tree.text(path), head.tree.text(path)) : undefined,
      };
    });
}

const sideOf = ({ graph, textOf }: Analysis, events: ReviewEvent[], mode: SourceMode): DiffSide => ({
  graph: withoutValues(new Decisions(graph, events).withoutRejected(), mode),
  textOf,
});

/**
 * Links both sides with the peers. Each side accepts both titles as its host, or a new title would look like the loss
 * of every endpoint.
 */
async function linkSides(
  sides: Record<"base" | "head", DiffSide>,
  analyses: [Analysis, Analysis],
  { settings, mode, wanted }: { settings: Settings; mode: SourceMode; wanted: WantedPeer[] },
  options: DiffOptions,
): Promise<PeerComparison> {
  const { identityOf, linkPeers, loadPeers, localSurface } = await import("../pipeline/peers/index.ts");
  const identity = identityOf({ ...analyses[1], settings }, titleOf(analyses[1]));
  const { surfaces, statuses } = options.known ?? (await loadPeers(wanted, options, identity));
  const hosts = [...identity.hosts, titleOf(analyses[0])];
  const linked = (side: DiffSide): LinkedState => {
    const own = localSurface({ ...side, settings }, { ...identity, hosts }, surfaces, mode);
    return { own, ...linkPeers(own, surfaces) };
  };
  return { base: linked(sides.base), head: linked(sides.head), statuses };
}

/** What a change does to the graph, and what it can break. */
export async function diff(options: DiffOptions): Promise<DiffReport> {
  const root = resolve(options.dir ?? ".");
  const headListing = openListing(root, options.head);
  const baseListing = openListing(
    root,
    options.mergeBase === false ? options.base : mergeBaseOf(root, options.base, options.head ?? "HEAD"),
  );
  const headSettings = readSettings(headListing, options.config);
  const baseSettings = settingsIfAny(baseListing, options.config);
  const guarded = options.rulesFrom === "base" && baseSettings !== undefined;
  const reading = settingsForBothSides(baseSettings, headSettings, guarded);

  const [baseEvents = [], headEvents] = [unlessBroken(() => readReviews(baseListing)), readReviews(headListing)];
  // When the base's rules judge the change, so do its reviews, or the change could reject the facts that fail it.
  const inForce = options.rulesFrom === "base" ? baseEvents : headEvents;

  const baseCommit = baseListing.commit ?? "";
  // Starting git costs less while this process is still small.
  const codeowners = codeownersAt(root, baseCommit);
  // An atlas must not depend on how much history the clone has.
  const history = options.published ? undefined : recentCommitsAt(root, baseCommit, RECENT_COMMITS);

  const caches = cachesFor(options, true);
  const base = await analyzeListing(root, baseListing, reading, caches, options);
  const head = await analyzeListing(root, headListing, reading, caches, options);
  const settings = guarded ? baseSettings : headSettings;
  const mode = options.published ? headSettings.source : "embed";
  const sides = { base: sideOf(base, inForce, mode), head: sideOf(head, inForce, mode) };
  const trust = { base: baseSettings?.peers ?? [], readsNewFolders: options.rulesFrom !== "base" };
  const wanted = options.known ? [] : wantedPeers(root, headSettings.peers, options.peers, trust);
  const hasPeers = (options.known?.statuses ?? wanted).length > 0;
  const report = compareGraphs({
    ...sides,
    across: hasPeers ? await linkSides(sides, [base, head], { settings, mode, wanted }, options) : undefined,
    staleReviews: staleReviews(base.graph, head.graph, headEvents, baseEvents),
    changedFiles: changedFilesOf(base, head),
    settings,
    gateChange: guarded ? gateChangeOf(baseSettings, headSettings) : undefined,
    title: titleOf(head),
    depth: options.depth ?? headSettings.impactDepth,
    folder: baseListing.gitPrefix ?? "",
    codeowners,
    history: history?.map(({ files }) => ({ files: files.filter((path) => head.listing.files.has(path)) })),
  });
  // The addresses come from the settings in force, or a guarded change could point its report's links anywhere.
  const addressed = { ...head, settings };
  const atlasUrl = (options.atlasUrl ?? settings.atlasUrl)?.replace(/\/*$/, "/");
  return {
    schema: 1,
    base: baseCommit,
    head: options.head === undefined ? null : headListing.commit,
    ...report,
    sourceUrl: options.sourceUrl ?? sourceUrlOf(addressed),
    atlasUrl,
  };
}
