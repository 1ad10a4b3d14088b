import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import type { Change } from "../../model/diff.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";
import { isDataMember } from "../../model/members.ts";
import type { Comparison } from "../comparison.ts";

/** A use of a member that is gone. It is `doubtful` where any assignment could still make the member. */
export interface LostUse {
  member: string;
  name: string;
  file: string;
  line: number;
  doubtful: boolean;
}

function hasOutsideBase({ edgesFrom }: IndexedGraph, type: string): boolean {
  const lineage = new Set([type]);
  for (const id of lineage) {
    for (const { kind, scope, to } of edgesFrom(id)) {
      if (kind !== "inherit") continue;
      if (scope !== "project") return true;
      lineage.add(to);
    }
  }
  return false;
}

/** A class's method may also come from a macro, an annotation or a catch-all, and a field from an outside base. */
function mustBeDeclared(member: SymbolRecord, before: IndexedGraph, after: IndexedGraph, owner: SymbolRecord): boolean {
  if (after.file(owner.file)?.status !== "parsed") return false;
  if (!isDataMember(member, before.symbol) && owner.kind !== "interface") return false;
  return member.kind === "constant" || !hasOutsideBase(after, owner.id);
}

/**
 * Code that surely used a member, is as it was, and now reaches nothing of that name. This needs no proof from the
 * linker that the name is absent, which it has only for closed types, and does not seek for a name that no symbol has.
 */
export function lostUses({ base, head, inHead }: Comparison, changes: Change[]): LostUse[] {
  const [before, after] = [indexed(base.graph), indexed(head.graph)];

  const lineInHead = ({ from, file, line, name }: Edge): number | undefined => {
    const [old, now] = [before.symbol(from), after.symbol(inHead(from))];
    if (old && (old.bodyHash !== now?.bodyHash || old.signatureHash !== now.signatureHash)) return undefined;
    if (after.edgesFrom(inHead(from)).some((edge) => edge.name === name && edge.scope !== "unresolved"))
      return undefined;
    const shifted = old && now ? line + now.line - old.line : line;
    const [was, is] = [base.textOf(file).split("\n")[line - 1], head.textOf(inHead(file)).split("\n")[shifted - 1]];
    return was?.trim() === is?.trim() ? shifted : undefined;
  };

  return changes.flatMap(({ id, change, from }) => {
    const member = before.symbol(change === "removed" ? id : from);
    const owner = member?.parent === undefined ? undefined : after.symbol(inHead(member.parent));
    if (!member || !owner || (from && after.symbol(id)?.name === member.name)) return [];
    if (!mustBeDeclared(member, before, after, owner)) return [];
    // A field that only assignments declare has no code of its own.
    const doubtful = member.bodyHash === "";
    return before.edgesTo(member.id).flatMap((edge): LostUse | [] => {
      // Which method runs behind an interface is open, but not which one the call names.
      const isSure = edge.certainty === "certain" || (owner.kind === "interface" && edge.rule === "declared-type");
      const isUse = isSure && (edge.kind === "reference" || edge.kind === "call");
      const line = isUse ? lineInHead(edge) : undefined;
      return line ? { member: member.id, name: member.name, file: inHead(edge.file), line, doubtful } : [];
    });
  });
}
