import { by, groupBy, unique } from "../../model/collections.ts";
import type { IdiomMark } from "../../model/marks.ts";
import { MOST_PLACES } from "../shared/limits.ts";

export function idiomMarks(found: [idiom: string, line: number][]): IdiomMark[] | undefined {
  const marks = [...groupBy(found, ([idiom]) => idiom)].map(([idiom, all]): IdiomMark => {
    const lines = unique(all.map(([, line]) => line)).sort((a, b) => a - b);
    return { idiom, count: all.length, places: lines.slice(0, MOST_PLACES).map((line) => ({ line, endLine: line })) };
  });
  return marks.length > 0 ? marks.sort(by(({ idiom }) => idiom)) : undefined;
}
