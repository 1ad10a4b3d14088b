import { quote } from "../analysis/wording.ts";
import { chainOf, dependentsOf, type Origin, type Reached, SPREADING } from "../graph/dependents.ts";
import { indexed } from "../graph/indexed.ts";
import { memoize } from "../model/collections.ts";
import type { DiffReport, TestReason } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import { baseNameOf, folderOf, isInside } from "../model/paths.ts";
import type { FoundChange } from "./changes.ts";
import type { Comparison } from "./comparison.ts";
import type { Start } from "./impact.ts";
import { type DeadEnd, deadEndsOf } from "./tests/dead-ends.ts";
import { labelOf } from "./tests/guesses.ts";
import { filesOutside, isInert, snapshotOwnerOf } from "./tests/other-files.ts";
import { type Candidate, ranked } from "./tests/ranking.ts";
import { Suite } from "./tests/suite.ts";
import { reachedByTests, type Trace, traceFrom } from "./tests/trace.ts";

const loadingOf = (file: string): Origin => ({ id: file, file, spreading: SPREADING.loading });

/** Types are erased, and a namespace is only its members. */
function runs(graph: Graph, { id, file, kind }: FoundChange): boolean {
  const { symbol } = indexed(graph);
  const telling = kind === "field" ? (symbol(symbol(id)?.parent)?.kind ?? kind) : kind;
  return id !== file && !/^(interface|type|namespace)$/.test(telling);
}

function tracedReason(node: Reached): string {
  const chain = chainOf(node);
  const who = node.id === node.file ? "It" : labelOf(node);
  const steps = chain.length > 1 ? ` in ${chain.length} steps, starting with ${quote(chain[0] ?? "")}` : "";
  return `${who} ${node.certain ? "reaches" : "may reach"} ${quote(chain.at(-1) ?? "")}${steps}.`;
}

/** The tests chosen so far, each for the first reason given, and the gaps that made the list longer. */
class Selection {
  readonly chosen = new Map<string, Candidate>();
  readonly gaps = new Set<string>();

  constructor(private readonly suite: Suite) {}

  /** `gap` says where tracing stopped, for a test that no trace leads to. */
  add(
    { id, file }: { id: string; file: string },
    how: TestReason["how"],
    reason: string,
    more: { steps?: number; gap?: string } = {},
  ): void {
    const { files, graph } = this.suite;
    if (
      this.chosen.has(file) ||
      !(
        files.has(file) ||
        indexed(graph).symbol(id)?.test ||
        (id === file && how === "imports" && this.suite.all().has(file))
      )
    )
      return;
    this.chosen.set(file, { file, how, reason, steps: more.steps, uses: 0, isWidened: more.gap !== undefined });
    if (more.gap) this.gaps.add(`${more.gap}.`);
  }

  addFiles(files: string[], reason: string, gap: string, steps?: number): void {
    for (const file of files) this.add({ id: file, file }, "imports", reason, { gap, steps });
  }

  addTrace({ traced, guessed, pastStartUp }: Trace): void {
    for (const node of traced) {
      if (!node.via || !indexed(this.suite.graph).isTest(node.id)) continue;
      this.add(node, node.certain ? "certain" : "possible", tracedReason(node), { steps: node.depth });
      const candidate = this.chosen.get(node.file);
      if (candidate) candidate.uses++;
    }
    for (const node of guessed)
      this.add(node, "possible", `It may run the change: ${node.gap}.`, { steps: node.depth, gap: node.gap });
    for (const node of pastStartUp)
      this.add(node, "imports", `It starts an application that holds ${quote(chainOf(node).at(-1) ?? "")}.`, {
        gap: "Some tests reach the change only through start-up code",
      });
  }

  private loadersOf(files: string[]): Reached[] {
    return files.length > 0 ? [...dependentsOf(this.suite.graph).spread(files.map(loadingOf)).values()] : [];
  }

  /** A project's own tests, and those of the projects that import it. */
  private readonly testsOfProject = memoize((folder: string): string[] => {
    const members = this.suite.graph.files.flatMap(({ path }) => (isInside(path, folder) ? path : []));
    return this.loadersOf(members).flatMap(({ file }) => (this.suite.all().has(file) ? file : []));
  });

  private readonly widened = new Set<string>();

  addProject(folder: string, gap: string, family?: string): void {
    const key = `${family}\0${folder}`;
    if (this.widened.has(key)) return;
    this.widened.add(key);
    const tests = this.testsOfProject(folder).filter((file) => !family || this.suite.familyOf(file) === family);
    this.addFiles(tests, `Any test of the project may be affected: ${gap}.`, gap);
    if (tests.length > 0) this.gaps.add(`${gap}.`);
  }

