import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { by, memoize } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import type { Graph, Project, SymbolRecord } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { HAS_MEMBERS, isCallableFromOutside } from "../../model/members.ts";
import { isInside } from "../../model/paths.ts";
import { signatureLines, signatureParts } from "../../report/wording/diff.ts";
import type { Comparison } from "../comparison.ts";
import { graphWith, pairBy, usersOfSymbols } from "./entities.ts";
import { memberChangeTest, membersWithInherited } from "./members.ts";

interface Export {
  name: string;
  symbol: SymbolRecord;
  project: Project;
}

/** What named packages offer. One that is private, or that serves endpoints, is an application and has no importers. */
function exportsOf(graph: Graph): Export[] {
  const index = indexed(graph);
  const { symbol, isTest } = index;
  const nearestFirst = graph.projects.toSorted(by(({ folder }) => -folder.length));
  const projectOf = memoize((file: string) =>
    nearestFirst.find(({ folder, family }) => family === index.languageOf(file)?.family && isInside(file, folder)),
  );
  const applications = new Set(
    graph.relations.flatMap(({ kind, codeFile }) =>
      kind === "routes-to" && codeFile && !isTest(codeFile) ? (projectOf(codeFile) ?? []) : [],
    ),
  );
  const found = new Map<string, Export>();
  for (const { file, exports = [] } of graph.entrySignals) {
    const project = exports.length > 0 && !isTest(file) ? projectOf(file) : undefined;
    if (!project?.name || project.private || applications.has(project)) continue;
    for (const each of exports.flatMap((id) => symbol(id) ?? []))
      found.set(`${project.name} ${each.id}`, { name: qualifiedNameOf(each.id, each.file), symbol: each, project });
  }
  return [...found.values()];
}

const membersOf = (graph: Graph, { name, symbol, project }: Export): Export[] =>
  (HAS_MEMBERS.has(symbol.kind) ? membersWithInherited(graph, symbol.id) : [])
    .filter((member) => member.exported || isCallableFromOutside(member, indexed(graph).symbol(member.parent)))
    .map((member) => ({ name: `${name}.${member.name}`, symbol: member, project }));

/** A parameter with a default, a question mark, or dots or stars for the rest. */
const OPTIONAL = /=(?!>)|^\w+\?|^\*|\.\.\./;

const OPTIONAL_MEMBER = /^(readonly )?\w+\?/;

/** The members of the object types that a signature spells out, and what stands between those. */
const memberParts = (signature: string): string[] => signature.split(/\s*[;{}]\s*/).filter(Boolean);

/** Whether all that was there still is, in its order, and callers may leave out what is new. */
export function onlyGainsOptions(before: string, after: string): boolean {
  const holdsFor = (partsOf: (signature: string) => string[], optional: RegExp): boolean => {
    const [old, now] = [partsOf(before), partsOf(after)];
    return now.filter((part) => old.includes(part) || !optional.test(part)).join() === old.join();
  };
  return holdsFor(signatureParts, OPTIONAL) || holdsFor(memberParts, OPTIONAL_MEMBER);
}

export function exportChanges(comparison: Comparison): ContractChange[] {
  const { base, head, differing, changedFiles } = comparison;
  if (changedFiles.length + differing.head.symbols.length === 0) return [];
  const nameOf = ({ project, name }: Export): string => `${project.name} ${name}`;
  // Of overloads and other namesakes, those that are alike find each other first.
  const pair = (olds: Export[], news: Export[]): ReturnType<typeof pairBy<Export>> =>
    pairBy(olds, news, (each) => `${nameOf(each)} ${each.symbol.signatureHash}`, nameOf);
  const [olds, news] = [exportsOf(base.graph), exportsOf(head.graph)];
  // A package that is new, or no longer counts as published, would list all that it has.
  const [had, has] = [olds, news].map((all) => new Set(all.map(({ project }) => project.name)));
  const [before = [], after = []] = [olds, news].map((all) =>
    all.filter(({ project: { name } }) => had?.has(name) && has?.has(name)),
  );
  const outer = pair(before, after);
  const mayHaveOtherMembers = memberChangeTest(comparison);
  const inner = outer.kept
    .filter(
      ([{ symbol: old }, { symbol: now }]) => old.id !== now.id || old.kind !== now.kind || mayHaveOtherMembers(now.id),
    )
    .map(([old, now]) => pair(membersOf(base.graph, old), membersOf(head.graph, now)));

  // A member of a base is told once, and not for each class that inherits it.
  const told = new Set<SymbolRecord>();
  const of = (each: Export, change: ContractChange["change"], more?: Partial<ContractChange>): ContractChange[] => {
    const { name, symbol } = each;
    if (told.has(symbol)) return [];
    told.add(symbol);
    const users = usersOfSymbols(graphWith(comparison, change), [symbol.id]);
    const { file, line } = symbol;
    return [{ kind: "export", name, change, breaking: change === "removed", file, line, users, ...more }];
  };
  return [outer, ...inner].flatMap(({ removed, added, kept }) => {
    const successors = new Map(added.map(({ symbol, name }) => [symbol.id, name]));
    return [
      ...removed.flatMap((old) => {
        const renamedTo = successors.get(comparison.inHead(old.symbol.id));
        // The old name may live on as an alias, which the graph does not list.
        return of(old, "removed", { renamedTo, possible: renamedTo ? true : undefined });
      }),
      ...added.flatMap((now) => of(now, "added")),
      ...kept.flatMap(([{ symbol: old }, now]) => {
        const signature = { before: old.signature, after: now.symbol.signature };
        if (old.signatureHash === now.symbol.signatureHash || signature.before === signature.after) return [];
        const breaking = !onlyGainsOptions(signature.before, signature.after);
        const detail = signatureLines(signature)
          .map(([label, text]) => `${label} ${quote(text)}`)
          .join(", ");
        // Types are not compared, so another one may still fit.
        return of(now, "changed", { breaking, possible: breaking || undefined, detail });
      }),
    ];
  });
}
