import { linesIn } from "../../analysis/sizes.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import type { IdiomMark } from "../../model/marks.ts";
import type { AtlasContext } from "../shared/context.ts";
import type { LanguageIdioms } from "./schema.ts";

const MOST_MODULES = 5;
const MOST_EXAMPLES = 8;
const TIDY = { lines: 6, width: 64 };

type Example = LanguageIdioms["idioms"][number]["example"];

interface Detection extends IdiomMark {
  file: FileRecord;
}

/** Whether it can be shown whole, with no line wrapped. */
const isTidy = (text: string, { line, endLine }: IdiomMark["places"][number]): boolean =>
  endLine - line < TIDY.lines &&
  text
    .split("\n", endLine)
    .slice(line - 1)
    .every((each) => each.trim().length <= TIDY.width);

/** Counts idioms for each language apart: one language's `async` is not another's. */
export function chartIdioms({ graph, modules, ranks, textOf }: AtlasContext): {
  chart: LanguageIdioms[];
  idiomsOf(file: FileRecord): IdiomMark[];
} {
  const marksIn = new Map(graph.idioms.map(({ file, marks }) => [file, marks]));
  const filesOf = groupBy(
    modules.files.filter((file) => !file.generated),
    (file) => file.language,
  );
  const summarise = ([idiom, detections]: [string, Detection[]]): LanguageIdioms["idioms"][number] => {
    const testsLast = ({ file }: Detection): number => Number(file.test);
    const [example] = detections
      .toSorted(by(testsLast, ({ file }) => -ranks.centralityOf(file.path)))
      .slice(0, MOST_EXAMPLES)
      .flatMap(({ file, places }) => places.map((place) => ({ file, place, isTidy: isTidy(textOf(file.path), place) })))
      .sort(
        by(
          ({ file }) => Number(file.test),
          (each) => Number(!each.isTidy),
        ),
      )
      .map(({ file, place }) => ({ file: file.path, ...place })) as [Example];
    return {
      idiom,
      count: detections.reduce((sum, { count }) => sum + count, 0),
      modules: detections.length,
      top: detections
        .toSorted(by(testsLast, ({ count }) => -count))
        .slice(0, MOST_MODULES)
        .map(({ file, count }) => ({ file: file.path, count })),
      example,
    };
  };

  const chart = graph.languages
    .filter(({ id }) => filesOf.has(id))
    .sort(by(({ id }) => -linesIn(filesOf.get(id) ?? [])))
    .map(({ id, family }) => {
      const detections = (filesOf.get(id) ?? []).flatMap((file) =>
        (marksIn.get(file.path) ?? []).map((mark) => ({ ...mark, file })),
      );
      const idioms = [...groupBy(detections, ({ idiom }) => idiom)].map(summarise).sort(
        by(
          ({ count }) => -count,
          ({ idiom }) => idiom,
        ),
      );
      return { language: id, family, idioms };
    });

  const spread = new Map(
    chart.flatMap(({ language, idioms }) => idioms.map(({ idiom, modules }) => [`${language} ${idiom}`, modules])),
  );
  return {
    chart,
    idiomsOf: ({ path, language, generated }) =>
      generated ? [] : (marksIn.get(path) ?? []).toSorted(by(({ idiom }) => spread.get(`${language} ${idiom}`) ?? 0)),
  };
}
