import { componentMapOf } from "../../analysis/components/component-map.ts";
import { cyclicGroups, digraphOf } from "../../graph/digraph.ts";
import { append, by, unique } from "../../model/collections.ts";
import { folderOf, foldersAbove, isInside } from "../../model/paths.ts";
import type { ArchitectureRule, ProposedLayers, Settings } from "../../model/settings.ts";
import type { DiffSide } from "../comparison.ts";
import type { ResolvedImport } from "../imports.ts";
import { isPossible, ruleSubjectOf } from "./subject.ts";
import { violationsOf } from "./violations.ts";

/** An order that fewer imports follow may be chance. */
const FEWEST_IMPORTS = 5;
/** People would not read more proposals than this. */
const MOST_PROPOSALS = 5;
const MOST_FOLDERS = 40;

/** The imports from one folder to a sibling. */
interface Flow {
  from: string;
  to: string;
  /** Those that a generator wrote are not counted, since nobody chose their order. */
  certain: number;
}

/** The flows among the subfolders of each folder. */
function flowsByParent(imports: ResolvedImport[], generated: Set<string>): Map<string, Flow[]> {
  const flows = new Map<string, Flow>();
  const byParent = new Map<string, Flow[]>();
  for (const edge of imports) {
    const [target] = edge.targets;
    if (target === undefined) continue;
    const from = foldersAbove(edge.file).findLast((folder) => !isInside(target, folder));
    const to = foldersAbove(target).findLast((folder) => !isInside(edge.file, folder));
    if (from === undefined || to === undefined) continue;
    const key = `${from}\0${to}`;
    const flow = flows.get(key) ?? { from, to, certain: 0 };
    if (!flows.has(key)) append(byParent, folderOf(from), flow);
    flows.set(key, flow);
    if (!isPossible(edge) && !generated.has(edge.file)) flow.certain++;
  }
  return byParent;
}

const among = (folders: string[], flows: Flow[]): Flow[] =>
  flows.filter(({ from, to }) => folders.includes(from) && folders.includes(to));

function cyclesAmong(folders: string[], flows: Flow[]): string[][] {
  const arcs = among(folders, flows).map(({ from, to }) => ({ from: folders.indexOf(from), to: folders.indexOf(to) }));
  return cyclicGroups(digraphOf(folders.length, arcs)).map((group) => group.map((node) => folders[node] as string));
}

/** Top first. Each folder lies just above the highest that it imports, and those that import each other share a layer. */
function layersOf(folders: string[], allFlows: Flow[]): string[][] {
  const flows = among(folders, allFlows);
  const cycles = cyclesAmong(folders, flows);
  const groupOf = (folder: string): string[] => cycles.find((cycle) => cycle.includes(folder)) ?? [folder];
  const layers: string[][] = [];
  let left = unique(flows.flatMap(({ from, to }) => [from, to])).sort();
  while (left.length > 0) {
    const importers = among(left, flows).flatMap(({ from, to }) => (groupOf(from).includes(to) ? [] : groupOf(from)));
    layers.unshift(left.filter((folder) => !importers.includes(folder)));
    left = left.filter((folder) => importers.includes(folder));
  }
  return layers;
}

/** How many certain imports go down the layers. */
function supportOf(layers: string[][], flows: Flow[]): number {
  const levelOf = (folder: string): number => layers.findIndex((layer) => layer.includes(folder));
  return among(layers.flat(), flows).reduce(
    (sum, { from, to, certain }) => sum + (levelOf(from) < levelOf(to) ? certain : 0),
    0,
  );
}

/** Two ways to order sibling folders: all of them, and those that remain without the ones that close cycles. */
function ordersOf(flows: Flow[], sizeOf: (folder: string) => number): Pick<ProposedLayers, "layers" | "leftOut">[] {
  const folders = unique(flows.flatMap(({ from, to }) => [from, to]))
    .sort(
      by(
        (folder) => -sizeOf(folder),
        (folder) => folder,
      ),
    )
    .slice(0, MOST_FOLDERS);
  const near = among(folders, flows);
  const acyclic: string[] = [];
  for (const folder of folders) if (cyclesAmong([...acyclic, folder], near).length === 0) acyclic.push(folder);
  return [
    { layers: layersOf(folders, near), leftOut: [] },
    { layers: layersOf(acyclic, near), leftOut: folders.filter((folder) => !acyclic.includes(folder)).sort() },
  ];
}

/** The orders of sibling folders that no import goes against, those that most imports follow first. */
export function proposeLayers(side: DiffSide, settings: Settings, title: string): ProposedLayers[] {
  const { graph } = side;
  const subject = ruleSubjectOf(side, settings, componentMapOf(graph, settings, title));
  const sizes = new Map<string, number>();
  for (const { path, test } of graph.files)
    if (!test) for (const folder of foldersAbove(path)) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  // A folder of assets has no size, and one whose name reads as a pattern could not be written down.
  const isNameable = (folder: string): boolean => sizes.has(folder) && !/^(!|package:)|[\\*?]/.test(folder);

  const generated = new Set(graph.files.flatMap((file) => (file.generated ? file.path : [])));

  const candidates = [true, false].flatMap((typeImports) => {
    const imports = subject.imports.filter(({ test, timing }) => !test && (typeImports || timing !== "type"));
    return [...flowsByParent(imports, generated)].flatMap(([folder, all]) => {
      const flows = all.filter(({ from, to }) => isNameable(from) && isNameable(to));
      return ordersOf(flows, (each) => sizes.get(each) ?? 0).map(({ layers, leftOut }) => ({
        folder,
        layers,
        leftOut,
        typeImports,
        imports: supportOf(layers, flows),
      }));
    });
  });
  // Flows do not follow barrels, so each proposal is also checked as a real rule.
  const holds = ({ layers, typeImports }: ProposedLayers): boolean => {
    const constraint = { kind: "layers", layers } as const;
    const rule: ArchitectureRule = {
      name: "",
      level: "error",
      tests: false,
      typeImports,
      line: 1,
      constraint,
      patterns: [],
    };
    return violationsOf(rule, subject).length === 0;
  };
  const chosen = new Map<string, ProposedLayers>();
  for (const each of candidates.sort(by(({ imports }) => -imports))) {
    if (each.imports < FEWEST_IMPORTS || chosen.size === MOST_PROPOSALS) break;
    if (!chosen.has(each.folder) && holds(each)) chosen.set(each.folder, each);
  }
  return [...chosen.values()];
}
