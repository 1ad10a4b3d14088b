import { quote } from "../../analysis/wording.ts";
import { chainOf, dependentsOf, type ReachedNode, SPREADING, type WalkOrigin } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import { memoize } from "../../model/collections.ts";
import type { TestReason } from "../../model/diff.ts";
import { baseNameOf, folderOf, isInside } from "../../model/paths.ts";
import type { FoundChange } from "../changes.ts";
import type { DeadEnd } from "./dead-ends.ts";
import { labelOf } from "./guesses.ts";
import { isInert, snapshotOwnerOf } from "./other-files.ts";
import type { TestCandidate } from "./ranking.ts";
import type { Suite } from "./suite.ts";
import type { TestTrace } from "./trace.ts";

/** The distance that is assumed for a test that makes requests, so that it ranks above the other untraced tests. */
const FAR = 4;

const loadingOf = (file: string): WalkOrigin => ({ id: file, file, spreading: SPREADING.loading });

function tracedReason(node: ReachedNode): string {
  const chain = chainOf(node);
  const who = node.id === node.file ? "It" : labelOf(node);
  const steps = chain.length > 1 ? ` in ${chain.length} steps, starting with ${quote(chain[0] ?? "")}` : "";
  return `${who} ${node.certain ? "reaches" : "may reach"} ${quote(chain.at(-1) ?? "")}${steps}.`;
}

/** The tests chosen so far, each for its first trace or else its first guess, and the gaps that made the list longer. */
export class TestSelection {
  readonly chosen = new Map<string, TestCandidate>();
  readonly gaps = new Set<string>();

  /** How often a test was offered, chosen already or not. */
  offers = 0;

  constructor(readonly suite: Suite) {}

  /** `gap` says where tracing stopped, for a test that no trace leads to. */
  add(
    { id, file }: { id: string; file: string },
    how: TestReason["how"],
    reason: string,
    more: { steps?: number; gap?: string } = {},
  ): void {
    const { files, graph } = this.suite;
    const isRunnable =
      files.has(file) ||
      indexed(graph).symbol(id)?.test ||
      (id === file && how === "imports" && this.suite.all().has(file));
    if (!isRunnable) return;
    this.offers++;
    const earlier = this.chosen.get(file);
    if (earlier && !(earlier.isWidened && more.gap === undefined)) return;
    this.chosen.set(file, { file, how, reason, steps: more.steps, uses: 0, isWidened: more.gap !== undefined });
    if (more.gap) this.gaps.add(`${more.gap}.`);
  }

  addFiles(files: string[], reason: string, gap: string, steps?: number): void {
    for (const file of files) this.add({ id: file, file }, "imports", reason, { gap, steps });
  }

  addTrace({ traced, guessed, pastStartUp }: TestTrace): void {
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

  private loadersOf(files: string[]): ReachedNode[] {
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
    // What a framework calls unseen, it mostly calls while it serves a request.
    const requesting = new Set(
      this.suite.requests.requesters().map((id) => indexed(this.suite.graph).symbol(id)?.file ?? id),
    );
    for (const file of tests)
      this.addFiles(
        [file],
        `Any test of the project may be affected: ${gap}.`,
        gap,
        requesting.has(file) ? FAR : undefined,
      );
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
    for (const [file, { affectsAllTests }] of ends)
      if (affectsAllTests) this.addProject(suite.projectOf(file), gapAt(file), suite.familyOf(file));
  }

  /** A test that was not read in full has lost edges, which may have led to a change. */
  addUnread(changes: FoundChange[]): void {
    const { suite } = this;
    const { file: fileOf, symbol } = indexed(suite.graph);
    const code = changes.filter(({ test }) => !test);
    const families = new Set(code.map(({ file }) => suite.familyOf(file)));
    const names = new Set(code.map(({ id }) => symbol(id)?.name));
    const mayRun = (file: string): boolean => {
      const status = fileOf(file)?.status;
      if (status === "parsed" || !families.has(suite.familyOf(file))) return false;
      return status === "skipped" || (suite.textOf(file).match(/\w+/g) ?? []).some((word) => names.has(word));
    };
    this.addFiles(
      [...suite.files].filter(mayRun),
      "It could not be read in full.",
      "Some tests could not be read in full",
    );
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
