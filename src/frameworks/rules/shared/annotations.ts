import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { foldersAbove } from "../../../model/paths.ts";
import { isFrom, namesOf } from "../../rule.ts";
import { perProgram } from "./memos.ts";
import { productCalls } from "./searches.ts";

// For frameworks that find classes and methods by what is written on them, anywhere in one build.

/** Those annotations that have one of some names, and come from an outside package. */
export const annotationsOf = ({ decorators }: { decorators: Site[] }, names: string, from: string | string[]): Site[] =>
  decorators.filter((site) => namesOf(names).includes(site.name) && isFrom(site.paths, from));

export const lineageOf = (code: Code): Code[] => [code, ...code.ancestors];

/** What the nearest of some declarations that has any gives. */
export function nearest<T>(declarations: Code[], find: (code: Code) => T[]): T[] {
  for (const code of declarations) {
    const found = find(code);
    if (found.length > 0) return found;
  }
  return [];
}

export const isConcrete = ({ kind, traits }: Code): boolean => kind === "class" && !traits.includes("abstract");

/** A type variable stands for any type, and traces to none. */
function takesTheSame(a: Code, b: Code): boolean {
  const [ours, theirs] = [a.parameters, b.parameters];
  const lineage = (type: TracedValues): unknown[] =>
    type.flatMap(({ instanceOf, paths }): unknown[] => (instanceOf ? lineageOf(instanceOf) : paths.slice(0, 1)));
  return (
    ours.length === theirs.length &&
    ours.every(({ type }, at) => {
      const [own, [wanted]] = [lineage(type), lineage(theirs[at]?.type ?? [])];
      return wanted === undefined || own.includes(wanted);
    })
  );
}

/** Each method that a class has or inherits, followed by those that it overrides. */
export function methodsWithOverridden(code: Code): [Code, ...Code[]][] {
  const groups: [Code, ...Code[]][] = [];
  const classesFirst = lineageOf(code).toSorted((a, b) => Number(a.kind !== "class") - Number(b.kind !== "class"));
  for (const method of classesFirst.flatMap(({ members }) => members.filter(({ kind }) => kind === "method"))) {
    const overriders = groups.find(
      (group) =>
        group[0].name === method.name &&
        group.every(({ parent }) => parent !== method.parent) &&
        takesTheSame(group[0], method),
    );
    if (overriders) overriders.push(method);
    else groups.push([method]);
  }
  return groups;
}

const buildFolders = perProgram(({ projects }) => new Set(projects.map(({ family, folder }) => `${family} ${folder}`)));

/** The folder of the module or project that a file is built in. */
export function buildOf({ program, family, path }: SourceFile): string {
  const folders = buildFolders(program);
  return foldersAbove(path).find((folder) => folders.has(`${family} ${folder}`)) ?? "";
}

/** The product's calls and annotations of these names, from an outside package. */
export function sitesIn(program: LinkedProgram, family: string, names: string, from: string | string[]): Site[] {
  return productCalls(program, family, names).filter((site) => isFrom(site.paths, from));
}
