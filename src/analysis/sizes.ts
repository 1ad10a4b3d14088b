import { by, groupBy } from "../model/collections.ts";
import type { FileRecord } from "../model/graph.ts";

export const linesIn = (files: FileRecord[]): number => files.reduce((sum, file) => sum + file.lines, 0);

/** The language of most lines. Generated code counts only where there is no other. */
export function mainLanguageOf(files: FileRecord[]): string {
  const written = files.filter(({ generated }) => !generated);
  const byLanguage = [...groupBy(written.length > 0 ? written : files, ({ language }) => language)];
  return byLanguage.sort(by(([, same]) => -linesIn(same)))[0]?.[0] ?? "";
}
