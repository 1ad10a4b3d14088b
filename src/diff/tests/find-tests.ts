import { quote } from "../../analysis/wording.ts";
import { dependentsOf, type ReachedNode } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import type { DiffReport } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import type { FoundChange } from "../changes.ts";
import type { Comparison } from "../comparison.ts";
import type { ImpactStart } from "../impact.ts";
import { deadEndsOf } from "./dead-ends.ts";
import { filesOutside } from "./other-files.ts";
import { ranked } from "./ranking.ts";
import { TestSelection } from "./selection.ts";
import { Suite } from "./suite.ts";
import { reachedByTests, traceFrom } from "./trace.ts";

/** Whether a change is to code that runs. Types are erased, and a namespace has no code but its members. */
function runs(graph: Graph, { id, file, kind }: FoundChange): boolean {
  const { symbol } = indexed(graph);
  const decidingKind = kind === "field" ? (symbol(symbol(id)?.parent)?.kind ?? kind) : kind;
  return id !== file && !/^(interface|type|namespace)$/.test(decidingKind);
}

/** Adds the tests for some changes, and gives the code that is traced to them. `unreached` are those with no known test. */
function select(
  selection: TestSelection,
  starts: ImpactStart[],
  unreached: ImpactStart[],
  unreadFiles: string[],
): ReachedNode[] {
  const { suite } = selection;
  const offers = selection.offers;
  const trace = traceFrom(suite, starts);
  selection.addTrace(trace);
  const fileStarts = starts.filter(({ id, file }) => id === file);
  const loaded = fileStarts.length > 0 ? dependentsOf(suite.graph).spread(fileStarts, { depth: 1 }).values() : [];
  const reached = [...loaded, ...trace.traced, ...trace.guessed.filter(({ isByName }) => !isByName)];
  const ends = deadEndsOf(suite, reached, unreached, unreadFiles);
  selection.addDeadEnds(ends);
  // An empty list claims that no test can be affected. Imports cannot prove that where a framework loads code by
  // itself.
  if (selection.offers === offers)
    for (const [file, { why }] of ends)
      if (suite.mayLoadUnseen(file))
        selection.addProject(suite.projectOf(file), `${quote(file)} ${why}`, suite.familyOf(file));
  return trace.traced;
}

/** The test files worth running, best first, and the changed symbols that none of them reaches. */
export function findTests(
  comparison: Comparison,
  changes: FoundChange[],
  starts: ImpactStart[],
  unreadFiles: string[],
): Pick<DiffReport, "tests" | "testReasons" | "testsComplete" | "testGaps" | "suiteSize" | "untested"> {
  const { head, changedFiles } = comparison;
  const { graph } = head;
  const suite = new Suite(head);
  const selection = new TestSelection(suite);

  const running = starts.filter((change) => runs(graph, change) && !change.test);
  const present = running.filter(({ change }) => change !== "removed");
  const tested = reachedByTests(
    suite,
    present.map(({ id }) => id),
  );
  const untested = present.filter(({ id }) => !tested.has(id));
  const outside = filesOutside(comparison, changes).filter((path) => !unreadFiles.includes(path));

  let traced: ReachedNode[] = [];
  if (suite.all().size > 0) {
    for (const each of [...changes, ...unreadFiles.map((file) => ({ id: file, file }))])
      selection.add(each, "changed", "It changed.");
    // A removed symbol that had no known user may have been called by a framework.
    const lost = running.filter(({ change, others }) => change === "removed" && !others?.length);
    // These are judged apart, so that a test of one change never stands in for the missing test of another.
    const unreached = new Set([...untested, ...lost]);
    const others = starts.filter((start) => !unreached.has(start));
    traced = [...select(selection, others, [], unreadFiles), ...select(selection, [...unreached], [...unreached], [])];
    for (const { path, manifest } of changedFiles)
      if (manifest?.setup) selection.addProject(folderOf(path), `${quote(path)} changed`);
    selection.addOutside(outside);
    selection.addUnread(starts);
  } else if (starts.length > 0) selection.gaps.add("No test file was found among the files that were read.");

  const changed = [...changes, ...outside.map((file) => ({ id: file, file }))];
  const testReasons = ranked([...selection.chosen.values()], suite, changed, traced);
  return {
    tests: testReasons.map(({ file }) => file).sort(),
    testReasons,
    testsComplete: selection.gaps.size === 0 && unreadFiles.length === 0,
    testGaps: [...selection.gaps],
    suiteSize: suite.all().size,
    untested: untested.filter(({ file, kind }) => kind !== "field" && !suite.isAuxiliary(file)).map(({ id }) => id),
  };
}
