import { append, groupBy } from "../../model/collections.ts";
import type { ResolvedImport } from "../imports.ts";
import type { ChainRoles } from "./judge.ts";
import { endsOf, governs, isExcused, isPossible, type RuleCheck } from "./subject.ts";

/** A shortest chain from each source to one of the last imports, by a search backward from those. */
function chainsEndingIn(
  last: ResolvedImport[],
  importersOf: (path: string) => ResolvedImport[],
  mayPassThrough: (path: string) => boolean,
  isSource: (path: string) => boolean,
): ResolvedImport[][] {
  const steps = new Map<string, { edge: ResolvedImport; via?: string }>();
  for (const edge of last) if (!steps.has(edge.file)) steps.set(edge.file, { edge });
  for (const via of steps.keys())
    if (mayPassThrough(via))
      for (const edge of importersOf(via)) if (!steps.has(edge.file)) steps.set(edge.file, { edge, via });
  return [...steps.keys()].filter(isSource).map((file) => {
    const chain: ResolvedImport[] = [];
    for (let step = steps.get(file); step; step = steps.get(step.via ?? "")) chain.push(step.edge);
    return chain;
  });
}

/**
 * The chains from sources to each target part, the certain ones first. They pass only through files that the rule does
 * not name: one that goes through another source is that source's violation.
 */
export function indirectChains(
  check: RuleCheck,
  { isSource, targetOf, isApprovedEntry }: ChainRoles,
): ResolvedImport[][] {
  const { rule, exceptions, selector } = check;
  const isBetween = (path: string): boolean =>
    !isSource(path) && targetOf(path) === undefined && !isApprovedEntry(path);
  const imports = check.imports.filter((edge) => governs(rule, edge) && !isExcused(check, edge));
  // Files that an exception tells apart are searched apart, or an excused one would hide those that lie further off.
  const groupOf = (edge: ResolvedImport): string => {
    const [end = ""] = endsOf(edge);
    return `${targetOf(end)}\0${exceptions.map(({ to }) => Number(!to || selector.holds(to, end))).join("")}`;
  };
  return [imports.filter((edge) => !isPossible(edge)), imports].flatMap((edges) => {
    const importers = new Map<string, ResolvedImport[]>();
    for (const edge of edges) for (const target of edge.targets) append(importers, target, edge);
    const last = edges.filter(
      (edge) => isBetween(edge.file) && endsOf(edge).every((end) => targetOf(end) !== undefined),
    );
    return [...groupBy(last, groupOf).values()].flatMap((group) =>
      chainsEndingIn(group, (path) => importers.get(path) ?? [], isBetween, isSource),
    );
  });
}
