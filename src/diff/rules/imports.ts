import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import type { RuleException } from "../../model/settings.ts";
import type { ResolvedImport } from "../imports.ts";
import { indirectChains } from "./indirect.ts";
import { type ChainRoles, chainRolesOf, type Judge, judgeOf } from "./judge.ts";
import { PACKAGE_PREFIX } from "./selection.ts";
import { endsOf, excuses, governs, isPossible, type RuleCheck, type Violation } from "./subject.ts";

/** The imports that lead from a file to what it may not have. */
interface Route {
  chain: ResolvedImport[];
  /** What it takes, where barrels pass that on. */
  name?: string;
  possible?: boolean;
}

/** An import of a folder is allowed if any file of it may be imported. */
function verdictOn(judge: Judge, file: string, edge: ResolvedImport): string | undefined {
  const verdicts = endsOf(edge).map((to) => judge(file, to));
  return verdicts.every(Boolean) ? verdicts[0] : undefined;
}

/** What a file may not import, and gets from a barrel that it may. */
function routesThroughBarrels(check: RuleCheck, judge: Judge, { isApprovedEntry }: ChainRoles, file: string): Route[] {
  const { rule, barrels, graph } = check;
  const { symbol, edgesIn } = indexed(graph);
  const direct = new Set(barrels.importsIn(file).flatMap((edge) => (governs(rule, edge) ? endsOf(edge) : [])));
  const isHidden = (end: string): boolean => !direct.has(end) && judge(file, end) !== undefined;
  const mayPass = (edge: ResolvedImport): boolean =>
    governs(rule, edge) && !isApprovedEntry(edge.to) && (edge.file !== file || !verdictOn(judge, file, edge));

  const own = barrels.mentionsIn(file).flatMap((mention): Route[] => {
    const { to, toFile, certain } = mention;
    const kind = symbol(to)?.kind;
    if (!isHidden(toFile) || (!rule.typeImports && (kind === "type" || kind === "interface"))) return [];
    const chain = barrels.chainTo(file, mention);
    return chain?.every(mayPass) ? [{ chain, name: kind ? qualifiedNameOf(to, toFile) : "", possible: !certain }] : [];
  });
  const uses = edgesIn(file).filter(({ kind, scope }) => kind !== "import" && scope === "external");
  const outside = [...groupBy(uses, ({ to }) => to).keys()].flatMap((name): Route[] => {
    const chain = isHidden(PACKAGE_PREFIX + name) && barrels.chainToPackage(file, name, mayPass);
    return chain ? [{ chain, name: "", possible: barrels.mayBeHanded(file, name) }] : [];
  });
  return [...own, ...outside];
}

function violationBy(check: RuleCheck, judge: Judge, roles: ChainRoles | undefined, route: Route): Violation[] {
  const { rule, selector, place } = check;
  const { chain, name } = route;
  const [{ file, line, to: next }, last] = [chain[0], chain.at(-1)] as [ResolvedImport, ResolvedImport];
  const why = verdictOn(judge, file, last);
  if (!why) return [];
  const possible = route.possible || chain.some(isPossible) || undefined;
  const isIndirect = chain.length > 1 && name === undefined;
  const verb = isIndirect ? (possible ? "may reach" : "reaches") : possible ? "may import" : "imports";
  const what = name ? `${quote(name)} of ${quote(last.to)}` : quote(last.to);
  const through = chain.length > 1 ? ` through ${quote(next)}` : "";
  // A chain is identified by the part that it ends in, since its last file can change with no new dependency.
  const toPart = `${place(file)}\0\0${place(roles?.targetOf(endsOf(last)[0] ?? "") ?? "")}`;
  const isExcusedBy = (exception: RuleException): boolean =>
    excuses(exception, selector, file, endsOf(last)) ||
    chain.some((hop) => excuses(exception, selector, hop.file, endsOf(hop)));
  const draft = {
    rule: rule.name,
    reason: rule.reason,
    file,
    line,
    message: `${quote(file)} ${verb} ${what}${through}, but ${why}.`,
    possible,
    evidence: chain.length > 1 ? chain.map(({ file, line, to }) => ({ file, line, to })) : undefined,
    identity: isIndirect ? toPart : `${place(file)}\0${place(last.to)}`,
  };
  return [{ draft, implies: [toPart], isExcusedBy }];
}

/** One for each import that breaks the rule, and one for each file and what it gets by a longer way. */
export function importViolations(check: RuleCheck): Violation[] {
  const { rule, selector, imports, graph, exceptions } = check;
  const [judge, roles] = [judgeOf(rule, selector), chainRolesOf(rule, selector)];
  const violationsBy = (routes: Route[]): Violation[] =>
    routes
      .flatMap((route) => violationBy(check, judge, roles, route))
      .filter(({ isExcusedBy }) => !exceptions.some(isExcusedBy));
  const found = violationsBy(imports.flatMap((edge) => (governs(rule, edge) ? { chain: [edge] } : [])));
  if (!roles) return found;

  const sources = graph.files.filter(({ path, test }) => (rule.tests || !test) && roles.isSource(path));
  const hidden = violationsBy([
    ...sources.flatMap(({ path }) => routesThroughBarrels(check, judge, roles, path)),
    ...(rule.follow === "indirect" ? indirectChains(check, roles).map((chain) => ({ chain })) : []),
  ]);
  // A possible violation must not stand in for a certain one.
  const known = new Map<string, boolean>();
  const note = ({ draft: { identity, possible }, implies = [] }: Violation): void => {
    for (const each of [identity, ...implies]) known.set(each, known.get(each) || !possible);
  };
  found.forEach(note);
  for (const violation of hidden.toSorted((a, b) => Number(!b.draft.possible) - Number(!a.draft.possible))) {
    const { identity, possible } = violation.draft;
    if (possible ? known.has(identity) : known.get(identity)) continue;
    note(violation);
    found.push(violation);
  }
  return found;
}
