import { type Atlas, BUNDLE_FORMAT, type Manifest } from "../model/atlas.ts";
import type { Graph } from "../model/graph.ts";
import type { Settings } from "../model/settings.ts";
import { describeComponents } from "./components/describe.ts";
import { componentTree } from "./components/tree.ts";
import type { AtlasContext } from "./context.ts";
import { findCycles } from "./cycles.ts";
import { rankEntries } from "./entries.ts";
import { composeGalaxy } from "./galaxy/index.ts";
import { impactFinder } from "./impact.ts";
import { composeJourneys } from "./journeys/index.ts";
import { composeLearning } from "./learn/index.ts";
import { composeMap } from "./map/index.ts";
import { moduleGraphOf } from "./module-graph.ts";
import { moduleFinder, summaryFinder } from "./modules.ts";
import { describeRepository } from "./overview.ts";
import { listOutsidePackages } from "./packages.ts";
import { rankModules, topRanks } from "./ranks.ts";
import { reachFinder, unreachedModules } from "./reach.ts";
import { reportCoverage, reportResolution } from "./reports.ts";
import { composeServiceMap } from "./services/index.ts";
import { checkReferences } from "./validation.ts";

export interface AtlasInput {
  graph: Graph;
  settings: Settings;
  repository: { title: string; url?: string; commit: string | null; sourceUrl?: string };
  readme?: { file: string; text: string };
  textOf(path: string): string;
}

/** Works out all that an atlas says of a graph. Modules and their source are put together when asked for. */
export function composeAtlas(input: AtlasInput): Atlas {
  const { graph, settings, repository, readme } = input;
  const modules = moduleGraphOf(graph);
  const summaryOf = summaryFinder(modules);
  const ranks = rankModules(graph, modules);
  const reach = reachFinder(graph, modules);
  const { entries, home } = rankEntries({ graph, modules, ranks, reach }, settings);
  const unreached = unreachedModules(modules, entries, graph.roles, reach);
  const cycles = findCycles(graph);
  const tree = componentTree({ modules, projects: graph.projects, settings, title: repository.title, home, summaryOf });
  const { all: components, diagram, chainOf } = describeComponents(tree.roots, modules, ranks, home);
  const impactOf = impactFinder(modules, ranks.byCentrality);
  const linksIn = new Map(graph.links.map(({ file, spans }) => [file, spans]));

  const context: AtlasContext = {
    graph,
    settings,
    title: repository.title,
    modules,
    ranks,
    entries,
    home,
    cycles,
    components,
    chainOf,
    summaryOf,
    textOf: input.textOf,
  };

  return {
    services: composeServiceMap(context),
    galaxy: composeGalaxy(context),
    map: composeMap(context),
    journeys: composeJourneys(context),
    learn: composeLearning(context),
    manifest: manifestOf(input),
    overview: {
      ...describeRepository(graph, readme),
      ...topRanks(modules, ranks, summaryOf),
      components: tree.roots.map((root) => root.id),
      diagram,
      home,
    },
    modules: modules.files.map((file) => file.path),
    components,
    cycles,
    entries,
    packages: listOutsidePackages(graph),
    reports: {
      validation: {
        checks: checkReferences(graph, components, cycles),
        warnings: [...graph.warnings, ...tree.warnings],
        approximations: graph.approximations,
      },
      coverage: reportCoverage(graph, unreached),
      resolution: reportResolution(graph),
    },
    module: moduleFinder(graph, modules, { cycles, unreached, summaryOf, chainOf, impactOf }),
    source: (path) =>
      settings.source === "embed" && modules.nodeOf.has(path)
        ? { path, text: input.textOf(path), links: linksIn.get(path) ?? [] }
        : undefined,
  };
}

function manifestOf({ settings, repository }: AtlasInput): Manifest {
  return {
    profile: "archatlas",
    format: BUNDLE_FORMAT,
    repository: { title: repository.title, url: repository.url },
    commit: repository.commit,
    mining: { mode: settings.mining.mode },
    source: settings.source,
    sourceUrl: settings.source === "none" ? undefined : (repository.sourceUrl ?? settings.sourceUrl),
  };
}
