import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize } from "../../model/collections.ts";
import type { FileRecord, Graph, Project } from "../../model/graph.ts";
import { folderOf, foldersAbove } from "../../model/paths.ts";
import type { Entity } from "../../model/services.ts";
import { auxiliaryTest } from "../conventions.ts";

/** A folder that a manifest or the service map sets apart, with the modules that are nearest to it. */
export interface ProgramCandidate {
  folder: string;
  projects: Project[];
  /** Its service or package on the service map. */
  entity?: Entity;
  /** Without tests, examples and tooling. */
  files: FileRecord[];
  tests: FileRecord[];
}

/** A project anywhere under such a folder shows, tests or builds the product. */
const AROUND_THE_PRODUCT =
  /(^|\/)[._]*(examples?|samples?|playgrounds?|(\w+-)?docs?|documentation|website|templates?|fixtures?|tests?|testdata|e2e([-_]?tests?)?|bench(es|marks?)?|fuzz|tools|tooling|scripts|xtask|buildSrc|build-logic|vendor|third_party)_*(\/|$)/i;

export const isAroundTheProduct = (folder: string): boolean => AROUND_THE_PRODUCT.test(folder);

/** Directly under a project, these folders hold what its developers run, unless the project is named after one. */
const DEVELOPER_FOLDER = /^(dev|hack|ci|docker|deploy)(?=\/|$)/;

function isForDevelopers(folder: string, { projects }: ProgramCandidate): boolean {
  const name = DEVELOPER_FOLDER.exec(folder)?.[0];
  return name !== undefined && !projects.some((project) => project.name === name);
}

/** Go counts only `_test.go` files as tests, so their helpers are known by the folder that they share with them. */
function testFoldersOf(modules: FileRecord[]): Set<string> {
  const folders = modules.filter(({ test }) => test).map(({ path }) => folderOf(path));
  return new Set(folders.filter((folder) => /(^|\/)tests?$/.test(folder)));
}

/** Whether a Compose file, a Kubernetes manifest or the like runs it. */
export const isDeployed = (entity?: Entity): boolean =>
  entity?.kind === "service" && entity.grounding.source === "infra";

/** Divides the product's modules among the folders that could be programs. The root takes what no other does. */
export function candidatesOf(graph: Graph): ProgramCandidate[] {
  const projects = groupBy(graph.projects, ({ folder }) => folder);
  const entities = groupBy(
    graph.entities.filter(({ kind, folder }) => folder !== undefined && (kind === "service" || kind === "package")),
    ({ folder = "" }) => folder,
  );
  const candidateAt = memoize(
    (folder: string): ProgramCandidate => ({
      folder,
      projects: projects.get(folder) ?? [],
      entity: entities.get(folder)?.find(({ kind }) => kind === "service") ?? entities.get(folder)?.[0],
      files: [],
      tests: [],
    }),
  );
  // The map makes no entity of a project that is only a part of a container, or a list of requirements.
  const standsApart = (folder: string): boolean =>
    entities.has(folder) ||
    (candidateAt(folder).projects.some(({ name }) => name) &&
      !foldersAbove(folder).some((above) => above !== "" && isDeployed(candidateAt(above).entity)));
  const nearest = memoize(
    (folder: string): ProgramCandidate =>
      folder === "" || standsApart(folder) ? candidateAt(folder) : nearest(folderOf(folder)),
  );

  const isAuxiliary = auxiliaryTest(graph.projects);
  const testFolders = testFoldersOf(indexed(graph).modules());
  const found = new Set<ProgramCandidate>();
  for (const file of indexed(graph).modules()) {
    const candidate = nearest(folderOf(file.path));
    const { folder, entity } = candidate;
    if (isAroundTheProduct(folder) && (!isDeployed(entity) || isAuxiliary(`${folder}/-`))) continue;
    const inner = folderOf(file.path).slice(folder === "" ? 0 : folder.length + 1);
    if (file.test) candidate.tests.push(file);
    else if (!isAuxiliary(file.path) && !isForDevelopers(inner, candidate) && !testFolders.has(folderOf(file.path)))
      candidate.files.push(file);
    if (candidate.files.length > 0) found.add(candidate);
  }
  return [...found];
}
