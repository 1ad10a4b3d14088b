import { commonFolder } from "../../../analysis/components/folders.ts";
import type { Branch } from "../../../analysis/components/tree.ts";
import type { Link, ModuleGraph } from "../../../analysis/module-graph.ts";
import type { Ranks } from "../../../analysis/ranks.ts";
import { plural } from "../../../analysis/wording.ts";
import { by } from "../../../model/collections.ts";
import type { FileRecord } from "../../../model/graph.ts";
import { relativeTo } from "../../../model/paths.ts";
import { type Box, drawDiagram } from "../diagrams/draw.ts";
import type { Diagram } from "../diagrams/schema.ts";
import type { Dependency } from "../diagrams/story.ts";
import type { Component } from "./schema.ts";

const KEY_MODULES = 5;
/** An import that is put off or erased says less about which part builds on which. */
const TIMING_WEIGHT = { load: 1, deferred: 0.5, type: 0.3 };
/** So does one that is only passed on, as in a barrel. */
const UNUSED_WEIGHT = 0.3;

export interface Components {
  /** Each before those nested in it. */
  all: Component[];
  /** The top level, without tests. */
  diagram: Diagram;
  /** From the top-level component down to the one that holds the module. */
  chainOf(path: string): string[];
}

/** A box of a diagram: a component, or a module that belongs directly to the component drawn. */
type Member = Branch | FileRecord;

/** Sums the links between pairs of things. */
class Traffic<T> extends Map<T, Map<T, Omit<Dependency, "from" | "to">>> {
  add(from: T, to: T, { imported, uses }: Link): void {
    const targets = this.get(from) ?? new Map<T, Omit<Dependency, "from" | "to">>();
    const sum = targets.get(to) ?? { imports: 0, certain: false, weight: 0 };
    this.set(from, targets.set(to, sum));
    sum.imports++;
    sum.certain ||= imported?.certain ?? false;
    sum.weight += TIMING_WEIGHT[imported?.timing ?? "load"] * (uses > 0 ? 1 + Math.log2(1 + uses) / 2 : UNUSED_WEIGHT);
  }
}

/** Measures the components, finds what each depends on, and draws them. */
export function describeComponents(roots: Branch[], modules: ModuleGraph, ranks: Ranks, home: string[]): Components {
  const branches = roots.flatMap(withDescendants);
  const chains = modules.files.map((): Branch[] => []);
  for (const branch of branches) for (const { path } of branch.files) chains[modules.nodeOf(path) ?? -1]?.push(branch);
  const chainOf = (path: string): Branch[] => chains[modules.nodeOf(path) ?? -1] ?? [];
  const { outgoing, incoming, betweenSiblings } = trafficOf(modules, chains);

  const placeOf = new Map(ranks.byCentrality.map((path, place) => [path, place]));
  const mostCentralFirst = (files: FileRecord[]): FileRecord[] =>
    files.toSorted(by(({ path }) => placeOf.get(path) ?? 0));

  function draw(members: Member[], folder: string): Diagram {
    const indexOf = new Map(members.map((member, index) => [member, index]));
    const dependencies = members.flatMap((member, from) =>
      [...(betweenSiblings.get(member) ?? [])].flatMap(([target, sum]) => {
        const to = indexOf.get(target);
        return to === undefined ? [] : { from, to, ...sum };
      }),
    );
    return drawDiagram(
      members.map((member) => boxOf(member, folder, ranks, home)),
      dependencies,
    );
  }

  const all = branches.map((branch): Component => {
    const { id, name, description, test, children } = branch;
    const files = mostCentralFirst(branch.files);
    const direct = files.filter(({ path }) => chainOf(path).at(-1) === branch);
    const chain = chainOf(files[0]?.path ?? "");
    return {
      id,
      name,
      description,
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

const withDescendants = (branch: Branch): Branch[] => [branch, ...branch.children.flatMap(withDescendants)];
const linesIn = (files: FileRecord[]): number => files.reduce((sum, file) => sum + file.lines, 0);

/** Each import counts where the chains of its two modules part. */
function trafficOf({ files, links }: ModuleGraph, chains: Branch[][]) {
  const [outgoing, incoming, betweenSiblings] = [new Traffic<Branch>(), new Traffic<Branch>(), new Traffic<Member>()];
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

const heaviestFirst = (traffic: Traffic<Branch>, branch: Branch): Component["dependsOn"] =>
  [...(traffic.get(branch) ?? [])]
    .map(([other, { imports, certain }]) => ({ component: other.id, imports, certain }))
    .sort(
      by(
        (dependency) => -dependency.imports,
        (dependency) => dependency.component,
      ),
    );

function boxOf(member: Member, folder: string, ranks: Ranks, home: string[]): Box {
  const files = "files" in member ? member.files : [member];
  const shared = {
    home: files.some((file) => home.includes(file.path)),
    // Lines only break ties, as among tests, which have no centrality.
    importance: files.reduce((sum, file) => sum + ranks.centralityOf(file.path), linesIn(files) * 1e-12),
    detail: files.length > 1 ? plural(files.length, "module") : plural(linesIn(files), "line"),
  };
  return "files" in member
    ? { ...shared, id: member.id, kind: "component", label: member.name }
    : { ...shared, id: member.path, kind: "module", label: relativeTo(member.path, folder) };
}
