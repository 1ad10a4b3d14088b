import { namesOf } from "../../analysis/wording.ts";
import type { Change } from "../../model/diff.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { baseEdgesOf, hasOutsideBase, isPart } from "./lineage.ts";
import { shown, type Types } from "./types.ts";

/** The types that changed or whose members did, and all below them. */
function typesTouched({ inHead }: Comparison, changes: Change[], before: Types, after: Types): SymbolRecord[] {
  const ownerBefore = (id: string): string | [] => before.graph.symbol(id)?.parent ?? [];
  const ids = new Set(
    changes.flatMap(({ id, from = id }) => {
      // A member that is declared apart from its type is known by what it overrode.
      const formerOwners = [from, ...before.overridesOf(from).map(({ to }) => to)].flatMap(ownerBefore);
      return [id, after.graph.symbol(id)?.parent ?? id, ...formerOwners.map(inHead)];
    }),
  );
  for (const id of ids) for (const { kind, from } of after.graph.edgesTo(id)) if (kind === "inherit") ids.add(from);
  return [...ids].flatMap((id) => after.graph.symbol(id) ?? []);
}

/** Whether an annotation, a generator, an enum's constants, or a base or part that is out of sight may add members. */
function mayHaveMore({ graph }: Types, type: SymbolRecord): boolean {
  const bases = baseEdgesOf(graph, type.id).flatMap(({ to }) => graph.symbol(to) ?? []);
  return [type, ...bases.filter(({ kind }) => kind !== "interface")].some(
    (each) =>
      each.kind === "enum" || each.startLine < each.line || isPart(each) || graph.file(each.file)?.status !== "parsed",
  );
}

/** Classes that newly lack a member which a base demands. */
export function missingImplementations(
  comparison: Comparison,
  changes: Change[],
  before: Types,
  after: Types,
): FindingDraft[] {
  const inBase = new Map(changes.flatMap(({ id, from }) => (from ? [[id, from] as const] : [])));
  const { edgesFrom, edgesTo } = after.graph;
  return typesTouched(comparison, changes, before, after).flatMap((type): FindingDraft[] => {
    const unmet = after.unmetBy(type.id);
    const oldId = inBase.get(type.id) ?? type.id;
    // A type that lacked something before is abstract in effect, or is completed in a way that cannot be read.
    if (unmet.length === 0 || before.unmetBy(oldId).length > 0) return [];
    const uses = new Set(edgesTo(type.id).map(({ kind }) => kind));
    // Where nothing marks a class as abstract, one that has subclasses is taken to be, and one that is new or unused may be.
    const mayBeAbstract = unmet.every(({ abstract }) => abstract === "when-constructed");
    const isToldAbove = baseEdgesOf(after.graph, type.id).some(({ to }) => after.unmetBy(to).length > 0);
    if (mayBeAbstract ? uses.has("inherit") : isToldAbove) return [];
    // A block apart from the type may get its members from a macro.
    const block = edgesFrom(type.id).find(
      ({ kind, to, file, line }) =>
        kind === "inherit" &&
        to === unmet[0]?.parent &&
        (file !== type.file || line > type.endLine || line < type.startLine),
    );
    const isUnproven = mayBeAbstract
      ? uses.size === 0 || !before.graph.symbol(oldId)
      : block !== undefined || hasOutsideBase(after.graph, type.id);
    const { file, line } = block ?? type;
    return [
      {
        rule: "missing-implementation",
        file,
        line,
        message: `${shown(type)} does not implement ${namesOf(unmet.map(shown), 3)}.`,
        identity: type.id,
        doubtful: isUnproven || mayHaveMore(after, type),
      },
    ];
  });
}
