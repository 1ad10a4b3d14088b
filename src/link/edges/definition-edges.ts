import { compareText, unique } from "../../model/collections.ts";
import type { Edge, EntrySignal } from "../../model/graph.ts";
import { RoutineLimit } from "../../model/limits.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { isGuess } from "../evaluation/values.ts";
import { preferring } from "../lookup/includes.ts";
import { contradict, termsAt } from "../program/build-conditions.ts";
import { type Definitions, isSameFunction, type LinkageEntry } from "../program/definitions.ts";
import type { CompilationUnit, Decl } from "../program/unit.ts";
import { type EdgeTarget, type FileEdges, targetAt } from "./file-edges.ts";

const RIVALS = new RoutineLimit(16, "definitions of one function", "uses of it lead to only some of them");

/** The definitions that a use on a line may be linked with, and the rule that makes them uncertain, if any. */
function reachedFrom(
  definitions: Definitions,
  unit: CompilationUnit,
  line: number,
  decl: Decl,
): { found: LinkageEntry[]; doubt?: EdgeRule } {
  const { linkage, kind, listing } = decl.declaration;
  if (!linkage) return { found: [] };
  const namesakes = definitions.named(unit.family.id, linkage.names[0] ?? "");
  const definedIn = (path: string): LinkageEntry[] =>
    namesakes.filter((each) => each.defines && each.path === path && isSameFunction(each, linkage));
  const joined = linkage.defines ? definedIn(decl.unit.path) : definitions.definitionsOf(decl);
  // Only a test may reach what tests alone define.
  const inTests = (each: LinkageEntry): boolean =>
    unit.test && each.test && each.defines && !each.internal && isSameFunction(each, linkage);
  const declared = joined.length > 0 || linkage.internal ? joined : namesakes.filter(inTests);
  const own = listing?.parent === undefined ? definedIn(unit.path) : declared.filter(({ path }) => path === unit.path);
  const terms = termsAt(unit.facts, line);
  const sure = own.filter((each) => each.terms.every((term) => terms.includes(term)));
  const all = sure.length > 0 ? sure : [...own, ...declared.filter(({ id }) => !own.some((each) => each.id === id))];
  if (all.length === 0) return { found: [], doubt: kind === "function" ? "no-definition" : undefined };
  const built = preferring(all, (each) => !contradict(terms, each.terms));
  // A path only hints at its platform, so it rules some definitions out without making the rest certain.
  const found = preferring(built, ({ path }) => !unit.rules.linkage?.areApart(unit.path, path));
  return { found: RIVALS.cut(found), doubt: built.length > 1 ? "rival-definitions" : undefined };
}

/** Moves the ends of a file's edges, links and exports from prototypes to their definitions. */
export function leadToDefinitions(definitions: Definitions, out: FileEdges, signals: EntrySignal[]): EntrySignal[] {
  const { unit, edges, links } = out;
  const targetsOf = (id: string, path: string, line: number, rule: EdgeRule): EdgeTarget[] | undefined => {
    const decl = definitions.declAt(path, id);
    if (!decl?.declaration.linkage) return undefined;
    const { found, doubt } = reachedFrom(definitions, unit, line, decl);
    const how = doubt && !isGuess(rule) ? doubt : rule;
    return found.length > 0 ? found.map((each) => targetAt(each.id, each.path, how)) : [targetAt(id, path, how)];
  };
  const standIns = (id: string, path: string): Pick<LinkageEntry, "id" | "path">[] => {
    const decl = definitions.declAt(path, id);
    const found = decl ? definitions.definitionsOf(decl) : [];
    return found.length > 0 ? RIVALS.cut(found) : [{ id, path }];
  };

  const seen = new Set<string>();
  out.edges = edges.flatMap((edge) => {
    const targets = (edge.toFile && targetsOf(edge.to, edge.toFile, edge.line, edge.rule as EdgeRule)) || [edge];
    return standIns(edge.from, unit.path).flatMap(({ id: from, path }) =>
      targets.flatMap((target): Edge | [] => {
        const key = `${edge.kind} ${from} ${target.to} ${edge.line}`;
        // Every call site counts, but two prototypes of one function are one possibility.
        if ((edge.kind !== "call" || target.certainty === "possible") && seen.has(key) && target !== edge) return [];
        seen.add(key);
        if (edge.kind !== "call" && from === target.to) return [];
        const misfit = target.certainty === "certain" ? {} : { misfit: undefined, mismatch: undefined };
        return { ...edge, ...target, ...misfit, from, fromFile: path === unit.path ? undefined : path };
      }),
    );
  });
  out.links = links.flatMap((link) => {
    const [first] = targetsOf(link.to, link.toFile, link.line, "scope") ?? [];
    if (!first) return link;
    const isItself =
      first.toFile === unit.path && definitions.declAt(unit.path, first.to)?.declaration.listing?.line === link.line;
    return isItself
      ? []
      : {
          ...link,
          to: first.to,
          toFile: first.toFile as string,
          certain: link.certain && first.certainty === "certain",
        };
  });
  // A header offers what it declares, and the members of its classes wherever they are defined.
  const offered = (): string[] =>
    unit.decls.flatMap(({ id, declaration }) =>
      id && declaration.listing?.exported && (declaration.linkage || declaration.listing.parent === undefined)
        ? standIns(id, unit.path).map((each) => each.id)
        : [],
    );
  return signals.map((signal) =>
    signal.exports ? { ...signal, exports: unique(offered()).sort(compareText) } : signal,
  );
}
