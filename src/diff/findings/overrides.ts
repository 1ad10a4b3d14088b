import { quote } from "../../analysis/wording.ts";
import type { Edge, Graph, SymbolRecord } from "../../model/graph.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { baseEdgesOf, hasOutsideBase, isRootMember } from "./lineage.ts";
import { shown, type Types } from "./types.ts";

/** Overrides that cannot take the calls of what they override, and those that now override nothing. */
export function brokenOverrides(
  { base, head, differing, inHead }: Comparison,
  before: Types,
  after: Types,
): FindingDraft[] {
  const unfit = ({ edges }: Graph): Edge[] => edges.filter(({ kind, misfit }) => misfit && kind === "override");
  const { symbol } = after.graph;
  const finding = (member: SymbolRecord, message: string, doubtful: boolean): FindingDraft => ({
    rule: "broken-override",
    file: member.file,
    line: member.line,
    message: `${shown(member)} ${message}`,
    identity: member.id,
    doubtful,
  });
  const known = new Set(unfit(base.graph).map(({ from }) => inHead(from)));
  const misfits = unfit(head.graph).flatMap(({ from, to }) => {
    const [member, hidden] = [symbol(from), symbol(to)];
    if (!member || !hidden || known.has(from) || after.graph.isTest(from)) return [];
    return finding(
      member,
      `does not fit ${quote(hidden.signature)}, which it overrides in ${quote(hidden.file)}.`,
      true,
    );
  });

  const orphans = differing.base.edges.flatMap(({ kind, from, to, certainty }) => {
    const [member, old] =
      kind === "override" && certainty === "certain" ? [symbol(inHead(from)), before.graph.symbol(to)] : [];
    if (!member || !old || after.overridesOf(member.id).length > 0) return [];
    const [was, successor] = [before.graph.symbol(from), symbol(inHead(to))];
    const bases = member.parent === undefined ? [] : baseEdgesOf(after.graph, member.parent);
    if (member.name !== was?.name || !bases.some((edge) => edge.to === inHead(old.parent ?? ""))) return [];
    // One that doesn't say that it overrides may stand by itself, unless the callers now go by another name.
    const wasRenamed =
      successor !== undefined && successor.name !== old.name && successor.parent === inHead(old.parent ?? "");
    const isReplaced =
      wasRenamed && after.membersOf(symbol(member.parent) as SymbolRecord).some(({ name }) => name === successor.name);
    if (!member.overrides && (!wasRenamed || isReplaced)) return [];
    const fate = !successor ? "is removed" : `is now ${quote(wasRenamed ? successor.name : successor.signature)}`;
    const isUnseen =
      hasOutsideBase(after.graph, member.parent ?? "") ||
      bases.some(({ toFile = "" }) => after.graph.file(toFile)?.status !== "parsed");
    const isProven =
      member.overrides && !isUnseen && !isRootMember(member.name) && !/^(clone|finalize)$/.test(member.name);
    return finding(
      member,
      `overrides nothing any more: ${shown(old)} ${fate}.`,
      !isProven || (successor?.signatureHash === member.signatureHash && !wasRenamed),
    );
  });
  return [...new Map([...orphans, ...misfits].map((each) => [each.identity, each])).values()];
}
