import { stemOf } from "../../analysis/conventions.ts";
import { firstSentence } from "../../analysis/module-summary.ts";
import { isRanked } from "../../analysis/ranks.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { FileRecord, SymbolRecord } from "../../model/graph.ts";
import { isProcedure, isRoutine } from "../../model/members.ts";
import { looseName } from "../../model/operations.ts";
import type { AtlasContext } from "../shared/context.ts";
import { spokenNameOf } from "./names.ts";
import type { StopDeclaration } from "./schema.ts";

/** What a declaration's weight is multiplied by, if the file is named after it, if it is private, and if it runs no code. */
const NAMESAKE = 3;
const PRIVATE = 0.4;
const INERT = 0.5;
const MOST_MEMBERS = 6;

const isPlainRoutine = (symbol: SymbolRecord): boolean => isRoutine(symbol) && symbol.kind !== "constructor";
const linesOf = ({ startLine, endLine }: SymbolRecord): number => endLine - startLine + 1;

/** The outermost declarations of a module, each before its members. In Go and Rust, those stand outside their type. */
function familiesIn(symbols: SymbolRecord[]): SymbolRecord[][] {
  const namespaces = new Set(symbols.filter(({ kind }) => kind === "namespace").map(({ id }) => id));
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const headOf = (symbol: SymbolRecord): SymbolRecord => {
    const owner = byId.get(symbol.parent ?? "");
    return owner && !namespaces.has(owner.id) ? headOf(owner) : symbol;
  };
  const declared = symbols.filter(({ id, test }) => !test && !namespaces.has(id));
  return [...groupBy(declared, headOf)].map(([head, all]) => [head, ...all.filter((each) => each !== head)]);
}

/** How many other modules of the product are sure to use any of some symbols. */
function userCount({ index }: AtlasContext, symbols: SymbolRecord[]): number {
  const uses = symbols.flatMap(({ id }) => index.edgesTo(id));
  const users = uses.filter(({ certainty, file, toFile }) => {
    const user = index.file(file);
    return certainty === "certain" && file !== toFile && user && isRanked(user);
  });
  return new Set(users.map(({ file }) => file)).size;
}

/** Possible calls count too: most calls of a method that can be overridden are no more than that. */
function callerCount({ index }: AtlasContext, { id }: SymbolRecord): number {
  const calls = index.edgesTo(id).filter(({ kind, rule }) => kind === "call" && rule !== "name-only");
  return new Set(calls.map(({ from }) => from).filter((from) => !index.isTest(from))).size;
}

/** What a module is about: for Home, where the program starts; otherwise its declaration that is longest and most used. */
export function mainSubjectOf(context: AtlasContext, file: FileRecord, isHome: boolean): SymbolRecord | undefined {
  const isWhole = ({ startLine, endLine }: SymbolRecord): boolean =>
    !file.problems?.some(({ line = 0 }) => startLine <= line && line <= endLine);
  const start = isHome ? context.entries.find((entry) => entry.file === file.path)?.symbol : undefined;
  const weighed = familiesIn(context.modules.symbolsIn(file.path)).flatMap((family) => {
    const [head, ...members] = family as [SymbolRecord, ...SymbolRecord[]];
    const outside = members.filter(({ startLine }) => startLine < head.startLine || startLine > head.endLine);
    const lines = [head, ...outside].reduce((sum, each) => sum + linesOf(each), 0);
    const weight =
      Math.sqrt(lines) *
      Math.log2(2 + userCount(context, family)) *
      (looseName(head.name) === looseName(stemOf(file.path).replace(/[-.]/g, "")) ? NAMESAKE : 1) *
      (head.exported ? 1 : PRIVATE) *
      (family.some(isPlainRoutine) ? 1 : INERT);
    return isWhole(head) ? { head, weight } : [];
  });
  return weighed.sort(
    by(
      ({ head }) => Number(head.id !== start || linesOf(head) === 1),
      ({ weight }) => -weight,
    ),
  )[0]?.head;
}

/** A symbol as a stop teaches it, with the methods that most of the product's code calls. */
export function declarationOf(context: AtlasContext, symbol: SymbolRecord): StopDeclaration {
  const { id, kind, signature, startLine, endLine } = symbol;
  const members = context.index
    .membersOf(id)
    .filter(({ kind, exported }) => (kind === "method" && exported) || isProcedure({ kind }))
    .map((member) => ({ member, callers: callerCount(context, member) }))
    .filter(({ member, callers }) => callers > 0 && !member.name.startsWith("_"))
    .sort(
      by(
        ({ callers }) => -callers,
        ({ member }) => -linesOf(member),
      ),
    )
    .slice(0, MOST_MEMBERS)
    .map(({ member }) => ({ id: member.id, name: member.name }));
  const name = spokenNameOf(symbol);
  return { id, name, kind, signature, startLine, endLine, summary: firstSentence(symbol.doc), members };
}
