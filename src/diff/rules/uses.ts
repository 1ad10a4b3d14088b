import { unlinkedNames } from "../../analysis/hidden-uses.ts";
import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { overrideChain } from "../../graph/overrides.ts";
import { by, memoize } from "../../model/collections.ts";
import type { Edge, Graph, SymbolKind } from "../../model/graph.ts";
import { qualifiedNameOf, symbolId } from "../../model/ids.ts";
import { certaintyOf, type Entity, type Place, type RelationKind, type UnmatchedUse } from "../../model/services.ts";
import type { ForbiddenAction } from "../../model/settings.ts";
import type { CodeRef } from "./parties.ts";
import { PACKAGE_PREFIX } from "./selection.ts";
import type { GuardedUse, RuleSubject } from "./subject.ts";

const CALLABLE: SymbolKind[] = ["function", "method", "class", "program", "section", "paragraph"];

export const VERBS: Record<ForbiddenAction, [may: string, does: string]> = {
  call: ["call", "calls"],
  use: ["use", "uses"],
  read: ["read", "reads"],
  write: ["write", "writes"],
  request: ["request", "requests"],
  publish: ["publish to", "publishes to"],
  listen: ["listen to", "listens to"],
};

export const labelOf = ({ id, file = id }: CodeRef): string =>
  id === file ? quote(id) : `${quote(qualifiedNameOf(id, file))} of ${quote(file.replace(PACKAGE_PREFIX, ""))}`;

/** The innermost symbol around a line, or else the file. */
const codeAt = (graph: Graph, file: string, line: number): CodeRef => ({
  id:
    indexed(graph)
      .symbolsIn(file)
      .filter(({ startLine, endLine }) => startLine <= line && line <= endLine)
      .sort(by(({ startLine, endLine }) => endLine - startLine))[0]?.id ?? file,
  file,
});

function symbolUses({ graph, textOf, parties }: RuleSubject, action: "call" | "use", targets: string[]): GuardedUse[] {
  const index = indexed(graph);
  const { symbol } = index;
  const nameKey = (file = "", name = ""): string => `${index.languageOf(file)?.family}\0${name}`;
  const unitOf = (code: CodeRef, patterns = targets): string | undefined =>
    parties.asRun(code).map(parties.code(patterns)).find(Boolean);
  const guarded = new Map<string, CodeRef>(graph.symbols.flatMap((each) => (unitOf(each) ? [[each.id, each]] : [])));
  const byName = new Map([...guarded].map(([id, code]) => [nameKey(code.file, symbol(id)?.name), code]));
  // A call of an interface's or a base's method may run the guarded one.
  const byBase = new Map<string, CodeRef>();
  const opened = new Set<string>();
  for (const [id, code] of guarded) for (const { to } of overrideChain(graph, id, "to", opened)) byBase.set(to, code);
  const outside = memoize((id: string): CodeRef | undefined => {
    const code = { id, file: id.slice(0, id.indexOf("#")) };
    return parties.code(targets)(code) ? code : undefined;
  });

  const targetOf = (edge: Edge): [CodeRef | undefined, GuardedUse["certainty"]] => {
    const { kind, to, scope, name = "" } = edge;
    const certainty = edge.certainty === "certain" ? "certain" : "possible";
    if (action === "call" && kind !== "call") {
      // Whoever is handed a function may call it.
      const isHanded = kind === "reference" && /^(function|method)$/.test(symbol(to)?.kind ?? "");
      return [isHanded ? guarded.get(to) : undefined, "possible"];
    }
    if (scope === "unresolved") return [byName.get(nameKey(edge.file, name)), "unknown"];
    if (scope === "external") return [outside(symbolId(PACKAGE_PREFIX + to, name)), certainty];
    return guarded.has(to) ? [guarded.get(to), certainty] : [kind === "call" ? byBase.get(to) : undefined, "possible"];
  };
  const asUse = (
    actor: CodeRef,
    { file, line }: Place,
    target: CodeRef,
    certainty: GuardedUse["certainty"],
    text: string,
  ): GuardedUse => {
    const isInside = unitOf(actor) === unitOf(target);
    const isOn = (patterns: string[]): boolean => unitOf(target, patterns) !== undefined;
    const [id, label] =
      certainty === "unknown" ? [text, `${quote(text)} is ${labelOf(target)}`] : [target.id, labelOf(target)];
    return { actor, file, line, target: id, label, certainty, isInside, isOn };
  };
  const linked = graph.edges.flatMap((edge): GuardedUse[] => {
    const [target, certainty] = edge.kind === "import" || edge.kind === "override" ? [] : targetOf(edge);
    const { from, file, fromFile = file, to } = edge;
    return target && certainty ? [asUse({ id: from, file: fromFile }, edge, target, certainty, to)] : [];
  });
  // A template, a file that was not read, and a read of an untyped value's member may all use a symbol with no edge.
  const sought = graph.symbols.filter(
    ({ id, kind }) => guarded.has(id) && (action === "use" || CALLABLE.includes(kind)),
  );
  const unlinked = unlinkedNames(graph, textOf, sought).map((place) =>
    asUse(
      codeAt(graph, place.file, place.line),
      place,
      guarded.get(place.id) as CodeRef,
      "unknown",
      symbol(place.id)?.name ?? "",
    ),
  );
  return [...linked, ...unlinked];
}

