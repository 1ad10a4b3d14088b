import { by, groupBy } from "../model/collections.ts";
import { globMatcher } from "../model/globs.ts";
import type { Graph } from "../model/graph.ts";
import { collectCuts } from "../model/limits.ts";
import type { Inference, LinkedProgram } from "../model/linked.ts";
import type { Questions } from "../model/questions.ts";
import type { Inferred, UnmatchedUse } from "../model/services.ts";
import type { Settings } from "../model/settings.ts";
import { addChannels } from "./assemble/channels.ts";
import { Drafts } from "./assemble/drafts.ts";
import { addRoutes } from "./assemble/endpoints.ts";
import { Homes } from "./assemble/homes.ts";
import { Hosts } from "./assemble/hosts.ts";
import { addObservations } from "./assemble/observations.ts";
import { addOperations } from "./assemble/operations.ts";
import { addRequests } from "./assemble/requests.ts";
import { rolesOf } from "./assemble/roles.ts";
import { addSchemas } from "./assemble/schemas.ts";
import { addHomes, runnableFiles } from "./assemble/services.ts";
import { addSettings } from "./assemble/settings.ts";
import { Stores } from "./assemble/stores.ts";
import { addTables } from "./assemble/tables.ts";
import { isSettingsFile } from "./config/files.ts";
import { isPartOfDeployment, readDeployments } from "./deployments/index.ts";
import { mergeDuplicates } from "./merge.ts";
import { addProtocols } from "./protocols/assemble.ts";
import { documentsOf } from "./readers/document.ts";
import { MAPPER_FILE } from "./readers/mappers.ts";
import { readMigrations } from "./readers/migrations.ts";
import { MAY_BE_API, readOpenApi } from "./readers/openapi.ts";
import { readTraces } from "./readers/traces.ts";
import type { Frameworks } from "./rules/registry.ts";
import { defineSavedResults } from "./rules/shared/memos.ts";
import { ofKind } from "./saved-detections.ts";
import { type Scan, Scans } from "./scans.ts";

/** All the settings that a graph depends on. */
export type ReadingSettings = Pick<
  Settings,
  "file" | "include" | "exclude" | "tests" | "languages" | "traces" | "maxFileBytes"
>;

/** What has such a name sets up a test or a benchmark, and is no part of the system. */
const TEST_DATA =
  /(^|\/)(tests?([-_](envs?|environments?|e2e))?|__tests__|testdata|fixtures?|__fixtures__|e2e|(e2e|integration|acceptance|functional|smoke|load)[-_]?tests?|benchmarks?|node_modules|vendor)\/|[.-](tests?|ci|e2e)\.ya?ml$/;

/** The files besides source code that may be read, so that a commit's can be fetched in one go. */
export const isDocument = (path: string): boolean =>
  /\.(sql|prisma|properties|proto|graphqls?|gql)$/.test(path) ||
  MAPPER_FILE.test(path) ||
  MAY_BE_API.test(path) ||
  isPartOfDeployment(path) ||
  isSettingsFile(path);

function readDocuments(program: LinkedProgram, settings: ReadingSettings) {
  const { tree } = program;
  const reader = documentsOf(program);
  const warnings: Graph["warnings"] = [];
  const [isTest, isTrace] = [globMatcher(settings.tests), globMatcher(settings.traces)];
  const isIncluded = settings.include.length > 0 ? globMatcher(settings.include) : (): boolean => true;
  const isProduct = (path: string): boolean => isIncluded(path) && !TEST_DATA.test(path) && !isTest(path);
  const paths = tree.paths.filter((path) => isDocument(path) && isProduct(path));
  const named = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(path));
  for (const pattern of settings.traces.filter((each) => !tree.paths.some(globMatcher([each]))))
    warnings.push({ file: settings.file, message: `The traces pattern "${pattern}" matches no file.` });
  // Only its text could tell whether such a file matters.
  for (const file of paths.filter((path) => tree.text(path) === undefined)) reader.text(file);
  return {
    warnings,
    paths,
    isProduct,
    apis: named(MAY_BE_API).flatMap((file) => readOpenApi(program, file)),
    migrations: readMigrations(named(/\.sql$/), reader),
    spans: tree.paths.filter(isTrace).flatMap((file) => readTraces(file, reader)),
  };
}

function distinct(looseEnds: UnmatchedUse[]): UnmatchedUse[] {
  const groups = groupBy(looseEnds, ({ kind, from, text }) => `${kind}\0${from}\0${text}`);
  return [...groups.values()]
    .map(([first]) => first as UnmatchedUse)
    .sort(
      by(
        (end) => end.file,
        (end) => end.line,
        (end) => end.text,
      ),
    );
}

/** Detections and documents → roles, entities and their relations. Merging comes last. */
function assemble(
  program: LinkedProgram,
  settings: ReadingSettings,
  scans: Scan[],
): Inferred & Pick<Graph, "warnings"> {
  const reader = documentsOf(program);
  const { warnings, paths, isProduct, apis, migrations, spans } = readDocuments(program, settings);
  const seen = [...scans.flatMap((each) => each.seen), ...migrations];
  for (const each of scans) {
    warnings.push(...each.warnings);
    reader.repeat(each.complaints);
  }

  const layout = { tree: program.tree, projects: program.projects, runnable: runnableFiles(program) };
  const deployments = readDeployments(paths, reader, layout, seen);
  const drafts = new Drafts(new Homes(program, deployments));
  const stores = new Stores(deployments, seen, drafts);
  const tables = addTables(seen, drafts, stores);
  addSchemas(seen, drafts);
  addChannels(seen, drafts);
  addSettings(seen, drafts);
  const { named, bound, roles } = addProtocols(seen, isProduct, drafts);
  const routes = [...addRoutes(seen, drafts), ...bound];
  const declared = [
    ...addOperations(apis, routes, named, program, drafts),
    ...addObservations(spans, routes, tables, drafts),
  ];
  const hosts = new Hosts(deployments, drafts);
  addRequests(
    seen.filter(({ is, at }) => is !== "proxy" || isProduct(at.file)),
    [...routes, ...declared],
    hosts,
    drafts,
  );
  stores.placeContents();
  const renamed = addHomes(program, drafts);

  return {
    roles: rolesOf([...seen, ...roles], routes),
    ...mergeDuplicates(drafts.entities, drafts.relations, renamed),
    looseEnds: distinct(drafts.looseEnds),
    computedSettings: ofKind(seen, "computed-setting").flatMap(({ at, test }) => (test ? [] : at)),
    outgoing: { ...drafts.outgoing, services: hosts.deployed() },
    warnings: [...warnings, ...reader.warnings],
  };
}

/** Defines what the rules find. They run on each file by itself, and what they saw is then put together. */
export function infer(
  program: LinkedProgram,
  questions: Questions,
  settings: ReadingSettings,
  frameworks: Frameworks,
): Inference {
  defineSavedResults(program, questions);
  const scans = new Scans(program, questions, frameworks);
  return {
    callbacksOf: (family) => scans.bookOf(family).callbacks,
    handlerNamesIn: (path) => scans.handlerNamesIn(path),
    edgesIn: scans.edgesIn,
    inferred: questions.saved("inferred", () => {
      const all = scans.all();
      const [inferred, cuts] = collectCuts(() => assemble(program, settings, all));
      return { ...inferred, cuts: [...all.flatMap((each) => each.cuts), ...cuts] };
    }),
  };
}
