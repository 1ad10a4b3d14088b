import { indexed } from "../../graph/indexed.ts";
import { outsideCallerOf } from "../../graph/outside-hooks.ts";
import { groupsAt } from "../../graph/overrides.ts";
import { memoize } from "../../model/collections.ts";
import type { Graph, SymbolRecord } from "../../model/graph.ts";
import { isCallableFromOutside, isProcedure } from "../../model/members.ts";
import { isConvention } from "../../model/rules.ts";
import { auxiliaryTest } from "../conventions.ts";
import { wordOf } from "../mentions.ts";
import { isType } from "./candidates.ts";
import { publicTest } from "./public-api.ts";
import type { Exemption } from "./schema.ts";
import { fits, usageIn } from "./usage.ts";

type Test = (symbol: SymbolRecord) => boolean;

/** Handlers, commands, screens and models; and the members and exports of what a convention loads. */
function frameworkTest(graph: Graph): Test {
  const index = indexed(graph);
  const started = new Set([
    // Being a UI component does not prove that anything renders it.
    ...graph.roles.flatMap(({ role, target }) => (role === "ui" ? [] : target)),
    ...graph.relations.flatMap(({ kind, from, to }) =>
      kind === "routes-to" ? to : kind === "implements" || kind === "listens" ? from : [],
    ),
    ...graph.entrySignals.flatMap(({ kind, file, symbol }) =>
      kind === "library" || kind === "subpackage" ? [] : [file, symbol ?? file],
    ),
    ...graph.edges.flatMap(({ rule, to }) => (isConvention(rule) ? to : [])),
  ]);
  // A file that is routed to by its path has other exports that the framework reads.
  const pages = new Set(
    graph.roles.flatMap(({ role, file, targetFile }) =>
      (role === "screen" || role === "route") && file === targetFile ? file : [],
    ),
  );
  return (symbol) => {
    const { id, file, parent, exported } = symbol;
    if (index.withMembers(id).some((each) => started.has(each))) return true;
    if (parent) return started.has(parent) && (exported || isCallableFromOutside(symbol, index.symbol(parent)));
    return exported && usageIn(graph, file).exportsByName === true && (started.has(file) || pages.has(file));
  };
}

/** A method that is called through another: a base's in the project or outside it, or one of a class that mixes it in. */
function overrideTest(graph: Graph): Test {
  const index = indexed(graph);
  const subclassesOf = memoize((owner: string): string[] => {
    const lineage = new Set([owner]);
    for (const each of lineage)
      for (const { kind, from } of index.edgesTo(each)) if (kind === "inherit") lineage.add(from);
    return [...lineage];
  });
  return (symbol) => {
    const { id, kind, parent, overrides } = symbol;
    if (kind !== "method") return false;
    const edges = [...index.edgesFrom(id), ...index.edgesTo(id)];
    if (overrides || edges.some((edge) => edge.kind === "override")) return true;
    if (groupsAt(graph, id, "to").length + groupsAt(graph, id, "from").length > 0) return true;
    // The id is left out, or a test's call would count as proof that no outside code calls it.
    return subclassesOf(parent ?? "").some((subclass) =>
      outsideCallerOf(graph)({ ...symbol, id: "", parent: subclass }),
    );
  };
}

/** Copies of other people's code: in a folder for them, or in one that is named after a release. */
const VENDORED = /(^|\/)(vendor(ed)?|third[_-]party|[a-z][\w.]*-\d+\.\d+\.\d+)\//i;

/** Code that is there for tests, though its language does not count it among them. */
const TEST_HELPERS =
  /(^|[/._-])(tests?|testing|test[_-]?(utils?|helpers?|support)|mocks?|fakes?|fixtures?|factories)[/.]/i;

/** `@name`, `#[name`, `[Name` or `//export`, before a declaration. */
const MARKER = /(?:(?<![\w"'])@|#\[|^\s*\[|^\/\/(?=export |go:))([A-Za-z_\\][\w.:\\]*)/gm;

/** Whether a decorator, an annotation or an attribute may hand a symbol to something. */
export function markerTest(graph: Graph, linesOf: (path: string) => string[]): Test {
  return ({ file, startLine, line, name }) => {
    const lines = linesOf(file);
    let first = startLine - 1;
    while (/^\s*(#\[|\/\/(export |go:))/.test(lines[first - 1] ?? "")) first--;
    const head = [...lines.slice(first, line - 1), lines[line - 1]?.split(name)[0]].join("\n");
    const { inertMarkers } = usageIn(graph, file);
    return [...head.matchAll(MARKER)].some(([, marker = ""]) => !fits(inertMarkers, marker));
  };
}

/** Why a symbol that no edge leads to is in use all the same, or is not for the project to remove. */
export function exemptionFinder(
  graph: Graph,
  publicPaths: string[],
  isMarked: Test,
  linesOf: (path: string) => string[],
): (symbol: SymbolRecord) => Exemption | undefined {
  const index = indexed(graph);
  const isAuxiliary = memoize(auxiliaryTest(graph.projects));
  const isImplicit: Test = ({ name, file }) =>
    !/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(wordOf(name)) || fits(usageIn(graph, file).implicitNames, name);
  const isAmbient: Test = ({ file, line }) => {
    const { ambientBlocks } = usageIn(graph, file);
    const opening = ambientBlocks && linesOf(file).findLast((text, at) => at < line && /^\S/.test(text));
    return fits(ambientBlocks, opening ?? "");
  };
  const tests: [Exemption, Test][] = [
    ["generated", ({ file }) => index.file(file)?.generated === true || VENDORED.test(file)],
    [
      "auxiliary",
      ({ file }) => isAuxiliary(file) || TEST_HELPERS.test(file) || fits(usageIn(graph, file).toolPaths, file),
    ],
    ["language", (symbol) => isImplicit(symbol) || isAmbient(symbol)],
    ["public", publicTest(graph, publicPaths)],
    ["framework", frameworkTest(graph)],
    ["override", overrideTest(graph)],
    ["marked", (symbol) => isMarked(symbol) || (isType(symbol) && index.membersOf(symbol.id).some(isMarked))],
  ];
  // Nothing outside its program can reach a paragraph.
  return (symbol) => (isProcedure(symbol) ? tests.slice(0, 2) : tests).find(([, applies]) => applies(symbol))?.[0];
}