export const ON_THE_MAP = {
  read: { relation: "reads", kind: "table", unmatched: "table" },
  write: { relation: "writes", kind: "table", unmatched: "table" },
  request: { relation: "consumes", kind: "endpoint", unmatched: "request" },
  publish: { relation: "publishes", kind: "channel", unmatched: "channel" },
  listen: { relation: "listens", kind: "channel", unmatched: "channel" },
} as const satisfies Record<string, { relation: RelationKind; kind: Entity["kind"]; unmatched: UnmatchedUse["kind"] }>;

export const isOnTheMap = (action: ForbiddenAction): action is keyof typeof ON_THE_MAP => action in ON_THE_MAP;

function mapUses({ graph, parties }: RuleSubject, action: keyof typeof ON_THE_MAP, targets: string[]): GuardedUse[] {
  const { relation, kind, unmatched } = ON_THE_MAP[action];
  const { entity, symbol } = indexed(graph);
  const known = graph.relations.flatMap((each): GuardedUse[] => {
    const target = each.kind === relation ? entity(each.to) : undefined;
    if (target?.kind !== kind) return [];
    const isOn = (patterns: string[]): boolean => parties.entities(kind)(patterns)(target) !== undefined;
    if (!isOn(targets)) return [];
    const { from, codeFile, service = codeFile ? undefined : from, file, line } = each;
    const label = `the ${kind} ${quote(target.name)}`;
    const actor = { id: from, file: codeFile, service };
    const through = each.through?.map((id) => ({ id, file: symbol(id)?.file ?? id }));
    return [{ actor, through, file, line, target: target.id, label, certainty: certaintyOf(each), isOn }];
  });
  const unmatchedUses = graph.looseEnds
    .filter(({ kind, mode = relation }) => kind === unmatched && mode === relation)
    .flatMap(({ from, file, line, text, reason }): GuardedUse[] => {
      const use = { actor: { id: from, file: symbol(from)?.file ?? file }, file, line, target: text };
      if (reason === "computed" || reason === "untraced")
        return [{ ...use, label: quote(text), certainty: "unknown", isOn: () => false }];
      // It leads to nothing on the map, but the map may lack what it is meant for.
      const isOn = (patterns: string[]): boolean => parties.entities(kind)(patterns)({ name: text }) !== undefined;
      return isOn(targets) ? [{ ...use, label: `the ${kind} ${quote(text)}`, certainty: "possible", isOn }] : [];
    });
  return [...known, ...unmatchedUses];
}

/** Every use of the targets, whoever acts. */
export function usesOf(subject: RuleSubject, action: ForbiddenAction, targets: string[]): GuardedUse[] {
  const uses =
    subject.uses.get(targets) ??
    (isOnTheMap(action) ? mapUses(subject, action, targets) : symbolUses(subject, action, targets));
  subject.uses.set(targets, uses);
  return uses;
}
