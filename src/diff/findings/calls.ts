import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { memoize } from "../../model/collections.ts";
import type { Change } from "../../model/diff.ts";
import type { Edge, Graph, Mismatch } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { LineTracker, oncePerFile } from "./sites.ts";

const misfits = ({ edges }: Graph): Edge[] => edges.filter(({ kind, misfit }) => misfit && kind !== "override");

function explain({ is, name = "" }: Mismatch): string {
  if (is === "unknown") return `there is no parameter ${quote(name)}`;
  if (is === "surplus") return "it passes too many arguments";
  // A parameter that is a pattern has no name.
  return /^[\p{L}_$]/u.test(name) ? `it gives no ${quote(name)}` : "it passes too few arguments";
}

/** Calls that newly don't fit their target: `stale-caller` where the target changed, `bad-call` where the call did. */
export function unfitCalls(comparison: Comparison, changes: Change[]): FindingDraft[] {
  const { base, head, inHead } = comparison;
  const unfit = misfits(head.graph);
  if (unfit.length === 0) return [];
  const [before, after] = [indexed(base.graph), indexed(head.graph)];
  const retyped = new Set(changes.flatMap(({ id, signature }) => (signature ? id : [])));
  const edited = new Set(changes.map(({ id }) => id));
  // A call that didn't fit before either is more likely our misreading than the author's fault.
  const unfitBefore = new Set(misfits(base.graph).map(({ from, to }) => `${inHead(from)}\0${inHead(to)}`));
  const sites = new LineTracker(comparison);
  const unedited = memoize(
    (from: string) =>
      new Set(before.edgesFrom(from).flatMap((edge) => (edge.kind === "call" ? (sites.inHead(edge)?.line ?? []) : []))),
  );
  const calledBefore = (from: string, to: string): boolean =>
    before.edgesFrom(from).some((edge) => inHead(edge.to) === to);
  return oncePerFile(
    unfit.flatMap(({ from, to, toFile = "", file, line, mismatch }): FindingDraft[] => {
      const target = after.symbol(to);
      if (!target || unfitBefore.has(`${from}\0${to}`)) return [];
      // A call that stands as it did may now reach another target, as when its overload is removed.
      const isStale = retyped.has(to) || !edited.has(from) || (unedited(from).has(line) && !calledBefore(from, to));
      const callee = quote(qualifiedNameOf(to, toFile));
      return [
        {
          rule: isStale ? "stale-caller" : "bad-call",
          file,
          line,
          message: `This call of ${callee} ${isStale ? "no longer fits" : "does not fit"} ${quote(target.signature)}${mismatch ? `: ${explain(mismatch)}` : ""}.`,
          identity: `${file}\0${to}`,
        },
      ];
    }),
  );
}