  addDeadEnds(ends: ReadonlyMap<string, DeadEnd>): void {
    const { suite } = this;
    const gapAt = (file: string): string => `${quote(file)} ${ends.get(file)?.why}`;
    for (const node of this.loadersOf([...ends.keys()])) {
      const end = chainOf(node).at(-1) ?? node.file;
      const how = node.via ? `It imports ${quote(end)}${node.depth > 1 ? " indirectly" : ""}, which` : "It";
      this.addFiles([node.file], `${how} ${ends.get(end)?.why}.`, gapAt(end), node.depth + 3);
      // A runner loads a file such as `conftest.py` for all the tests beside and beneath it.
      if (suite.isHelper(node.file) && !dependentsOf(suite.graph).hasAny(node.file, SPREADING.module)) {
        const why = node.via ? `loads ${quote(end)}` : ends.get(end)?.why;
        this.addFiles(suite.under(folderOf(node.file)), `It lies under ${quote(node.file)}, which ${why}.`, gapAt(end));
      }
    }
    for (const [file, { isAmbient }] of ends)
      if (isAmbient) this.addProject(suite.projectOf(file), gapAt(file), suite.familyOf(file));
  }

  addOutside(paths: string[]): void {
    const { suite } = this;
    const gapAt = (path: string): string => `${quote(path)} changed, and is outside the graph`;
    const unowned = paths.filter((path) => {
      const file = snapshotOwnerOf(path);
      if (file) this.add({ id: file, file }, "changed", "Its snapshot changed.");
      return !file;
    });
    for (const path of unowned)
      this.addFiles(suite.mentioning(baseNameOf(path)), `It names ${quote(baseNameOf(path))}.`, gapAt(path), 1);
    for (const path of unowned) if (!isInert(path)) this.addProject(suite.projectOf(path), gapAt(path));
  }
}

/** The test files worth running, best first, and the changed symbols that none of them reaches. */
export function findTests(
  comparison: Comparison,
  changes: FoundChange[],
  starts: Start[],
  blind: string[],
): Pick<DiffReport, "tests" | "testReasons" | "testsComplete" | "testGaps" | "suiteSize" | "untested"> {
  const { head, changedFiles } = comparison;
  const { graph } = head;
  const suite = new Suite(head);
  const selection = new Selection(suite);

  const running = starts.filter((change) => runs(graph, change) && !change.test && change.change !== "removed");
  const tested = reachedByTests(
    suite,
    running.map(({ id }) => id),
  );
  const untested = running.filter(({ id }) => !tested.has(id));
  const outside = filesOutside(comparison, changes).filter((path) => !blind.includes(path));

  if (suite.all().size > 0) {
    for (const each of [...changes, ...blind.map((file) => ({ id: file, file }))])
      selection.add(each, "changed", "It changed.");
    const trace = traceFrom(suite, starts);
    selection.addTrace(trace);
    const fileStarts = starts.filter(({ id, file }) => id === file);
    const loaded = fileStarts.length > 0 ? dependentsOf(graph).spread(fileStarts, { depth: 1 }).values() : [];
    // What is gone, and had no user, may have been a framework's to call.
    const lost = starts.filter(
      (each) => each.change === "removed" && !each.test && runs(graph, each) && !each.others?.length,
    );
    const ends = deadEndsOf(
      suite,
      [...loaded, ...trace.traced, ...trace.guessed.filter(({ isByName }) => !isByName)],
      [...untested, ...lost],
      blind,
    );
    selection.addDeadEnds(ends);
    for (const { path, manifest } of changedFiles)
      if (manifest?.setup) selection.addProject(folderOf(path), `${quote(path)} changed`);
    selection.addOutside(outside);
    // An empty list says that no test can be affected, which imports cannot prove where code is loaded unseen.
    if (selection.chosen.size === 0)
      for (const [file, { why }] of ends)
        if (suite.mayLoadUnseen(file))
          selection.addProject(suite.projectOf(file), `${quote(file)} ${why}`, suite.familyOf(file));
  }

  const changed = [...changes, ...outside.map((file) => ({ id: file, file }))];
  const testReasons = ranked([...selection.chosen.values()], suite, changed);
  return {
    tests: testReasons.map(({ file }) => file).sort(),
    testReasons,
    testsComplete: selection.gaps.size === 0 && blind.length === 0,
    testGaps: [...selection.gaps],
    suiteSize: suite.all().size,
    untested: untested.filter(({ file, kind }) => kind !== "field" && !suite.isAuxiliary(file)).map(({ id }) => id),
  };
}
