import { by, groupBy, memoize } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { folderOf } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { entriesOf, homeAmong, homeOf } from "./entries.ts";
import { moduleGraphOf } from "./module-graph.ts";
import { type Program, programsOf } from "./programs.ts";

/** A program's Home, and the modules that are shown from it. */
export interface ProgramHome {
  /** Absent where the repository is one program. */
  program?: Pick<Program, "id" | "name">;
  /** One file. Only the first program has several, on a tie. */
  homes: string[];
  /** With the tests, examples and tooling in its folder. Every module is in one program's list. */
  modules: string[];
}

/** Each program costs a map, a tour and a walk of the graph, so those past this number share one Home. */
const MAX_PROGRAMS = 40;
const SMALLER_PROGRAMS = { id: "_smaller", name: "the smaller programs" };

/** Each program's Home. First comes the program with the configured Home, or else with the best entry point. */
export function programHomesOf(graph: Graph, settings: Settings): ProgramHome[] {
  const { files } = moduleGraphOf(graph);
  const { all, programOf } = programsOf(graph);
  const best = homeOf(graph, settings);
  if (all.length < 2) return best.length > 0 ? [{ homes: best, modules: files.map(({ path }) => path) }] : [];

  const byFolder = new Map(all.map((program) => [program.folder, program]));
  const around = memoize(
    (folder: string): Program | undefined => byFolder.get(folder) ?? (folder ? around(folderOf(folder)) : undefined),
  );
  const holderOf = (path: string): Program | undefined => programOf(path) ?? around(folderOf(path));
  const isConfigured = settings.home !== undefined;
  const start = entriesOf(graph, settings).find(({ file }) => isConfigured || programOf(file))?.file;
  const first = (start === undefined ? undefined : holderOf(start)) ?? (all[0] as Program);
  const tied = best.filter((file) => isConfigured || programOf(file) === first);

  const others = all.filter((program) => program !== first);
  const largest = new Set(others.toSorted(by(({ files }) => -files.length)).slice(0, MAX_PROGRAMS - 1));
  const modules = groupBy(files, ({ path }) => holderOf(path) ?? first);
  const entryFor = ({ id, name }: Pick<Program, "id" | "name">, programs: Program[]): ProgramHome[] => {
    const own = programs.flatMap((program) => program.files);
    const homes = programs[0] === first && tied.length > 0 ? tied : [homeAmong(graph, own) ?? []].flat();
    const paths = programs.flatMap((program) => modules.get(program) ?? []).map(({ path }) => path);
    return homes.length > 0 ? [{ program: { id, name }, homes, modules: paths }] : [];
  };
  return [
    ...[first, ...others.filter((program) => largest.has(program))].flatMap((program) => entryFor(program, [program])),
    ...entryFor(
      SMALLER_PROGRAMS,
      others.filter((program) => !largest.has(program)),
    ),
  ];
}
