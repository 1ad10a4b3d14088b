import { isRanked } from "../../analysis/ranks.ts";
import { groupBy, memoize } from "../../model/collections.ts";
import type { FileRecord, SymbolRecord } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import type { AtlasContext } from "../shared/context.ts";

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** Whether a name stands in a text as a word of its own, be it in code, a string or a comment. */
export function mentions(text: string, name: string): boolean {
  if (!name) return true;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!WORD_CHARACTER.test((text[at - 1] ?? "") + (text[at + name.length] ?? ""))) return true;
  return false;
}

/** The look-ups that questions share. */
export interface QuestionContext extends AtlasContext {
  fileAt(path: string): FileRecord | undefined;
  familyOf(file: FileRecord): string | undefined;
  /** Modules of its language, and tests only beside a test: in its folder, in its component, and anywhere. */
  circlesAround(file: FileRecord): FileRecord[][];
  sourceOf(symbol: SymbolRecord): string;
}

/** A question about production code never involves a test. */
export const isInView = (from: FileRecord, file: FileRecord): boolean => isRanked(file) || (from.test && file.test);

export function questionContextOf(context: AtlasContext): QuestionContext {
  const { graph, modules, chainOf, textOf } = context;
  const families = new Map(graph.languages.map(({ id, family }) => [id, family]));
  const circles = [(path: string) => folderOf(path), (path: string) => chainOf(path)[0], () => ""].map((placeOf) => {
    const keyOf = ({ path, language, test }: FileRecord): string =>
      `${families.get(language)} ${test} ${placeOf(path)}`;
    const written = modules.files.filter((file) => !file.generated);
    return { keyOf, groups: groupBy(written, keyOf) };
  });
  const lineStarts = memoize((path: string) => {
    const [text, starts] = [textOf(path), [0]];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    return Uint32Array.from(starts);
  });
  return {
    ...context,
    fileAt: (path) => modules.files[modules.nodeOf(path) ?? -1],
    familyOf: (file) => families.get(file.language),
    circlesAround: (file) => circles.map(({ keyOf, groups }) => groups.get(keyOf(file)) ?? []),
    sourceOf: ({ file, startLine, endLine }) =>
      textOf(file).slice(lineStarts(file)[startLine - 1], lineStarts(file)[endLine]),
  };
}
