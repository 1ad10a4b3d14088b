import { resolve } from "node:path";
import { compareGraphs } from "../diff/compare.ts";
import type { ChangedFile, Side } from "../diff/comparison.ts";
import { staleReviews } from "../diff/findings/reviews.ts";
import { checkRules } from "../diff/rules/check.ts";
import { FAMILIES } from "../languages/registry.ts";
import { manifestDifference } from "../languages/shared/manifests.ts";
import { compareText, unique } from "../model/collections.ts";
import type { CheckResult, DiffReport } from "../model/diff.ts";
import { UserError } from "../model/errors.ts";
import { globMatcher } from "../model/globs.ts";
import { baseNameOf } from "../model/paths.ts";
import type { ReviewEvent } from "../model/review.ts";
import type { Settings, SourceMode } from "../model/settings.ts";
import { gapsOf } from "../model/warnings.ts";
import { Decisions } from "../review/decisions.ts";
import { MissingBlobs } from "../snapshot/blobs.ts";
import { GitError } from "../snapshot/git.ts";
import { codeownersAt, differingPaths, mergeBaseOf } from "../snapshot/history.ts";
import type { Listing } from "../snapshot/listing.ts";
import { openListing } from "../snapshot/snapshot.ts";
import { readSettings } from "./config-file.ts";
import { type Analysis, analyzeGraph, analyzeListing, cachesFor, type GraphOptions } from "./graph.ts";
import { withoutValues } from "./published.ts";
import { sourceUrlOf, titleOf } from "./repository.ts";
import { readReviews } from "./reviews-file.ts";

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
  /** These two win over the config's. */
  sourceUrl?: string;
  atlasUrl?: string;
}

/** A change that mends a broken file must not fail on the base's copy of it. */
function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    // A file that git could not give is not broken, and going on without it would switch its rules off.
    const isBroken = error instanceof UserError && !(error instanceof MissingBlobs || error instanceof GitError);
    if (isBroken) return undefined;
    throw error;
  }
}

/** The base's settings, where it has a config that can be read. */
function settingsIfAny(listing: Listing, config: string | undefined): Settings | undefined {
  const settings = unlessBroken(() => readSettings(listing, config));
  return settings && (listing.files.has(settings.file) || listing.links.has(settings.file)) ? settings : undefined;
}

/** Both states are read alike, or a changed setting would look like changed code. */
function readingSettings(base: Settings | undefined, head: Settings, guarded: boolean): Settings {
  if (!base) return head;
  const include = base.include.length > 0 && head.include.length > 0 ? unique([...head.include, ...base.include]) : [];
  if (!guarded) return { ...head, include: head.include.length > 0 && include.length === 0 ? head.include : include };
  // Nor may a change hide itself from the gate, by excluding its files or calling them tests.
  const inBoth = (key: "exclude" | "tests"): string[] => head[key].filter((pattern) => base[key].includes(pattern));
  return {
    ...head,
    include,
    exclude: inBoth("exclude"),
    tests: inBoth("tests"),
    maxFileBytes: Math.max(base.maxFileBytes, head.maxFileBytes),
  };
}

function gateChangeOf(base: Settings, head: Settings): string | undefined {
  const gate = ({
    rules,
    levels,
    components,
    include,
    exclude,
    tests,
    maxFileBytes,
  }: Settings): Record<string, unknown> => ({
    rules: rules.map(({ line: _, reason: __, ...rule }) => rule),
    levels: [...levels].sort(),
    components: rules.length > 0 ? components.map(({ name, paths }) => [name, paths]) : [],
    include,
    exclude,
    tests,
    max_file_kb: maxFileBytes,
  });
  const [before, after] = [gate(base), gate(head)];
  const keys = Object.keys(before).filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return keys.length > 0
    ? `This change edits ${keys.map((key) => `\`${key}\``).join(", ")}. It is judged by the base's settings; the new ones apply once it is merged.`
    : undefined;
}

function changedFilesOf(base: Analysis, head: Analysis): ChangedFile[] {
  const isExcluded = globMatcher(head.settings.exclude);
  const has = ({ listing }: Analysis, path: string): boolean =>
    listing.files.has(path) ||
    listing.links.has(path) ||
    listing.unreadable.has(path) ||
    listing.submodules.includes(path);
  return differingPaths(head.root, base.listing, head.listing)
    .sort(compareText)
    .map((path) => {
      const isManifest = !isExcluded(path) && FAMILIES.some(({ manifests }) => manifests.test(baseNameOf(path)));
      const status = !has(base, path) ? "added" : has(head, path) ? "modified" : "removed";
      return {
        path,
        status,
        manifest: isManifest ? manifestDifference(path, base.tree.text(path), head.tree.text(path)) : undefined,
      };
    });
}

const sideOf = ({ graph, textOf }: Analysis, events: ReviewEvent[], mode: SourceMode): Side => ({
  graph: withoutValues(new Decisions(graph, events).withoutRejected(), mode),
  textOf,
});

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
  const reading = readingSettings(baseSettings, headSettings, guarded);

  const [baseEvents = [], headEvents] = [unlessBroken(() => readReviews(baseListing)), readReviews(headListing)];
  // Nor may a guarded change reject the facts that would fail it.
  const inForce = options.rulesFrom === "base" ? baseEvents : headEvents;

  const baseCommit = baseListing.commit ?? "";
  // Starting git costs less while this process is still small.
  const codeowners = codeownersAt(root, baseCommit);

  const caches = cachesFor(options, true);
  const base = await analyzeListing(root, baseListing, reading, caches, options);
  const head = await analyzeListing(root, headListing, reading, caches, options);
  const settings = guarded ? baseSettings : headSettings;
  const mode = options.published ? headSettings.source : "embed";
  const report = compareGraphs({
    base: sideOf(base, inForce, mode),
    head: sideOf(head, inForce, mode),
    staleReviews: staleReviews(base.graph, head.graph, headEvents, baseEvents),
    changedFiles: changedFilesOf(base, head),
    settings,
    gateChange: guarded ? gateChangeOf(baseSettings, headSettings) : undefined,
    title: titleOf(head),
    depth: options.depth ?? headSettings.impactDepth,
    folder: baseListing.gitPrefix ?? "",
    codeowners,
  });
  // A change could point the links of its own report anywhere.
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

/** Holds the architecture rules against the graph. */
export async function check(options: GraphOptions = {}): Promise<CheckResult> {
  const analysis = await analyzeGraph(options);
  const { graph, settings } = analysis;
  const unread = graph.files.filter((file) => file.status !== "parsed").map((file) => file.path);
  return {
    rules: settings.rules.length,
    findings: checkRules(graph, settings, titleOf(analysis)),
    unread,
    warnings: gapsOf(graph),
    folder: analysis.listing.gitPrefix ?? "",
  };
}
