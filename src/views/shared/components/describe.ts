import { commonFolder } from "../../../analysis/components/folders.ts";
import type { ComponentNode } from "../../../analysis/components/tree.ts";
import { type ModuleGraph, moduleGraphOf } from "../../../analysis/module-graph.ts";
import { programsOf } from "../../../analysis/programs.ts";
import { ranksOf } from "../../../analysis/ranks.ts";
import { linesIn, mainLanguageOf } from "../../../analysis/sizes.ts";
import { by, unique } from "../../../model/collections.ts";
import type { FileRecord, Graph } from "../../../model/graph.ts";
import type { Diagram } from "../diagrams/schema.ts";
import { type DiagramMember, drawMembers, Traffic } from "./draw.ts";
import type { Component } from "./schema.ts";
import { componentSummaryFinder } from "./summary.ts";

const KEY_MODULES = 5;

export interface Components {
  /** Each before those nested in it. */
  all: Component[];
  /** The top level, without tests. */
  diagram: Diagram;
  /** From the top-level component down to the one that holds the module. */
  chainOf(path: string): string[];
}

/** Measures the components, finds what each depends on, and draws them. */
export function describeComponents(roots: ComponentNode[], graph: Graph, home: string[]): Components {
  const [modules, ranks] = [moduleGraphOf(graph), ranksOf(graph)];
  const branches = roots.flatMap(withDescendants);
  const chains = modules.files.map((): ComponentNode[] => []);
  for (const branch of branches) for (const { path } of branch.files) chains[modules.nodeOf(path) ?? -1]?.push(branch);
  const chainOf = (path: string): ComponentNode[] => chains[modules.nodeOf(path) ?? -1] ?? [];
  const { outgoing, incoming, betweenSiblings } = trafficOf(modules, chains);

  const placeOf = new Map(ranks.byCentrality.map((path, place) => [path, place]));
  const mostCentralFirst = (files: FileRecord[]): FileRecord[] =>
    files.toSorted(by(({ path }) => placeOf.get(path) ?? 0));

  const draw = (members: DiagramMember[], folder: string): Diagram =>
    drawMembers(members, betweenSiblings, folder, { ranks, home });
  const summaryOf = componentSummaryFinder(graph, chainOf);
  const { programOf } = programsOf(graph);

  const all = branches.map((branch): Component => {
    const { id, name, description, test, children } = branch;
    const files = mostCentralFirst(branch.files);
    const direct = files.filter(({ path }) => chainOf(path).at(-1) === branch);
    const chain = chainOf(files[0]?.path ?? "");
    const [program, ...others] = unique(files.map(({ path }) => programOf(path)));
    return {
      id,
      name,
      description,
      summary: summaryOf(branch),
      program: others.length === 0 ? program?.id : undefined,
      folder: commonFolder(files),
      language: mainLanguageOf(files),
      parent: chain[chain.indexOf(branch) - 1]?.id,
      children: children.map((child) => child.id),
      modules: direct.map((file) => file.path),
      test,
      files: files.length,
      lines: linesIn(files),
      symbols: files.reduce((sum, file) => sum + modules.symbolsIn(file.path).length, 0),
      keyModules: files.slice(0, KEY_MODULES).map((file) => file.path),
      dependsOn: heaviestFirst(outgoing, branch),
      usedBy: heaviestFirst(incoming, branch),
      diagram: draw([...children, ...direct], commonFolder(files)),
    };
  });
  const code = roots.filter((root) => !root.test);
  return { all, diagram: draw(code, ""), chainOf: (path) => chainOf(path).map((branch) => branch.id) };
}

const withDescendants = (branch: ComponentNode): ComponentNode[] => [
  branch,
  ...branch.children.flatMap(withDescendants),
];

/** Each import counts where the chains of its two modules part. */
function trafficOf({ files, links }: ModuleGraph, chains: ComponentNode[][]) {
  const [outgoing, incoming, betweenSiblings] = [
    new Traffic<ComponentNode>(),
    new Traffic<ComponentNode>(),
    new Traffic<DiagramMember>(),
  ];
  for (const link of links) {
    const [fromChain = [], toChain = []] = [chains[link.from], chains[link.to]];
    const [fromFile, toFile] = [files[link.from], files[link.to]];
    if (!link.imported || !fromFile || !toFile) continue;
    let depth = 0;
    while (fromChain[depth] && fromChain[depth] === toChain[depth]) depth++;
    const [source, target] = [fromChain[depth], toChain[depth]];
    betweenSiblings.add(source ?? fromFile, target ?? toFile, link);
    if (!source || !target) continue;
    for (const branch of fromChain.slice(depth)) outgoing.add(branch, target, link);
    for (const branch of toChain.slice(depth)) incoming.add(branch, source, link);
  }
  return { outgoing, incoming, betweenSiblings };
}

const heaviestFirst = (traffic: Traffic<ComponentNode>, branch: ComponentNode): Component["dependsOn"] =>
  [...(traffic.get(branch) ?? [])]
    .map(([other, { imports, certain }]) => ({ component: other.id, imports, certain }))
    .sort(
      by(
        (dependency) => -dependency.imports,
        (dependency) => dependency.component,
      ),
    );
