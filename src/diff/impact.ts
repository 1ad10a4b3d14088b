import { chainOf, type Dependent, dependentsOf, SPREADING, type WalkOrigin } from "../graph/dependents.ts";
import { indexed, NONE } from "../graph/indexed.ts";
import { by } from "../model/collections.ts";
import type { Impacted } from "../model/diff.ts";
import type { FoundChange } from "./changes.ts";
import type { Comparison } from "./comparison.ts";

/** A change that can affect other code, with the kinds of edge that its impact spreads along. */
export type ImpactStart = FoundChange & WalkOrigin;

/** To the code that embeds it, a source file is data, of which any change counts. */
function embeddedSources({ head, changedFiles }: Comparison, changes: FoundChange[]): ImpactStart[] {
  const { file, edgesTo } = indexed(head.graph);
  const spreading = new Set(changes.flatMap(({ id, spreads }) => (spreads ? id : [])));
  return changedFiles.flatMap(({ path }): ImpactStart[] => {
    if (!file(path) || spreading.has(path) || !edgesTo(path).some(({ rule }) => rule === "embedded-file")) return [];
    const change = { id: path, file: path, line: 1, kind: "asset", change: "modified", test: false } as const;
    return [{ ...change, spreads: true, spreading: SPREADING.body }];
  });
}

export function startsOf(comparison: Comparison, changes: FoundChange[]): ImpactStart[] {
  const { base, head, inHead } = comparison;
  const isPresent = (id: string): boolean => indexed(head.graph).nodeOf(id) !== NONE;

  /** Only the base knows who used what is now gone, or under another name. */
  const formerUsers = ({ id, from, file }: FoundChange): Dependent[] =>
    dependentsOf(base.graph)
      .directlyOn(from ?? id, id === file ? SPREADING.module : SPREADING.signature)
      .map((each) => ({ ...each, id: inHead(each.id), file: inHead(each.file) }))
      .filter((each) => isPresent(each.id));

  return changes
    .filter((change) => change.spreads)
    .map((start): ImpactStart => {
      const { id, from, file, change } = start;
      const spreading = SPREADING[id === file ? "module" : change === "signature" ? "signature" : "body"];
      return { ...start, spreading, others: isPresent(id) && !from ? undefined : formerUsers(start) };
    })
    .concat(embeddedSources(comparison, changes));
}

/** What reaches the changes within `depth` steps, and is not itself among them. */
export function findImpact(
  { head }: Comparison,
  starts: ImpactStart[],
  depth: number,
): { impact: Impacted[]; beyondDepth: number } {
  if (starts.length === 0) return { impact: [], beyondDepth: 0 };
  const { isTest } = indexed(head.graph);
  const dependents = dependentsOf(head.graph);
  const reached = dependents.spreadSurely(starts, depth);
  const impact = [...reached.values()]
    .flatMap((node): Impacted[] => {
      const chain = chainOf(node);
      const { id, certain, file, line } = node;
      return chain[0]
        ? [{ id, depth: node.depth, certain, via: chain[0], chain, file, line, test: isTest(file) || isTest(id) }]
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
  return { impact, beyondDepth: dependents.countAt(starts, depth + 1) };
}
