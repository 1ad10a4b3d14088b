import { cyclicGroups, digraphOf, levelsFrom } from "../../graph/digraph.ts";
import { append, by, groupBy } from "../../model/collections.ts";
import type { Component } from "../shared/components/schema.ts";
import type { AtlasContext } from "../shared/context.ts";
import { layeringOrder } from "../shared/diagrams/choose-arrows.ts";
import type { EdgeOf } from "./import-edges.ts";
import type { Matrix, MatrixCell } from "./schema.ts";

const MAX_MEMBERS = 40;
const MAX_LISTED = 60;

type Import = MatrixCell["imports"][number];

/** An import, where the chains of components of its two modules part. */
interface Crossing {
  from: string;
  to: string;
  language: string;
  stated: Import;
}

/** The top level's matrix, then one for each component that has others within it. Tests are left out. */
export function matricesOf(context: AtlasContext, edgeOf: EdgeOf): Matrix[] {
  const crossings = crossingsOf(context, edgeOf);
  const product = context.components.filter(({ test }) => !test);
  const childrenOf = groupBy(product, ({ parent }) => parent);
  return [undefined, ...product].flatMap((within) => {
    const members = (childrenOf.get(within?.id) ?? []).map(({ id, files }) => ({ component: id, modules: files }));
    if (within?.modules.length) members.push({ component: within.id, modules: within.modules.length });
    return within && members.length < 2 ? [] : matrixOf(within, members, crossings.get(within?.id) ?? []);
  });
}

function crossingsOf({ modules, chainOf }: AtlasContext, edgeOf: EdgeOf): Map<string | undefined, Crossing[]> {
  const crossings = new Map<string | undefined, Crossing[]>();
  for (const link of modules.links) {
    const { from, to, imported } = link;
    const [source, target] = [modules.files[from], modules.files[to]];
    if (!imported || !source || !target) continue;
    const [fromChain, toChain] = [chainOf(source.path), chainOf(target.path)];
    let depth = 0;
    while (fromChain[depth] !== undefined && fromChain[depth] === toChain[depth]) depth++;
    const within = fromChain[depth - 1];
    const ends = { from: fromChain[depth] ?? within ?? "", to: toChain[depth] ?? within ?? "" };
    if (ends.from === ends.to) continue;

    const edge = edgeOf(link);
    if (!edge) continue;
    const stated = { file: source.path, line: edge.line, toFile: target.path, rule: edge.rule, timing: edge.timing };
    append(crossings, within, { ...ends, language: source.language, stated: { ...stated, certain: imported.certain } });
  }
  return crossings;
}

function matrixOf(within: Component | undefined, all: Matrix["members"], crossings: Crossing[]): Matrix {
  const members = all
    .toSorted(by((member) => -member.modules))
    .slice(0, MAX_MEMBERS)
    .sort(by((member) => member.component));
  const nodeOf = new Map(members.map(({ component }, node) => [component, node]));
  const arcs = [...groupBy(crossings, ({ from, to }) => `${from}\0${to}`).values()].flatMap((behind) => {
    const [from, to] = [nodeOf.get(behind[0]?.from ?? ""), nodeOf.get(behind[0]?.to ?? "")];
    const certain = behind.some(({ stated }) => stated.certain);
    return from === undefined || to === undefined ? [] : { from, to, certain, weight: behind.length, behind };
  });

  const sureArcs = arcs.filter(({ certain }) => certain);
  const sure = digraphOf(members.length, sureArcs);
  const layered = layeringOrder(members.length, sureArcs);
  const cycleOf = new Map(cyclicGroups(sure).flatMap((group) => group.map((node) => [node, group])));
  // The members of a cycle reach equally many, and whatever imports them reaches more.
  const reached = members.map((_, node) => levelsFrom(sure, [node]).flat().length);
  const order = layered.toSorted(
    by(
      (node) => -(reached[node] ?? 0),
      (node) => Math.min(...(cycleOf.get(node) ?? [node])),
    ),
  );
  const cycles = [...new Set(order.map((node) => cycleOf.get(node)))].filter(Boolean);

  const cells = arcs.map(({ from, to, certain, behind }): MatrixCell => {
    const languages = [...groupBy(behind, ({ language }) => language)].sort(by(([language]) => language));
    const inCycle = cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to);
    return {
      from: order.indexOf(from),
      to: order.indexOf(to),
      total: behind.length,
      languages: Object.fromEntries(languages.map(([language, each]) => [language, each.length])),
      certain,
      closesCycle: certain && inCycle && order.indexOf(from) > order.indexOf(to),
      imports: behind
        .map(({ stated }) => stated)
        .sort(by((stated) => Number(!stated.certain)))
        .slice(0, MAX_LISTED),
    };
  });
  return {
    within: within?.id,
    members: order.flatMap((node) => {
      const member = members[node];
      return member ? { ...member, cycle: cycles.indexOf(cycleOf.get(node)) + 1 || undefined } : [];
    }),
    omittedMembers: all.length - members.length,
    cells: cells.sort(by(({ from, to }) => from * MAX_MEMBERS + to)),
  };
}
