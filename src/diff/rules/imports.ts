import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import type { RuleException } from "../../model/settings.ts";
import type { ResolvedImport } from "../imports.ts";
import { indirectChains } from "./indirect.ts";
import { type ChainRoles, chainRolesOf, type Judge, judgeOf } from "./judge.ts";
import { PACKAGE_PREFIX } from "./selection.ts";
import { endsOf, excuses, governs, isPossible, type Trial, type Violation } from "./subject.ts";

/** The imports that lead from a file to what it may not have. */
interface Route {
  chain: ResolvedImport[];
  /** What it takes, where barrels pass that on. */
  name?: string;
  possible?: boolean;
}

/** An import of a folder is in order if any file of it may be imported. */
function verdictOn(judge: Judge, file: string, edge: ResolvedImport): string | undefined {
  const verdicts = endsOf(edge).map((to) => judge(file, to));
  return verdicts.every(Boolean) ? verdicts[0] : undefined;
}

/** What a file may not import, and gets from a barrel that it may. */
function routesThroughBarrels(trial: Trial, judge: Judge, { isDoor }: ChainRoles, file: string): Route[] {
  const { rule, barrels, graph } = trial;
  const { symbol, edgesIn } = indexed(graph);
  const direct = new Set(barrels.importsIn(file).flatMap((edge) => (governs(rule, edge) ? endsOf(edge) : [])));
  const isHidden = (end: string): boolean => !direct.has(end) && judge(file, end) !== undefined;
  const mayPass = (edge: ResolvedImport): boolean =>
    governs(rule, edge) && !isDoor(edge.to) && (edge.file !== file || !verdictOn(judge, file, edge));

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

function violationBy(trial: Trial, judge: Judge, roles: ChainRoles | undefined, route: Route): Violation[] {
  const { rule, selector, place } = trial;
  const { chain, name } = route;
  const [{ file, line, to: next }, last] = [chain[0], chain.at(-1)] as [ResolvedImport, ResolvedImport];
  const why = verdictOn(judge, file, last);
  if (!why) return [];
  const possible = route.possible || chain.some(isPossible) || undefined;
  const isIndirect = chain.length > 1 && name === undefined;
  const verb = isIndirect ? (possible ? "may reach" : "reaches") : possible ? "may import" : "imports";
  const what = name ? `${quote(name)} of ${quote(last.to)}` : quote(last.to);
  const through = chain.length > 1 ? ` through ${quote(next)}` : "";
  // One chain to a part says all: which of its files is nearest shifts with changes that add no dependency.
  const toPart = `${place(file)}\0\0${place(roles?.targetOf(endsOf(last)[0] ?? "") ?? "")}`;
  const isExcusedBy = (exception: RuleException): boolean =>
    excuses(exception, selector, file, endsOf(last)) ||
    chain.some((hop) => excuses(exception, selector, hop.file, endsOf(hop)));
  const observation = {
    rule: rule.name,
    reason: rule.reason,
    file,
    line,
    message: `${quote(file)} ${verb} ${what}${through}, but ${why}.`,
    possible,
    evidence: chain.length > 1 ? chain.map(({ file, line, to }) => ({ file, line, to })) : undefined,
    identity: isIndirect ? toPart : `${place(file)}\0${place(last.to)}`,
  };
  return [{ observation, implies: [toPart], isExcusedBy }];
}

/** One for each import that breaks the rule, and one for each file and what it gets by a longer way. */
export function importViolations(trial: Trial): Violation[] {
  const { rule, selector, imports, graph, exceptions } = trial;
  const [judge, roles] = [judgeOf(rule, selector), chainRolesOf(rule, selector)];
  const violationsBy = (routes: Route[]): Violation[] =>
    routes
      .flatMap((route) => violationBy(trial, judge, roles, route))
      .filter(({ isExcusedBy }) => !exceptions.some(isExcusedBy));
  const found = violationsBy(imports.flatMap((edge) => (governs(rule, edge) ? { chain: [edge] } : [])));
  if (!roles) return found;

  const sources = graph.files.filter(({ path, test }) => (rule.tests || !test) && roles.isSource(path));
  const hidden = violationsBy([
    ...sources.flatMap(({ path }) => routesThroughBarrels(trial, judge, roles, path)),
    ...(rule.follow === "indirect" ? indirectChains(trial, roles).map((chain) => ({ chain })) : []),
  ]);
  // A possible violation must not stand in for a certain one.
  const known = new Map<string, boolean>();
  const note = ({ observation: { identity, possible }, implies = [] }: Violation): void => {
    for (const each of [identity, ...implies]) known.set(each, known.get(each) || !possible);
  };
  found.forEach(note);
  for (const violation of hidden.toSorted(
    (a, b) => Number(!b.observation.possible) - Number(!a.observation.possible),
  )) {
    const { identity, possible } = violation.observation;
    if (possible ? known.has(identity) : known.get(identity)) continue;
    note(violation);
    found.push(violation);
  }
  return found;
}
