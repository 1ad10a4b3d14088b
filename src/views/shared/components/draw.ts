import type { ModuleEdge, ModuleGraph } from "../../../analysis/module-graph.ts";
import type { Ranks } from "../../../analysis/ranks.ts";
import { linesIn } from "../../../analysis/sizes.ts";
import { plural } from "../../../analysis/wording.ts";
import type { FileRecord } from "../../../model/graph.ts";
import { relativeTo } from "../../../model/paths.ts";
import type { BoxDependency } from "../diagrams/choose-arrows.ts";
import { type DiagramBox, drawDiagram } from "../diagrams/draw.ts";
import type { Diagram } from "../diagrams/schema.ts";

/** An import that is put off or erased says less about which part builds on which. */
const TIMING_WEIGHT = { load: 1, deferred: 0.5, type: 0.3 };
/** So does one that is only passed on, as in a barrel. */
const UNUSED_WEIGHT = 0.3;

interface Named {
  id: string;
  name: string;
  files: FileRecord[];
}

/** A box of a diagram: a component, or a module that belongs directly to the component drawn. */
export type DiagramMember = Named | FileRecord;

/** Sums the links between pairs of things. */
export class Traffic<T> extends Map<T, Map<T, Omit<BoxDependency, "from" | "to">>> {
  add(from: T, to: T, { imported, uses }: ModuleEdge): void {
    const targets = this.get(from) ?? new Map<T, Omit<BoxDependency, "from" | "to">>();
    const sum = targets.get(to) ?? { imports: 0, certain: false, weight: 0 };
    this.set(from, targets.set(to, sum));
    sum.imports++;
    sum.certain ||= imported?.certain ?? false;
    sum.weight += TIMING_WEIGHT[imported?.timing ?? "load"] * (uses > 0 ? 1 + Math.log2(1 + uses) / 2 : UNUSED_WEIGHT);
  }
}

interface Ranking {
  ranks: Ranks;
  home: string[];
}

/** Modules go by their paths within `folder`. */
export function drawMembers(
  members: DiagramMember[],
  traffic: Traffic<DiagramMember>,
  folder: string,
  ranking: Ranking,
): Diagram {
  const indexOf = new Map(members.map((member, index) => [member, index]));
  const dependencies = members.flatMap((member, from) =>
    [...(traffic.get(member) ?? [])].flatMap(([target, sum]) => {
      const to = indexOf.get(target);
      return to === undefined ? [] : { from, to, ...sum };
    }),
  );
  return drawDiagram(
    members.map((member) => boxOf(member, folder, ranking)),
    dependencies,
  );
}

/** Draws components that need not be siblings, by those of the links that join two of them. */
export function drawComponents(
  context: Ranking & { modules: ModuleGraph },
  members: Named[],
  links: ModuleEdge[],
): Diagram {
  const memberOf = new Map(
    members.flatMap((member) => member.files.map(({ path }) => [context.modules.nodeOf(path), member])),
  );
  const traffic = new Traffic<DiagramMember>();
  for (const link of links) {
    const [from, to] = [memberOf.get(link.from), memberOf.get(link.to)];
    if (link.imported && from && to && from !== to) traffic.add(from, to, link);
  }
  return drawMembers(members, traffic, "", context);
}

function boxOf(member: DiagramMember, folder: string, { ranks, home }: Ranking): DiagramBox {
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
