import { auxiliaryTest } from "../analysis/conventions.ts";
import { quote } from "../analysis/wording.ts";
import { chainOf, dependentsOf, type Origin, type Reached, SPREADING, throughHooks } from "../graph/dependents.ts";
import { indexed } from "../graph/indexed.ts";
import { by } from "../model/collections.ts";
import type { DiffReport, TestReason } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import { qualifiedNameOf } from "../model/ids.ts";
import { folderOf, isInside } from "../model/paths.ts";
import type { FoundChange } from "./changes.ts";
import type { Comparison } from "./comparison.ts";
import type { Start } from "./impact.ts";

/** Those of some symbols that a test leads to. */
function reachedByTests(graph: Graph, suites: ReadonlySet<string>, ids: string[]): Set<string> {
  const tests = graph.symbols.filter(({ file, test }) => test || suites.has(file)).map(({ id }) => id);
  return dependentsOf(graph).runBy([...suites, ...tests], ids);
}

const loadingOf = (file: string): Origin => ({ id: file, file, spreading: SPREADING.loading });

/** Types are erased, and a namespace is only its members. */
function runs(graph: Graph, { id, file, kind }: FoundChange): boolean {
  const { symbol } = indexed(graph);
  const telling = kind === "field" ? (symbol(symbol(id)?.parent)?.kind ?? kind) : kind;
  return id !== file && !/^(interface|type|namespace)$/.test(telling);
}

function tracedReason(node: Reached): string {
  const chain = chainOf(node);
  const who = node.id === node.file ? "It" : quote(qualifiedNameOf(node.id, node.file));
  const steps = chain.length > 1 ? ` in ${chain.length} steps, starting with ${quote(chain[0] ?? "")}` : "";
  return `${who} ${node.certain ? "reaches" : "may reach"} ${quote(chain.at(-1) ?? "")}${steps}.`;
}

/** The files at which tracing by symbol stops, each with why. */
function looseEnds(
  traced: Reached[],
  untraced: FoundChange[],
  graph: Graph,
  helpers: ReadonlySet<string>,
  blind: string[],
): Map<string, string> {
  const ends = new Map<string, string>(blind.map((file) => [file, "could not be read in full"]));
  const note = (file: string, why: string): unknown => ends.has(file) || ends.set(file, why);
  for (const { id, file, via } of traced) {
    if (id === file) note(file, via ? "runs changed code as it loads" : "changed");
    // A base class's `setUp` is called by the runner, and by no code.
    else if (helpers.has(file) && !dependentsOf(graph).hasAny(id, SPREADING.body))
      note(file, "is test code that the runner calls");
  }
  for (const { id, file, change, kind } of untraced) {
    // A new function that nothing calls cannot break a test, but a new method may be a hook.
    if (change !== "added" || kind === "method")
      note(file, `holds ${quote(qualifiedNameOf(id, file))}, which no test could be traced to`);
  }
  return ends;
}

/** The test files worth running, and the changed symbols that none of them reaches. */
export function findTests(
  { head, changedFiles }: Comparison,
  changes: FoundChange[],
  starts: Start[],
  blind: string[],
): Pick<DiffReport, "tests" | "testReasons" | "untested"> {
  const spread = (origins: Origin[], depth?: number): Reached[] =>
    origins.length > 0 ? [...dependentsOf(head.graph).spread(origins, { depth }).values()] : [];
  const suites = new Set(head.graph.files.filter((file) => file.suite).map((file) => file.path));
  const helpers = new Set(head.graph.files.filter((file) => file.test && !file.suite).map((file) => file.path));
  const reasons = new Map<string, TestReason>();
  const suggest = (file: string, how: TestReason["how"], reason: string, id = file): void => {
    if ((suites.has(file) || indexed(head.graph).symbol(id)?.test) && !reasons.has(file))
      reasons.set(file, { file, how, reason });
  };
  const suggestUnder = (folder: string, reason: string): void => {
    for (const file of suites) if (isInside(file, folder)) suggest(file, "imports", reason);
  };

  for (const { id, file } of [...changes, ...blind.map((each) => ({ id: each, file: each }))])
    suggest(file, "changed", "It changed.", id);
  const symbolStarts = starts.filter(({ id, file }) => id !== file);
  const isRendered = (id: string): boolean => dependentsOf(head.graph).hasAny(id, SPREADING.body);
  const templates = starts.filter(({ id, file }) => id === file && isRendered(id));
  const origins = [...symbolStarts, ...templates.map((start) => ({ ...start, spreading: SPREADING.body }))].map(
    (start) => ({ ...start, spreading: throughHooks(start.spreading) }),
  );
  const traced = (origins.length > 0 ? [...dependentsOf(head.graph).spreadSurely(origins).values()] : []).sort(
    by(
      (node) => (node.certain ? 0 : 1),
      (node) => node.depth,
    ),
  );
  for (const node of traced)
    if (node.via) suggest(node.file, node.certain ? "certain" : "possible", tracedReason(node), node.id);

  const running = symbolStarts.filter(
    (change) => runs(head.graph, change) && !change.test && change.change !== "removed",
  );
  const ids = running.map(({ id }) => id);
  const tested = ids.length > 0 ? reachedByTests(head.graph, suites, ids) : new Set<string>();
  const untested = running.filter(({ id }) => !tested.has(id));

  const fileStarts = spread(
    starts.filter(({ id, file }) => id === file),
    1,
  );
  const ends = looseEnds([...fileStarts, ...traced], untested, head.graph, helpers, blind);
  for (const node of spread([...ends.keys()].map(loadingOf))) {
    const end = chainOf(node).at(-1) ?? node.file;
    const how = node.via ? `It imports ${quote(end)}${node.depth > 1 ? " indirectly" : ""}, which` : "It";
    suggest(node.file, "imports", `${how} ${ends.get(end)}.`);
  }
  for (const [file, why] of ends) {
    // A runner loads a file such as `conftest.py` for all the tests beside and beneath it.
    if (helpers.has(file) && !dependentsOf(head.graph).hasAny(file, SPREADING.module))
      suggestUnder(folderOf(file), `It lies under ${quote(file)}, which ${why}.`);
  }
  for (const { path, manifest } of changedFiles) {
    if (!manifest?.setup) continue;
    suggestUnder(folderOf(path), `Its project's ${quote(path)} changed.`);
    const members = head.graph.files
      .filter((file) => isInside(file.path, folderOf(path)))
      .map((file) => loadingOf(file.path));
    for (const { file } of spread(members))
      suggest(file, "imports", `It imports a project whose ${quote(path)} changed.`);
  }

  const isAuxiliary = auxiliaryTest(head.graph.projects);
  const testReasons = [...reasons.values()];
  return {
    tests: testReasons.map(({ file }) => file).sort(),
    testReasons,
    untested: untested.filter(({ file, kind }) => kind !== "field" && !isAuxiliary(file)).map(({ id }) => id),
  };
}
