import { by, groupBy } from "../../model/collections.ts";
import type { IdiomMark } from "../../model/marks.ts";
import { MOST_PLACES } from "../shared/limits.ts";

export type IdiomPlace = [idiom: string, line: number, endLine?: number];

export function idiomMarks(found: IdiomPlace[]): IdiomMark[] | undefined {
  const marks = [...groupBy(found, ([idiom]) => idiom)].map(([idiom, all]): IdiomMark => {
    const ends = new Map(all.map(([, line, endLine = line]) => [line, endLine]));
    const places = [...ends].map(([line, endLine]) => ({ line, endLine })).sort(by(({ line }) => line));
    return { idiom, count: all.length, places: places.slice(0, MOST_PLACES) };
  });
  return marks.length > 0 ? marks.sort(by(({ idiom }) => idiom)) : undefined;
}
