import { append, preferring, unique } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { Code, LinkedProgram, SourceFile, WrittenName } from "../../../model/linked.ts";
import { isInside } from "../../../model/paths.ts";
import type { Place } from "../../../model/services.ts";
import { type Actor, type Detection, fileOf, type Link, placeOf } from "../../detections.ts";
import type { Emit } from "../../rule.ts";
import { HOLE, isWhole, plain, shown, type Text } from "../../text.ts";
import { perProgram, saved } from "./memos.ts";

const FITS = new Limit(100, "files that fit a name which is only known in part", "some are not linked to it");

/** Whether a name says more than its separators and extensions do. */
const isTelling = (pattern: string): boolean => /^[^\0]*\w|\w{3}([./\0]|$)/.test(pattern.replace(/(\.[a-z]+)+$/, "."));

/** Tells the names that a text with holes may be. */
export function patternOf(text: string, hole: string): RegExp {
  const pieces = text.split(HOLE).map((piece) => piece.replace(/[^\w/]/g, "\\$&"));
  return new RegExp(`^${pieces.join(hole)}$`);
}

/** Finds files by the names that a framework knows them by. What is found is saved under `label`. */
export function filesByName(
  label: string,
  namesOf: (path: string) => string[],
): (program: LinkedProgram, name: string) => string[] {
  const indexOf = perProgram((program) => {
    const index = new Map<string, string[]>();
    for (const path of program.tree.paths) for (const name of unique(namesOf(path))) append(index, name, path);
    return index;
  });
  return saved(label, (program, name) => {
    const index = indexOf(program);
    if (!name.includes(HOLE)) return index.get(name) ?? [];
    if (!isTelling(name)) return [];
    const fitting = (pattern: RegExp): string[] =>
      [...index].flatMap(([each, paths]) => (pattern.test(each) ? paths : []));
    // A hole seldom holds a folder.
    const beside = fitting(patternOf(name, "[^/]+"));
    return FITS.cut(unique(beside.length > 0 ? beside : fitting(patternOf(name, ".+"))));
  });
}

/** Of namesakes, those that belong to the same project as a file. The product sees no test's. */
export function nearTo({ program, path, family, test }: SourceFile, paths: string[]): string[] {
  const visible = paths.filter((each) => test || !program.file(each)?.test);
  if (visible.length < 2) return visible;
  const folders = program.projects.filter((each) => each.family === family).map(({ folder }) => folder);
  const homeOf = (file: string): number =>
    folders.reduce((best, folder, at) => (isInside(file, folder) && folder >= (folders[best] ?? "") ? at : best), -1);
  return preferring(visible, (each) => homeOf(each) === homeOf(path));
}

export const placeIn = ({ path }: SourceFile, { line }: { line: number }): Place => ({ file: path, line });

export const eachName =
  (emit: (written: WrittenName, file: SourceFile) => Detection[]): Emit<SourceFile> =>
  (file) =>
    file.writtenNames.flatMap((written) => emit(written, file));

export const textsIn = ({ texts = [] }: WrittenName): Text[] => texts.map((each) => plain(each));

/** Imports of the files that a name fits. One that is spelt out and fits none is unresolved. */
export function loading(by: Actor, name: Text, paths: string[], at?: Place): (Link & Detection)[] {
  const { program } = fileOf(by);
  const link = {
    is: "link",
    kind: "import",
    by,
    name: shown(name),
    at: at ?? ("line" in by ? placeOf(by) : undefined),
  } as const;
  if (paths.length === 0)
    return isWhole(name) && name.value ? [{ ...link, to: { registry: "file", name: name.value } }] : [];
  const fallbacks = [...name.fallbacks];
  if (!isWhole(name)) fallbacks.push("pattern-match");
  else if (paths.length > 1) fallbacks.push("several-values");
  return paths.map((path) => {
    const target = program.file(path);
    return { ...link, to: target ? { target } : { asset: path }, fallbacks };
  });
}

/** The file that renders a template imports it, and the very code that does so calls its top level. */
export const rendering = (by: Actor, name: Text, paths: string[], at?: Place): Detection[] =>
  loading(by, name, paths, at).flatMap((link) => ("target" in link.to ? [link, { ...link, kind: "call" }] : link));

/** A template's use of code or of a registered name. */
export const using = (
  file: SourceFile,
  written: WrittenName,
  kind: Link["kind"],
  to: Link["to"],
  more: Pick<Link & Detection, "optional" | "fallbacks" | "name"> = {},
): Detection => ({ is: "link", kind, by: file, to, name: written.name, at: placeIn(file, written), ...more });

/** The routes that a template names in one tag or call. */
export const namingRoutes = (file: SourceFile, written: WrittenName, registry: string): Detection[] =>
  textsIn(written)
    .filter(isWhole)
    .map(({ value: name }) => using(file, written, "reference", { registry, name }, { name }));

/** The innermost symbol around a line, or else the file. */
export const ownerAt = (file: SourceFile, line: number): Code | SourceFile =>
  file.symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine) ?? file;

/** A class's own or inherited member as a symbol, whatever it holds. */
export const symbolIn = (owner: Code, name: string): Code | undefined =>
  [owner, ...owner.ancestors]
    .map((each) => each.file.symbols.find((symbol) => symbol.name === name && symbol.parent === each))
    .find(Boolean);
