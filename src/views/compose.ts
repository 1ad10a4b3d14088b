import { listOutsidePackages } from "../analysis/packages.ts";
import { reachOf, unreachedModules } from "../analysis/reach.ts";
import { groupWarnings } from "../graph/overrides.ts";
import type { Graph } from "../model/graph.ts";
import type { Settings } from "../model/settings.ts";
import { composeGalaxy } from "./galaxy/compose.ts";
import { composeJourneys } from "./journeys/compose.ts";
import { composeLearning } from "./learn/compose.ts";
import { composeMap } from "./map/compose.ts";
import { moduleFinder } from "./modules/compose.ts";
import { describeRepository, topRanks } from "./overview/compose.ts";
import { openingParagraphs } from "./overview/readme.ts";
import { composePrograms } from "./programs/compose.ts";
import { reportCoverage, reportResolution } from "./reports/compose.ts";
import { checkReferences } from "./reports/validation.ts";
import { type Atlas, BUNDLE_FORMAT, type Manifest } from "./schema.ts";
import { composeServiceMap } from "./services/compose.ts";
import { contextOf } from "./shared/context.ts";

export interface AtlasInput {
  graph: Graph;
  settings: Settings;
  repository: {
    title: string;
    fullName?: string;
    url?: string;
    commit: string | null;
    uncommitted?: true;
    sourceUrl?: string;
  };
  readmeIn?(folder: string): { file: string; text: string } | undefined;
  textOf(path: string): string;
}

/** Works out all that an atlas says of a graph. Modules and their source are put together when asked for. */
export function composeAtlas(input: AtlasInput): Atlas {
  const { graph, settings, repository, readmeIn } = input;
  const context = contextOf({ graph, settings, title: repository.title, textOf: input.textOf });
  const { modules, ranks, entries, home, cycles, components, topLevel, summaryOf } = context;
  const unreached = unreachedModules(modules, entries, graph.roles, reachOf(graph));
  const linksIn = new Map(graph.links.map(({ file, spans }) => [file, spans]));

  return {
    programs: composePrograms(context, (folder) => openingParagraphs(readmeIn?.(folder)?.text ?? "")[0]),
    services: composeServiceMap(context),
    galaxy: composeGalaxy(context),
    map: composeMap(context),
    journeys: composeJourneys(context),
    learn: composeLearning(context),
    manifest: manifestOf(input),
    overview: {
      ...describeRepository(graph, readmeIn?.("")),
      ...topRanks(modules, ranks, summaryOf),
      components: topLevel.ids,
      diagram: topLevel.diagram,
      home,
      homes: context.programHomes.flatMap(({ program, homes }) =>
        homes.map((file) => ({ file, program: program?.id, name: program?.name })),
      ),
    },
    modules: modules.files.map((file) => file.path),
    components,
    cycles,
    entries,
    packages: listOutsidePackages(graph),
    reports: {
      validation: {
        checks: checkReferences(graph, components, cycles),
        warnings: [...graph.warnings, ...topLevel.warnings],
        approximations: [...(graph.approximations ?? []), ...groupWarnings(graph, "are only counted on the pages")],
      },
      coverage: reportCoverage(graph, unreached),
      resolution: reportResolution(graph),
    },
    module: moduleFinder(context, unreached),
    source: (path) =>
      settings.source === "embed" && modules.has(path)
        ? { path, text: input.textOf(path), links: linksIn.get(path) ?? [] }
        : undefined,
  };
}

function manifestOf({ settings, repository }: AtlasInput): Manifest {
  return {
    profile: "archatlas",
    format: BUNDLE_FORMAT,
    repository: { title: repository.title, fullName: repository.fullName, url: repository.url },
    commit: repository.commit,
    uncommitted: repository.uncommitted,
    mining: { mode: settings.mining.mode },
    source: settings.source,
    sourceUrl: settings.source === "none" ? undefined : (repository.sourceUrl ?? settings.sourceUrl),
  };
}
