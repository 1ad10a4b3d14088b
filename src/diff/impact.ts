import { by } from "../model/collections.ts";
import type { Impacted } from "../model/diff.ts";
import type { FoundChange } from "./changes.ts";
import type { Comparison } from "./comparison.ts";
import { chainOf, type Dependent, Dependents, type Reached, spread, spreadSurely } from "./dependents.ts";

/** How a change travels: where it starts, and the step from each node to those that it can break. */
export interface Propagation {
  starts: FoundChange[];
  dependents: Dependents;
  next(from: Reached): Dependent[];
}

export function propagationOf({ base, head, inHead }: Comparison, changes: FoundChange[]): Propagation {
  const starts = changes.filter((change) => change.spreads);
  const startOf = new Map(starts.map((change) => [change.id, change]));
  const dependents = new Dependents(head.graph);
  const present = new Set([
    ...head.graph.files.map((file) => file.path),
    ...head.graph.symbols.map((symbol) => symbol.id),
  ]);
  let former: Dependents | undefined;

  /** Only the base knows who used what is now gone, or under another name. */
  const formerUsers = ({ id, from, file }: FoundChange): Dependent[] => {
    if (present.has(id) && !from) return [];
    former ??= new Dependents(base.graph);
    const old = from ?? id;
    const users = id === file ? former.importersOf(old) : [...former.ofSymbol(old), ...former.overridersOf(old)];
    return users
      .map((each) => ({ ...each, id: inHead(each.id), file: inHead(each.file) }))
      .filter((each) => present.has(each.id));
  };

  const next = (from: Reached): Dependent[] => {
    const start = from.via ? undefined : startOf.get(from.id);
    const gone = start ? formerUsers(start) : [];
    if (from.id !== from.file)
      return [
        ...dependents.ofSymbol(from.id),
        ...(start?.change === "signature" ? dependents.overridersOf(from.id) : []),
        ...gone,
      ];
    // A changed module reaches those that load it. Top-level code that merely calls something changed stops here.
    let origin = from;
    while (origin.via) origin = origin.via;
    return origin.id === origin.file ? [...dependents.importersOf(from.id), ...gone] : [];
  };
  return { starts, dependents, next };
}

/** What reaches the changes within `depth` steps, and is not itself among them. */
export function findImpact(
  { head }: Comparison,
  { starts, next }: Propagation,
  depth: number,
): { impact: Impacted[]; beyondDepth: number } {
  const tests = new Set(head.graph.files.filter((file) => file.test).map((file) => file.path));
  for (const { id, test } of head.graph.symbols) if (test) tests.add(id);
  // All who use a class are worth naming when its hook changes, but not whenever a hook calls something that did.
  const nearby = (from: Reached): Dependent[] => next(from).filter(({ hook }) => !hook || !from.via);
  const reached = spreadSurely(starts, nearby, depth);
  const beyond = [...spread(starts, nearby, depth + 1).keys()].filter((id) => !reached.has(id));
  const impact = [...reached.values()]
    .flatMap((node): Impacted[] => {
      const chain = chainOf(node);
      const { id, certain, file, line } = node;
      return chain[0]
        ? [{ id, depth: node.depth, certain, via: chain[0], chain, file, line, test: tests.has(file) || tests.has(id) }]
        : [];
    })
    .sort(
      by(
        (each) => (each.certain ? 0 : 1),
        (each) => each.depth,
        (each) => each.file,
        (each) => each.line,
        (each) => each.id,
      ),
    );
  return { impact, beyondDepth: beyond.length };
}
