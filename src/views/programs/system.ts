import { moduleGraphOf } from "../../analysis/module-graph.ts";
import { isAroundTheProduct, isDeployed } from "../../analysis/programs/candidates.ts";
import { type Program, programsOf } from "../../analysis/programs.ts";
import { indexed } from "../../graph/indexed.ts";
import { by, groupBy, unique } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { baseNameOf, folderOf, isInside } from "../../model/paths.ts";
import { isSupporting, type SystemUnit } from "../shared/system/grouping.ts";
import {
  possibleDatabases,
  type SystemArrow,
  type SystemGraph,
  systemOf,
  UNPLACED_TABLES,
} from "../shared/system/system.ts";
import { kindLabelOf } from "./labels.ts";
import { boxOfProgram } from "./schema.ts";

/** So many libraries keep a box of their own when the others are grouped. */
const CORE_LIBRARIES = 8;
/** The others are grouped by so many folders at most, and what is left makes one group. */
const MOST_FOLDER_GROUPS = 6;

/** A longer name loses the scope that all share, and not its middle. */
const LONGEST_LABEL = 22;

const isLibrary = ({ kind }: Program): boolean => kind === "library" || kind === "shared";

/** The service map's system, with the programs in place of its services and packages, and their imports added. */
export function systemOfPrograms(graph: Graph): SystemGraph {
  const { all } = programsOf(graph);
  const mapped = withOneDatabase(systemOf(graph));
  const boxes = new Map(all.flatMap(({ id, service }) => (service ? [[service, boxOfProgram(id)]] : [])));
  // A service whose code could not be read is still a part of the system. An example or a set-up job is not.
  const services = mapped.units.filter(
    ({ id, kind, folder }) =>
      !boxes.has(id) && kind !== "package" && !isAroundTheProduct(folder ?? "") && !indexed(graph).entity(id)?.runsOnce,
  );
  const hosted = new Map(services.map((unit) => [unit.id, programsRunBy(unit, graph)]));
  const others = services.filter(({ id }) => hosted.get(id)?.length === 0);
  for (const { id } of others) boxes.set(id, id);
  const direct = mapped.arrows.flatMap((arrow) => {
    const [from, to] = [boxes.get(arrow.from), boxes.get(arrow.to)];
    return from && to ? { ...arrow, from, to } : [];
  });
  // What a container needs, any of its programs may need. Such an arrow adds nothing to one that the code shows.
  const pairs = new Set(direct.map(({ from, to }) => `${from}\0${to}`));
  const boxesOf = (id: string): string[] => [boxes.get(id) ?? hosted.get(id) ?? []].flat();
  const inherited = mapped.arrows
    .flatMap((arrow) =>
      boxesOf(arrow.from).flatMap((from) => boxesOf(arrow.to).map((to) => ({ ...arrow, from, to, certain: false }))),
    )
    .filter(({ from, to }) => from !== to && !pairs.has(`${from}\0${to}`));
  const arrows = [...direct, ...inherited, ...importsBetweenPrograms(graph)];
  const joined = new Set(arrows.flatMap(({ from, to }) => [from, to]));
  const isShown = (unit: SystemUnit): boolean =>
    joined.has(unit.id) || (unit.kind === "service" && !isSupporting(unit));
  return { units: [...unitsOfPrograms(graph, mapped.units, arrows), ...others.filter(isShown)], arrows };
}

/** Databases that are only candidates for the same tables become one box, which names them all. */
function withOneDatabase(system: SystemGraph): SystemGraph {
  const { units, arrows } = system;
  const holdingTables = new Set(arrows.filter(({ kind }) => kind === "reads" || kind === "writes").map(({ to }) => to));
  const merged = new Set(possibleDatabases(system).flatMap(({ id }) => (holdingTables.has(id) ? [] : id)));
  const boxOf = (id: string): string => (merged.has(id) ? UNPLACED_TABLES : id);
  return {
    units: units.filter(({ id }) => !merged.has(id)),
    arrows: arrows
      .map((arrow) => ({ ...arrow, from: boxOf(arrow.from), to: boxOf(arrow.to) }))
      .filter(({ from, to }) => from !== to),
  };
}

/** The boxes of the programs that a container may run: one whose folder has its name, or else those in its own folder. */
function programsRunBy({ kind, folder, label }: SystemUnit, graph: Graph): string[] {
  if (kind !== "service" || folder === undefined) return [];
  const withoutContainer = programsOf(graph).all.filter(
    (each) => !isLibrary(each) && each.kind !== "mobile-app" && !isDeployed(indexed(graph).entity(each.service)),
  );
  const named = withoutContainer.filter((program) => baseNameOf(program.folder) === label);
  const hosted = named.length > 0 ? named : withoutContainer.filter((program) => isInside(program.folder, folder));
  return hosted.map(({ id }) => boxOfProgram(id));
}

function importsBetweenPrograms(graph: Graph): SystemArrow[] {
  const { programOf } = programsOf(graph);
  const { files, links } = moduleGraphOf(graph);
  const owners = files.map(({ path, test }) => (test ? undefined : programOf(path)?.id));
  const crossing = links.filter(
    ({ from, to, imported }) => imported && owners[from] && owners[to] && owners[from] !== owners[to],
  );
  return [...groupBy(crossing, ({ from, to }) => `${owners[from]} ${owners[to]}`)].map(([pair, behind]) => {
    const [from = "", to = ""] = pair.split(" ").map(boxOfProgram);
    const certain = behind.some(({ imported }) => imported?.certain);
    return { from, to, kind: "imports", target: to, count: behind.length, certain };
  });
}

function unitsOfPrograms(graph: Graph, mapped: SystemUnit[], arrows: SystemArrow[]): SystemUnit[] {
  const { all } = programsOf(graph);
  const unitOf = new Map(mapped.map((unit) => [unit.id, unit]));
  const entering = groupBy(arrows, ({ to }) => to);
  const userCount = ({ id }: Program): number =>
    unique((entering.get(boxOfProgram(id)) ?? []).map(({ from }) => from)).length;
  const libraries = all
    .filter(isLibrary)
    .sort(by((each) => -Math.sqrt(each.files.length) * (1 + Math.log2(1 + userCount(each)))));
  const minor = new Set(libraries.slice(CORE_LIBRARIES));
  const groupedFolders = [...groupBy(minor, ({ folder }) => folderOf(folder))]
    .sort(by(([, same]) => -same.length))
    .slice(0, MOST_FOLDER_GROUPS)
    .map(([folder]) => folder);

  const scopes = unique(all.flatMap(({ name }) => /^@[^/]+/.exec(name)?.[0] ?? []));
  return all.map((program): SystemUnit => {
    const { id, name, folder, service } = program;
    const known = unitOf.get(service ?? "");
    const unscoped = name.replace(/^@[^/]+\//, "…/");
    const parent = folderOf(folder);
    const isCore = !minor.has(program);
    return {
      id: boxOfProgram(id),
      kind: isLibrary(program) ? "package" : "service",
      label: name.length > LONGEST_LABEL && scopes.length === 1 ? unscoped : name,
      detail: kindLabelOf(graph, program),
      folder,
      isWayIn: !isLibrary(program) && (known?.isWayIn ?? false),
      isHub: known?.isHub ?? false,
      isCore,
      firstGroup: !isCore && parent && groupedFolders.includes(parent) ? `More in ${parent}/` : undefined,
      users: known?.users ?? [],
    };
  });
}
