import { namesOf, quote } from "../../analysis/wording.ts";
import { groupBy } from "../../model/collections.ts";
import type { Change } from "../../model/diff.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import type { Comparison } from "../comparison.ts";
import type { Observation } from "../wording.ts";
import { baseEdgesOf, hasOutsideBase } from "./lineage.ts";
import { isPart, ownerNameOf, shown, type Types } from "./types.ts";

/** The types that a change may have left incomplete: those that changed or whose members did, and all below them. */
function typesTouched({ inHead }: Comparison, changes: Change[], before: Types, after: Types): SymbolRecord[] {
  const seeds = changes.flatMap(({ id, change, from }) => {
    if (change === "modified" && !after.graph.symbol(id)?.abstract)
      return after.graph.symbol(id)?.kind === "class" ? id : [];
    const old = before.graph.symbol(from ?? id);
    const overridden = before.graph
      .edgesFrom(old?.id ?? "")
      .flatMap(({ kind, to }) => (kind === "override" ? (before.graph.symbol(to)?.parent ?? []) : []));
    return [id, after.graph.symbol(id)?.parent ?? [], [old?.parent ?? [], overridden].flat().map(inHead)].flat();
  });
  const ids = new Set(seeds);
  for (const id of ids) for (const { kind, from } of after.graph.edgesTo(id)) if (kind === "inherit") ids.add(from);
  return [...ids].flatMap((id) => after.graph.symbol(id) ?? []);
}

/** Classes that newly lack a member which a base demands. */
export function missingImplementations(
  comparison: Comparison,
  changes: Change[],
  before: Types,
  after: Types,
): Observation[] {
  const inBase = new Map(changes.flatMap(({ id, from }) => (from ? [[id, from] as const] : [])));
  const { file, edgesFrom, edgesTo } = after.graph;
  return typesTouched(comparison, changes, before, after).flatMap((type): Observation[] => {
    const unmet = after.unmetBy(type.id);
    if (unmet.length === 0) return [];
    // A type that lacked something before is abstract in effect, or is completed in a way that cannot be read.
    const oldId = inBase.get(type.id) ?? type.id;
    if (before.unmetBy(oldId).length > 0) return [];
    const bases = baseEdgesOf(after.graph, type.id);
    const isInherited = bases.some(({ to }) => after.unmetBy(to).length > 0);
    // Where nothing marks a class as abstract, one that has heirs, or is new, may be meant so.
    const mayBeAbstract = unmet.every(({ abstract }) => abstract === "when-constructed");
    const isMade = edgesTo(type.id).some(({ kind }) => kind === "call" || kind === "reference");
    if (mayBeAbstract ? edgesTo(type.id).some(({ kind }) => kind === "inherit") : isInherited) return [];
    // An annotation, a macro or a generator may write members, and so may a part of the type that is not in sight.
    const mayHaveMore = (each: SymbolRecord): boolean =>
      each.kind === "enum" || each.startLine < each.line || isPart(each) || file(each.file)?.status !== "parsed";
    const lineage = [type, ...bases.flatMap(({ to }) => after.graph.symbol(to) ?? [])].filter(
      ({ kind }) => kind !== "interface",
    );
    const isApart = edgesFrom(type.id).some(
      (edge) => edge.kind === "inherit" && (edge.file !== type.file || edge.line > type.endLine),
    );
    const at =
      edgesFrom(type.id).find(({ kind, to }) => isApart && kind === "inherit" && to === unmet[0]?.parent) ?? type;
    return [
      {
        rule: "missing-implementation",
        file: at.file,
        line: at.line,
        message: `${shown(type)} does not implement ${namesOf(unmet.map(shown), 3)}.`,
        identity: type.id,
        doubtful: mayBeAbstract
          ? !isMade || !before.graph.symbol(oldId) || lineage.some(mayHaveMore)
          : isApart || hasOutsideBase(after.graph, type.id) || lineage.some(mayHaveMore),
      },
    ];
  });
}

/** Where a type fits an interface without saying so: those that no longer do, and that some code names together with it. */
export function lostFits({ differing, head, inHead }: Comparison, before: Types, after: Types): Observation[] {
  const grouped = new Set(head.graph.overrideGroups?.flatMap(({ bases }) => bases));
  const fits = differing.base.edges.filter(({ rule }) => rule === "fits-interface");
  const pairs = groupBy(
    fits,
    ({ from, to, file }) =>
      `${folderOf(file)}\0${ownerNameOf(before.graph.symbol(from) as SymbolRecord)}\0${before.graph.symbol(to)?.parent}`,
  );
  const { symbol, edgesTo } = after.graph;
  const usersOf = (id: string): string[] => edgesTo(id).flatMap(({ kind, from }) => (kind === "inherit" ? [] : from));
  return [...pairs.values()].flatMap((edges): Observation[] => {
    const isKept = ({ from, to }: Edge): boolean =>
      grouped.has(inHead(to)) || after.overridesOf(inHead(from)).some((each) => each.to === inHead(to));
    const [first] = edges;
    const wanted = symbol(inHead(before.graph.symbol(first?.to)?.parent ?? ""));
    if (!first || !wanted || edges.some(isKept)) return [];
    const name = ownerNameOf(before.graph.symbol(first.from) as SymbolRecord);
    const type = after.typesNamed(name).find(({ file }) => folderOf(file) === folderOf(inHead(first.file)));
    if (!type) return [];
    const own = new Set(
      [type, ...baseEdgesOf(after.graph, type.id).flatMap(({ to }) => symbol(to) ?? [])].flatMap((each) =>
        after.membersNamedFor(each).filter(({ file }) => folderOf(file) === folderOf(each.file)),
      ),
    );
    const served = new Set([...own].flatMap(({ id }) => after.overridesOf(id).map(({ to }) => to)));
    const members = after.membersOf(wanted);
    if (members.some(({ id }) => served.has(id) || grouped.has(id))) return [];
    const names = new Set([...own].map((each) => each.name));
    const lacking = members.filter((each) => !names.has(each.name));
    const users = new Set(usersOf(wanted.id));
    const user = usersOf(type.id).find((id) => users.has(id));
    if (!user || members.length === 0) return [];
    const why =
      lacking.length > 0
        ? `it lacks ${namesOf(
            lacking.map((each) => quote(each.name)),
            3,
          )}`
        : "a method's parameters differ";
    return [
      {
        rule: "missing-implementation",
        file: type.file,
        line: type.line,
        message: `${shown(type)} no longer fits ${shown(wanted)}: ${why}. ${quote(user)} names both.`,
        identity: `${type.id}\0${wanted.id}`,
        doubtful: true,
      },
    ];
  });
}
