import { namesOf, quote } from "../../analysis/wording.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { baseEdgesOf } from "./lineage.ts";
import { ownerNameOf, shown, type Types } from "./types.ts";

/** The head's types and interfaces that fitted each other in the base, in the files whose edges differ. */
function formerFits({ differing, inHead }: Comparison, before: Types, after: Types): [SymbolRecord, SymbolRecord][] {
  const pairs = new Map<string, [SymbolRecord, SymbolRecord]>();
  for (const { rule, from, to, file } of differing.base.edges) {
    const method = rule === "fits-interface" ? before.graph.symbol(from) : undefined;
    if (!method) continue;
    const type = after.typesNamed(ownerNameOf(method)).find((each) => folderOf(each.file) === folderOf(inHead(file)));
    const wanted = after.graph.symbol(inHead(before.graph.symbol(to)?.parent ?? ""));
    if (type && wanted) pairs.set(`${type.id}\0${wanted.id}`, [type, wanted]);
  }
  return [...pairs.values()];
}

/** A type's members and those of the types that it embeds, from all the files of their packages. */
function methodsOf(types: Types, type: SymbolRecord): SymbolRecord[] {
  const embedded = baseEdgesOf(types.graph, type.id).flatMap(({ to }) => types.graph.symbol(to) ?? []);
  return [type, ...embedded].flatMap((each) =>
    types.membersNamedFor(each).filter(({ file }) => folderOf(file) === folderOf(each.file)),
  );
}

/** Types that no longer fit an interface. A fit may be chance, so one counts only if some code names both. */
export function lostFits(comparison: Comparison, before: Types, after: Types): FindingDraft[] {
  const grouped = new Set(comparison.head.graph.overrideGroups?.flatMap(({ bases }) => bases));
  const usersOf = ({ id }: SymbolRecord): string[] =>
    after.graph.edgesTo(id).flatMap(({ kind, from }) => (kind === "inherit" ? [] : from));
  return formerFits(comparison, before, after).flatMap(([type, wanted]): FindingDraft[] => {
    const [own, demanded] = [methodsOf(after, type), after.membersOf(wanted)];
    const served = new Set(own.flatMap(({ id }) => [id, ...after.overridesOf(id).map(({ to }) => to)]));
    if (demanded.length === 0 || demanded.some(({ id }) => served.has(id) || grouped.has(id))) return [];
    const users = new Set(usersOf(wanted));
    const user = usersOf(type).find((id) => users.has(id));
    if (!user) return [];
    const names = new Set(own.map(({ name }) => name));
    const lacking = demanded.flatMap(({ name }) => (names.has(name) ? [] : quote(name)));
    const why = lacking.length > 0 ? `: it lacks ${namesOf(lacking, 3)}` : "";
    return [
      {
        rule: "missing-implementation",
        file: type.file,
        line: type.line,
        message: `${shown(type)} no longer fits ${shown(wanted)}${why}. ${quote(user)} names both.`,
        identity: `${type.id}\0${wanted.id}`,
        doubtful: true,
      },
    ];
  });
}
