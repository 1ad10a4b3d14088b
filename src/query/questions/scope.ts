import { z } from "zod";
import type { Catalogue, Ref } from "../../analysis/agents/catalogue.ts";
import { by, unique } from "../../model/collections.ts";
import { behaviourFields, refLine } from "../../report/levels.ts";
import { partlyRead, unreadFiles, unseenCallees, unseenCallers } from "../blind-spots.ts";
import {
  calleesOf,
  callerLine,
  callersOf,
  neighbourLine,
  referrersOf,
  relativesOf,
  touchesOf,
  touchLine,
} from "../neighbours.ts";
import { cutLists, defineQuery, indented, limitField, listing, targetField } from "../query.ts";
import { resolveTarget } from "../targets.ts";

/** The others in its class or file, nearest first; a module's are its own symbols. */
function siblingsOf(catalogue: Catalogue, id: string): Ref[] {
  const { parent, file = id, line = 1 } = catalogue.symbol(id) ?? {};
  return catalogue
    .membersOf(parent ?? file)
    .filter((symbol) => symbol.id !== id)
    .sort(by((symbol) => Math.abs(symbol.line - line)))
    .map((symbol) => catalogue.ref(symbol.id));
}

export const scope = defineQuery({
  summary: "show what a safe edit of a symbol needs: its callers, callees, overrides and siblings",
  input: z.object({ target: targetField, limit: limitField(12, "entries of each list") }),
  arguments: ["target"],
  answer(repository, { target: written, limit }) {
    const { catalogue } = repository;
    const id = resolveTarget(repository, written);
    const target = catalogue.card(id, "behavior");
    const signature = catalogue.symbol(id)?.signature;
    const callers = callersOf(catalogue, id);
    const lists = {
      callers,
      references: referrersOf(catalogue, id, callers),
      callees: calleesOf(catalogue, id),
      packages: unique(catalogue.edgesFrom(id).flatMap(({ scope, to }) => (scope === "external" ? to : []))),
      bases: relativesOf(catalogue, id, "to"),
      subtypes: relativesOf(catalogue, id, "from"),
      touches: touchesOf(catalogue, [id]),
      siblings: siblingsOf(catalogue, id),
    };
    const { data, notes } = cutLists(lists, limit);
    const [usedBy, uses] = signature === undefined ? ["imported by", "imports"] : ["callers", "callees"];
    return {
      data: { target: { ...target, signature }, ...data },
      lines: [
        [refLine(target), ...behaviourFields(target)].join(" "),
        ...indented(signature && target.source === undefined ? [signature] : []),
        ...(callers.length > 0 ? listing(usedBy, callers, limit, callerLine) : [`${usedBy}: none found`]),
        ...listing("named, but not called, by", lists.references, limit, callerLine),
        ...listing(uses, lists.callees, limit, neighbourLine),
        ...(lists.packages.length > 0 ? [`outside packages: ${data.packages.join(", ")}`] : []),
        ...listing("extends or overrides", lists.bases, limit, neighbourLine),
        ...listing("extended or overridden by", lists.subtypes, limit, neighbourLine),
        ...listing("touches", lists.touches, limit, touchLine),
        ...listing(
          "siblings",
          lists.siblings,
          limit,
          ({ type, short, name, line }) => `${type} ${short} ${name} :${line}`,
        ),
      ],
      notes: [
        ...notes,
        ...unseenCallers(catalogue, id),
        ...unseenCallees(catalogue, id),
        ...(partlyRead(catalogue, target.file).length > 0
          ? partlyRead(catalogue, target.file)
          : unreadFiles(catalogue, target.file)),
      ],
    };
  },
});
