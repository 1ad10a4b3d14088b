import { auxiliaryTest } from "../insights/conventions.ts";
import { quote } from "../insights/wording.ts";
import { append, by } from "../model/collections.ts";
import type { DiffReport, TestReason } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import { qualifiedNameOf } from "../model/ids.ts";
import { folderOf, isInside } from "../model/paths.ts";
import type { FoundChange } from "./changes.ts";
import type { Comparison } from "./comparison.ts";
import { chainOf, type Dependents, type Reached, spread, spreadSurely } from "./dependents.ts";
import type { Propagation } from "./impact.ts";

/** Every symbol that some test file leads to. */
function reachedByTests({ symbols }: Graph, dependents: Dependents, suites: ReadonlySet<string>): Set<string> {
  const uses = new Map<string, string[]>();
  for (const { id } of symbols) for (const user of dependents.ofSymbol(id)) append(uses, user.id, id);
  const reached = new Set([
    ...suites,
    ...symbols.filter(({ file, test }) => test || suites.has(file)).map(({ id }) => id),
  ]);
  for (const id of reached) for (const used of uses.get(id) ?? []) reached.add(used);
  return reached;
}

/** Types are erased, and a namespace is only its members. */
const runs = ({ id, file, kind }: FoundChange): boolean => id !== file && !/^(interface|type|namespace)$/.test(kind);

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
  { dependents }: Propagation,
  helpers: ReadonlySet<string>,
  blind: string[],
): Map<string, string> {
  const ends = new Map<string, string>(blind.map((file) => [file, "could not be read in full"]));
  const note = (file: string, why: string): unknown => ends.has(file) || ends.set(file, why);
  for (const { id, file, via } of traced) {
    if (id === file) note(file, via ? "runs changed code as it loads" : "changed");
    // A base class's `setUp` is called by the runner, and by no code.
    else if (helpers.has(file) && dependents.ofSymbol(id).length === 0)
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
  propagation: Propagation,
  blind: string[],
): Pick<DiffReport, "tests" | "testReasons" | "untested"> {
  const { starts, dependents, next } = propagation;
  const suites = new Set(head.graph.files.filter((file) => file.suite).map((file) => file.path));
  const helpers = new Set(head.graph.files.filter((file) => file.test && !file.suite).map((file) => file.path));
  const inlineTests = new Set(head.graph.symbols.filter(({ test }) => test).map(({ id }) => id));
  const reasons = new Map<string, TestReason>();
  const suggest = (file: string, how: TestReason["how"], reason: string, id = file): void => {
    if ((suites.has(file) || inlineTests.has(id)) && !reasons.has(file)) reasons.set(file, { file, how, reason });
  };
  const suggestUnder = (folder: string, reason: string): void => {
    for (const file of suites) if (isInside(file, folder)) suggest(file, "imports", reason);
  };

  for (const { id, file } of [...changes, ...blind.map((each) => ({ id: each, file: each }))])
    suggest(file, "changed", "It changed.", id);
  const symbolStarts = starts.filter(({ id, file }) => id !== file);
  const traced = [...spreadSurely(symbolStarts, next).values()].sort(
    by(
      (node) => (node.certain ? 0 : 1),
      (node) => node.depth,
    ),
  );
  for (const node of traced)
    if (node.via) suggest(node.file, node.certain ? "certain" : "possible", tracedReason(node), node.id);

  const tested = symbolStarts.length > 0 ? reachedByTests(head.graph, dependents, suites) : new Set<string>();
  const untested = symbolStarts.filter(
    (change) => runs(change) && !change.test && change.change !== "removed" && !tested.has(change.id),
  );

  const fileStarts = [
    ...spread(
      starts.filter(({ id, file }) => id === file),
      next,
      1,
    ).values(),
  ];
  const ends = looseEnds([...fileStarts, ...traced], untested, propagation, helpers, blind);
  const loading = spread(
    [...ends.keys()].map((file) => ({ id: file, file })),
    ({ id }) => dependents.loadersOf(id),
  );
  for (const node of loading.values()) {
    const end = chainOf(node).at(-1) ?? node.file;
    const how = node.via ? `It imports ${quote(end)}${node.depth > 1 ? " indirectly" : ""}, which` : "It";
    suggest(node.file, "imports", `${how} ${ends.get(end)}.`);
  }
  for (const [file, why] of ends) {
    // A runner loads a file such as `conftest.py` for all the tests beside and beneath it.
    if (helpers.has(file) && dependents.importersOf(file).length === 0)
      suggestUnder(folderOf(file), `It lies under ${quote(file)}, which ${why}.`);
  }
  for (const { path, manifest } of changedFiles) {
    if (!manifest?.setup) continue;
    suggestUnder(folderOf(path), `Its project's ${quote(path)} changed.`);
    const members = head.graph.files
      .filter((file) => isInside(file.path, folderOf(path)))
      .map(({ path: file }) => ({ id: file, file }));
    for (const file of spread(members, ({ id }) => dependents.loadersOf(id)).keys())
      suggest(file, "imports", `It imports a project whose ${quote(path)} changed.`);
  }

  const isAuxiliary = auxiliaryTest(head.graph.projects);
  const testReasons = [...reasons.values()];
  return {
    tests: testReasons.map(({ file }) => file).sort(),
    testReasons,
    untested: untested.filter(({ file }) => !isAuxiliary(file)).map(({ id }) => id),
  };
}
