import { certainImports, loopsAmong } from "../../analysis/cycles.ts";
import type { Hop } from "../../analysis/schema.ts";
import { plural, quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { Edge, Graph } from "../../model/graph.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";

export interface Loop {
  members: string[];
  /** It starts with the import that closes it. */
  loop: Hop[];
  /** The size of the largest cycle that it grew from. */
  grewFrom: number;
  /** The members that were not in that one. */
  joined: string[];
}

export const evidenceOf = (loop: Hop[]): FindingDraft["evidence"] =>
  loop.map(({ file, line, to }) => ({ file, line, to }));

/** The head's cycles that no one cycle of the base contains. Both sets of hops use the head's names. */
export function newLoops(before: Hop[], after: Hop[]): Loop[] {
  const oldGroupOf = new Map(
    loopsAmong(before).flatMap(({ members }) => members.map((member) => [member, members] as const)),
  );
  const oldSteps = new Set(before.map(({ from, to }) => `${from}\0${to}`));
  const oldMembers = new Set(before.flatMap(({ from, to }) => [from, to]));
  const widens = ({ from, to }: Hop): boolean =>
    !oldSteps.has(`${from}\0${to}`) && (!oldGroupOf.has(from) || oldGroupOf.get(from) !== oldGroupOf.get(to));
  return loopsAmong(after, widens).map(({ members, loop }) => {
    // Of several new imports on the loop, one that leads back into old code is the one that closes it.
    const closing = Math.max(
      0,
      loop.findIndex((hop) => widens(hop) && oldMembers.has(hop.to)),
    );
    const oldGroups = members.map((member): readonly string[] => oldGroupOf.get(member) ?? []);
    const largest = oldGroups.reduce((most, group) => (group.length > most.length ? group : most));
    return {
      members,
      loop: [...loop.slice(closing), ...loop.slice(0, closing)],
      grewFrom: largest.length,
      joined: members.filter((member) => oldGroupOf.get(member) !== largest),
    };
  });
}

const loadHops = (graph: Graph, place: (id: string) => string, among?: Edge[]): Hop[] =>
  certainImports(
    graph,
    among?.filter(({ kind }) => kind === "import"),
  )
    .betweenFiles.filter((hop) => hop.timing === "load")
    .map((hop) => ({ ...hop, from: place(hop.from), to: place(hop.to), file: place(hop.file) }));

/**
 * Whether a cycle grew only by new files that were split off its members: each took a symbol from one, or is imported by
 * one that got shorter, and imports nothing in the cycle that this one didn't.
 */
function grewBySplitting(
  { base, head, differing, inHead }: Comparison,
  { members, grewFrom, joined }: Loop,
  before: Hop[],
  after: Hop[],
): boolean {
  const oldLines = new Map(base.graph.files.map(({ path, lines }) => [inHead(path), lines]));
  if (grewFrom === 0 || joined.some((member) => oldLines.has(member))) return false;
  const { file, symbol } = indexed(head.graph);
  const inCycle = new Set(members);
  const receivers = new Set(
    differing.base.symbols.flatMap((old) =>
      inCycle.has(inHead(old.file)) ? (symbol(inHead(old.id))?.file ?? []) : [],
    ),
  );
  const oldSteps = new Set(before.map(({ from, to }) => `${from}\0${to}`));
  const hops = after.filter(({ from, to }) => inCycle.has(from) && inCycle.has(to));
  const [into, outOf] = [groupBy(hops, ({ to }) => to), groupBy(hops, ({ from }) => from)];
  const isPartOf = (part: string, whole: string): boolean =>
    (file(whole)?.lines ?? 0) < (oldLines.get(whole) ?? 0) &&
    (outOf.get(part) ?? []).every(({ to }) => to === whole || !oldLines.has(to) || oldSteps.has(`${whole}\0${to}`));
  return joined.every((part) => receivers.has(part) || into.get(part)?.some(({ from }) => isPartOf(part, from)));
}

/** Nearly any new code near a cycle of this many files joins it, and one change cannot be asked to untangle it. */
const LARGE_CYCLE = { files: 10, growth: 1.1 };

const barelyGrowsLargeCycle = ({ members, grewFrom }: Loop): boolean =>
  grewFrom >= LARGE_CYCLE.files && members.length <= grewFrom * LARGE_CYCLE.growth;

/** Load-time cycles that are new or have grown, and those that are resolved. */
export function cycleFindings(comparison: Comparison): FindingDraft[] {
  const { base, head, differing, inHead } = comparison;
  const stepsOf = (hops: Hop[]): string =>
    unique(hops.map(({ from, to }) => `${from}\0${to}`))
      .sort()
      .join("\0");
  const same = (id: string): string => id;
  if (
    stepsOf(loadHops(base.graph, inHead, differing.base.edges)) ===
    stepsOf(loadHops(head.graph, same, differing.head.edges))
  )
    return [];

  const [before, after] = [loadHops(base.graph, inHead), loadHops(head.graph, same)];
  const unread = new Set(base.graph.files.filter((file) => file.status !== "parsed").map((file) => inHead(file.path)));
  const created = newLoops(before, after).map((cycle): FindingDraft => {
    const { members, loop, grewFrom } = cycle;
    const isSplit = grewBySplitting(comparison, cycle, before, after);
    const { file, line, to } = loop[0] as Hop;
    // Other files may leave the cycle as this one joins it.
    const effect =
      grewFrom > 0 && grewFrom < members.length
        ? `grows a load-time cycle from ${grewFrom} to ${members.length} files`
        : `closes a load-time cycle of ${plural(members.length, "file")}`;
    // The base may have had the cycle too, in a part that could not be read.
    return {
      rule: "new-cycle",
      file,
      line,
      message: `Importing ${quote(to)} ${effect}${isSplit ? ", only because a file in it was split" : ""}.`,
      evidence: evidenceOf(loop),
      identity: `${file}\0${to}`,
      doubtful: unread.has(file) || barelyGrowsLargeCycle(cycle),
      harmless: isSplit,
    };
  });

  const stillCyclic = new Set(loopsAmong(after).flatMap(({ members }) => members));
  const readNow = new Map(head.graph.files.map((file) => [file.path, file.status === "parsed"]));
  const resolved = loopsAmong(before).flatMap(({ members }): FindingDraft[] => {
    const freed = members.filter((member) => !stillCyclic.has(member));
    const file = members.find((member) => readNow.has(member) && !stillCyclic.has(member));
    if (!file || members.some((member) => readNow.get(member) === false)) return [];
    const message =
      freed.length === members.length
        ? `A load-time cycle of ${plural(members.length, "file")} is resolved.`
        : `A load-time cycle shrinks from ${members.length} to ${members.length - freed.length} files.`;
    return [{ rule: "resolved-cycle", file, line: 1, message, identity: file }];
  });
  return [...created, ...resolved];
}
