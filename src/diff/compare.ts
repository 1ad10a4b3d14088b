import { componentMapOf } from "../analysis/components/component-map.ts";
import { ownersFrom } from "../analysis/owners/codeowners.ts";
import { indexed } from "../graph/indexed.ts";
import type { DiffReport } from "../model/diff.ts";
import type { Codeowners, Commit } from "../model/history.ts";
import { joinPath } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { findChanges } from "./changes.ts";
import { missingCompanions } from "./co-changes.ts";
import type { ChangedFile, Comparison, DiffSide } from "./comparison.ts";
import { contractFilesOf, findContractChanges } from "./contracts/index.ts";
import { blindSpotsOf, gapsOfBoth, subjectsChecked } from "./coverage.ts";
import { differingEdges, differingSymbols } from "./differing.ts";
import type { FindingDraft } from "./finding-draft.ts";
import { unfitCalls } from "./findings/calls.ts";
import { removedColumns } from "./findings/columns.ts";
import { cycleFindings } from "./findings/cycles.ts";
import { lostDefinitions, lostRivals } from "./findings/definitions.ts";
import { componentDependencies, newComponentDependencies, packageFindings } from "./findings/dependencies.ts";
import { inheritanceFindings } from "./findings/inheritance.ts";
import { danglingReferences } from "./findings/references.ts";
import { serviceFindings } from "./findings/services.ts";
import { findHotspots } from "./hotspots.ts";
import { findImpact, startsOf } from "./impact.ts";
import { pairSymbols } from "./pairing.ts";
import { withBlindSpots } from "./peers/blind-spots.ts";
import { peerFindings, withoutFalseOrphans } from "./peers/findings.ts";
import { peerImpactOf } from "./peers/impact.ts";
import type { PeerComparison } from "./peers/sides.ts";
import { findReachedEntries } from "./reached-entries.ts";
import { findRenames } from "./renames.ts";
import { rollUp } from "./roll-up.ts";
import { ruleFindings, withLevels } from "./rules/check.ts";
import { findTests } from "./tests/find-tests.ts";

export interface CompareInput {
  base: DiffSide;
  head: DiffSide;
  changedFiles: ChangedFile[];
  /** The components, rules and levels to judge by. */
  settings: Settings;
  /** How the change alters those, where the base's are the ones in force. */
  gateChange?: string;
  staleReviews: FindingDraft[];
  title: string;
  depth: number;
  /** Where the analysed folder lies in its repository, which is what CODEOWNERS speaks of. */
  folder: string;
  codeowners?: Codeowners;
  /** The commits before the change, each with those of its files that the head still has. */
  history?: Commit[];
  /** The links with the peers on both sides, if there are any peers. */
  across?: PeerComparison;
}

