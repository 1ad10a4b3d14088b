import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { overrideChain } from "../../graph/overrides.ts";
import { memoize } from "../../model/collections.ts";
import type { Edge } from "../../model/graph.ts";
import { qualifiedNameOf, symbolId } from "../../model/ids.ts";
import { certaintyOf, type Entity, type LooseEnd, type RelationKind } from "../../model/services.ts";
import type { Action } from "../../model/settings.ts";
import type { Code } from "./parties.ts";
import { PACKAGE_PREFIX } from "./selection.ts";
import type { RuleSubject } from "./subject.ts";

/** A place where code acts on something that a rule guards, or where that cannot be told. */
export interface Use {
  actor: Code;
  file: string;
  line: number;
  /** The target's id; or where it is `unknown`, the text as written. */
  target: string;
  /** The target as a message names it. */
  label: string;
  certainty: "certain" | "possible" | "unknown";
  /** The actor is itself part of what is guarded. */
  isInside?: boolean;
  isOn(patterns: string[]): boolean;
}

export const labelOf = ({ id, file = id }: Code): string =>
  id === file ? quote(id) : `${quote(qualifiedNameOf(id, file))} of ${quote(file.replace(PACKAGE_PREFIX, ""))}`;

function symbolUses({ graph, parties }: RuleSubject, action: "call" | "use", targets: string[]): Use[] {
  const { symbol } = indexed(graph);
  const unitOf = (code: Code, patterns = targets): string | undefined =>
    parties.asRun(code).map(parties.code(patterns)).find(Boolean);
  const guarded = new Map<string, Code>(graph.symbols.flatMap((each) => (unitOf(each) ? [[each.id, each]] : [])));
  const byName = new Map([...guarded].map(([id, code]) => [symbol(id)?.name, code]));
  // A call of an interface's or a base's method may run the guarded one.
  const byBase = new Map<string, Code>();
  const opened = new Set<string>();
  for (const [id, code] of guarded) for (const { to } of overrideChain(graph, id, "to", opened)) byBase.set(to, code);
  const outside = memoize((id: string): Code | undefined => {
    const code = { id, file: id.slice(0, id.indexOf("#")) };
    return parties.code(targets)(code) ? code : undefined;
  });

  const targetOf = (edge: Edge): [Code | undefined, Use["certainty"]] => {
    const { kind, to, scope, name = "" } = edge;
    const certainty = edge.certainty === "certain" ? "certain" : "possible";
    if (action === "call" && kind !== "call") {
      // Whoever is handed a function may call it.
      const isHanded = kind === "reference" && /^(function|method)$/.test(symbol(to)?.kind ?? "");
      return [isHanded ? guarded.get(to) : undefined, "possible"];
    }
    if (scope === "unresolved") return [byName.get(name), "unknown"];
    if (scope === "external") return [outside(symbolId(PACKAGE_PREFIX + to, name)), certainty];
    return guarded.has(to) ? [guarded.get(to), certainty] : [kind === "call" ? byBase.get(to) : undefined, "possible"];
  };
  return graph.edges.flatMap((edge): Use[] => {
    const [target, certainty] = edge.kind === "import" || edge.kind === "override" ? [] : targetOf(edge);
    if (!target || !certainty) return [];
    const { from, file, fromFile, line, to } = edge;
    const actor = { id: from, file: fromFile ?? file };
    const isInside = unitOf(actor) === unitOf(target);
    const isOn = (patterns: string[]): boolean => unitOf(target, patterns) !== undefined;
    const [id, label] = certainty === "unknown" ? [to, quote(to)] : [target.id, labelOf(target)];
    return [{ actor, file, line, target: id, label, certainty, isInside, isOn }];
  });
}

export const ON_THE_MAP = {
  read: { relation: "reads", kind: "table", looseEnd: "table" },
  write: { relation: "writes", kind: "table", looseEnd: "table" },
  request: { relation: "consumes", kind: "endpoint", looseEnd: "request" },
  publish: { relation: "publishes", kind: "channel", looseEnd: "channel" },
  listen: { relation: "listens", kind: "channel", looseEnd: "channel" },
} as const satisfies Record<string, { relation: RelationKind; kind: Entity["kind"]; looseEnd: LooseEnd["kind"] }>;

export const isOnTheMap = (action: Action): action is keyof typeof ON_THE_MAP => action in ON_THE_MAP;

function mapUses({ graph, parties }: RuleSubject, action: keyof typeof ON_THE_MAP, targets: string[]): Use[] {
  const { relation, kind, looseEnd } = ON_THE_MAP[action];
  const { entity, symbol } = indexed(graph);
  const known = graph.relations.flatMap((each): Use[] => {
    const target = each.kind === relation ? entity(each.to) : undefined;
    if (target?.kind !== kind) return [];
    const isOn = (patterns: string[]): boolean => parties.entities(kind)(patterns)(target) !== undefined;
    if (!isOn(targets)) return [];
    const { from, codeFile, service = codeFile ? undefined : from, file, line } = each;
    const label = `the ${kind} ${quote(target.name)}`;
    const actor = { id: from, file: codeFile, service };
    return [{ actor, file, line, target: target.id, label, certainty: certaintyOf(each), isOn }];
  });
  // One whose name is known in full, and is not on the map, cannot be a guarded one.
  const unknown = graph.looseEnds
    .filter(({ kind, mode = relation }) => kind === looseEnd && mode === relation)
    .filter(({ reason }) => reason === "computed" || reason === "untraced")
    .map(({ from, file, line, text }): Use => {
      const actor = { id: from, file: symbol(from)?.file ?? file };
      return { actor, file, line, target: text, label: quote(text), certainty: "unknown", isOn: () => false };
    });
  return [...known, ...unknown];
}

export const usesOf = (subject: RuleSubject, action: Action, targets: string[]): Use[] =>
  isOnTheMap(action) ? mapUses(subject, action, targets) : symbolUses(subject, action, targets);
