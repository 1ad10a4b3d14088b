import { isPassThrough } from "../../analysis/conventions.ts";
import type { ModuleEdge } from "../../analysis/module-graph.ts";
import { firstSentence } from "../../analysis/module-summary.ts";
import { type Program, programsOf } from "../../analysis/programs.ts";
import { linesIn } from "../../analysis/sizes.ts";
import { namesOf } from "../../analysis/wording.ts";
import { by, groupBy } from "../../model/collections.ts";
import { folderOf } from "../../model/paths.ts";
import { drawComponents } from "../shared/components/draw.ts";
import { roleSummaryFinder } from "../shared/components/summary.ts";
import type { AtlasContext } from "../shared/context.ts";
import { drawWhole, meaningOf } from "../shared/system/draw.ts";
import type { SystemArrow, SystemGraph } from "../shared/system/system.ts";
import { captionsOf } from "./captions.ts";
import { kindLabelOf, unreadCountOf } from "./labels.ts";
import { boxOfProgram, type ProgramDependency, type ProgramRecord, type ProgramsView } from "./schema.ts";
import { systemOfPrograms } from "./system.ts";

/** `introductionOf` gives the first paragraph of a folder's README. */
export function composePrograms(
  context: AtlasContext,
  introductionOf: (folder: string) => string | undefined,
): ProgramsView {
  const { graph } = context;
  const { all } = programsOf(graph);
  const isLoneLibrary = all.length === 1 && all[0]?.kind === "library";
  const system = isLoneLibrary ? { units: [], arrows: [] } : systemOfPrograms(graph);
  const [tiesOf, roleSummaryOf, insideOf] = [tieFinder(system), roleSummaryFinder(graph), insideFinder(context)];
  const diagram = all.length > 1 || system.arrows.length > 0 ? drawWhole(system) : undefined;
  return {
    all: all.map((program): ProgramRecord => {
      const { id, name, kind, folder, language, service, files } = program;
      const named = isPassThrough(folder) ? folderOf(folder) : folder;
      const ties = tiesOf(boxOfProgram(id));
      const used = ties.uses.map((tie) => tie.name);
      return {
        id,
        name,
        kind,
        folder,
        language,
        kindLabel: kindLabelOf(graph, program),
        service,
        description:
          program.description ??
          (named === "" ? undefined : firstSentence(introductionOf(folder) ?? introductionOf(named))),
        summary: roleSummaryOf(files) ?? (used.length > 0 ? `Uses ${namesOf(used, 3)}.` : undefined),
        files: files.length,
        lines: linesIn(files),
        unreadFiles: unreadCountOf(graph, program),
        ...insideOf(program),
        ...ties,
      };
    }),
    ...(diagram && { system: { diagram, captions: captionsOf(diagram) } }),
  };
}

function tieFinder({ units, arrows }: SystemGraph): (box: string) => Pick<ProgramRecord, "uses" | "usedBy"> {
  const names = new Map(units.map(({ id, label }) => [id, label]));
  // A message runs toward its listener, but it is the listener that uses the channel.
  const turned = arrows.map((arrow) =>
    arrow.kind === "listens" ? { ...arrow, from: arrow.to, to: arrow.from } : arrow,
  );
  const [leaving, entering] = [groupBy(turned, ({ from }) => from), groupBy(turned, ({ to }) => to)];
  const weigh = (same: SystemArrow[]): number => same.reduce((sum, { count }) => sum + count, 0);
  const ties = (some: SystemArrow[] | undefined, end: "from" | "to"): ProgramDependency[] =>
    [...groupBy(some ?? [], (arrow) => arrow[end])].sort(by(([, same]) => -weigh(same))).map(([box, same]) => ({
      box,
      name: names.get(box) ?? box,
      meaning: meaningOf(same).replace("is heard by", "listens"),
      certain: same.some(({ certain }) => certain),
    }));
  return (box) => ({ uses: ties(leaving.get(box), "to"), usedBy: ties(entering.get(box), "from") });
}

function insideFinder(context: AtlasContext): (program: Program) => Pick<ProgramRecord, "components" | "diagram"> {
  const { graph, modules, chainOf } = context;
  const { all, programOf } = programsOf(graph);
  const components = new Map(context.components.map((component) => [component.id, component]));
  const pathOf = (node: number): string => modules.files[node]?.path ?? "";
  const linksFrom = groupBy<Program | undefined, ModuleEdge>(all.length > 1 ? modules.links : [], ({ from }) =>
    programOf(pathOf(from)),
  );
  return (program) => {
    // A declared component may span programs, and is then shown in each.
    const holderOf = (path: string): string | undefined =>
      chainOf(path).find((id) => components.get(id)?.program === program.id) ?? chainOf(path)[0];
    const members = [...groupBy(program.files, ({ path }) => holderOf(path))]
      .flatMap(([id, files]) => (id === undefined ? [] : { id, name: components.get(id)?.name ?? id, files }))
      .sort(by(({ files }) => -files.length));
    const isDrawn = all.length > 1 && members.length > 1;
    return {
      components: members.map(({ id }) => id),
      diagram: isDrawn ? drawComponents(context, members, linksFrom.get(program) ?? []) : undefined,
    };
  };
}