/** Compares two graphs, and gives the changes, their impact, the tests to run and the findings. */
export function compareGraphs(
  input: CompareInput,
): Omit<DiffReport, "schema" | "base" | "head" | "sourceUrl" | "atlasUrl"> {
  const { base, head, changedFiles, settings, title, depth, folder, history } = input;
  const renames = findRenames(base, head);
  const symbols = differingSymbols(base.graph, head.graph);
  const pairs = pairSymbols(symbols.base, symbols.head, renames);
  const places = new Map(renames);
  for (const [old, now] of pairs) if (old.id !== now.id) places.set(old.id, now.id);
  const edges = differingEdges(base.graph, head.graph, places.keys());
  const differing = {
    base: { symbols: symbols.base, edges: edges.base },
    head: { symbols: symbols.head, edges: edges.head },
  };
  const comparison: Comparison = { base, head, changedFiles, differing, inHead: (id) => places.get(id) ?? id };

  const blindSpots = blindSpotsOf(comparison, settings.file);
  const found = findChanges(comparison, pairs);
  const changes = found.map(({ spreads: _, ...change }) => change);
  const starts = startsOf(comparison, found);
  const { impact, beyondDepth } = findImpact(comparison, starts, depth);

  const components = componentMapOf(head.graph, settings, title);
  const dependencies = componentDependencies(comparison, components.topOf);
  const oldComponents = new Set(base.graph.files.map((file) => components.topOf(comparison.inHead(file.path))));
  const contracts = findContractChanges(
    comparison,
    blindSpots.map(({ file }) => file),
  );
  const { across } = input;
  const ofPeers = across ? peerFindings({ ...across, comparison, contracts }) : [];
  const ofServices = serviceFindings(comparison);
  const drafts: FindingDraft[] = [
    ...cycleFindings(comparison),
    ...danglingReferences(comparison, changes),
    ...lostDefinitions(comparison),
    ...lostRivals(comparison),
    ...unfitCalls(comparison, changes),
    ...inheritanceFindings(comparison, changes),
    ...removedColumns(comparison),
    ...(across ? withoutFalseOrphans(ofServices, ofPeers, across) : ofServices),
    ...ofPeers,
    ...newComponentDependencies(
      dependencies,
      (name) => oldComponents.has(name),
      settings.components.map(({ name }) => name),
    ),
    ...packageFindings(comparison),
    ...input.staleReviews,
  ];
  if (input.gateChange)
    drafts.push({ rule: "gate-changed", file: settings.file, line: 1, message: input.gateChange, identity: "" });
  drafts.push(...ruleFindings(comparison, settings, title, components));

  const touched = rollUp(
    changes.filter(({ kind }) => kind !== "manifest"),
    impact,
    (file) => [components.topOf(file) ?? []].flat(),
  );
  const names = new Set(touched.map(([name]) => name));
  const ownersOf = ownersFrom(input.codeowners);
  // A document whose edit changed no contract is still named, since it says more than the graph holds.
  const accounted = new Set(
    [...base.graph.files, ...head.graph.files]
      .map((file) => file.path)
      .concat(
        [...changes, ...blindSpots].map(({ file }) => file),
        contracts.length > 0 ? [base.graph, head.graph].flatMap(contractFilesOf) : [],
      ),
  );
  const otherFiles = changedFiles.flatMap(({ path, manifest }) => (accounted.has(path) || manifest ? [] : path));
  const isGenerated = (path: string): boolean =>
    (indexed(head.graph).file(path) ?? indexed(base.graph).file(path))?.generated ?? false;
  const tests = findTests(
    comparison,
    found,
    starts,
    blindSpots.map(({ file }) => file),
  );
  const reached = (): Set<string> => new Set([...changes, ...impact].flatMap(({ id, test }) => (test ? [] : id)));
  return {
    folder,
    depth,
    blindSpots,
    warnings: gapsOfBoth(comparison),
    ...(across && {
      peers: withBlindSpots(across, comparison, contracts),
      peerImpact: peerImpactOf(head.graph, across.head, reached()),
    }),
    otherChangedFiles: otherFiles.length,
    otherFiles,
    generatedFiles: changedFiles.map(({ path }) => path).filter(isGenerated),
    contracts,
    changes,
    impact,
    beyondDepth,
    ...tests,
    hotspots: findHotspots({ graph: head.graph, starts, depth, untested: tests.untested, history }),
    reachedEntries: findReachedEntries(head.graph, starts, depth),
    missingCompanions: history && missingCompanions(changedFiles, history, indexed(head.graph).isTest),
    checked: subjectsChecked(head.graph, settings),
    findings: withLevels(drafts, settings),
    components: touched.map(([name, counts]) => ({ name, ...counts })),
    dependencies: dependencies
      .filter(({ from, to, added }) => added || (names.has(from) && names.has(to)))
      .map(({ from, to, added }) => ({ from, to, added })),
    owners: rollUp(changes, impact, (file) => ownersOf(joinPath(folder, file))).map(([owner, counts]) => ({
      owner,
      ...counts,
    })),
  };
}
