import type { Fallback } from "../../../model/grounding.ts";
import type { Code, LinkedProgram, SourceFile, Traced } from "../../../model/linked.ts";
import { looseName } from "../../../model/operations.ts";
import { folderOf } from "../../../model/paths.ts";
import { saved } from "../../rules/shared/memos.ts";
import { catalogueOf, type KnownService } from "./catalogue.ts";
import { isStub } from "./stubs.ts";

// Stubs are committed, made by the build, or part of a package. In each case the generator's names tell the service.

/** What generated code is called, with all that comes before its name. */
export interface Spelling {
  text: string;
  /** The stub that declares it, if that is in the repository. */
  file?: string;
}

export interface Services {
  services: KnownService[];
  fallbacks: Fallback[];
}

export const NO_SERVICES: Services = { services: [], fallbacks: [] };

/** Saved, since telling it takes the file's text, which a warm run would have to ask git for. */
const isStubAt = saved("gRPC stub", ({ tree }, path) => isStub(tree, path));

export const isInStub = ({ program, path }: SourceFile): boolean => isStubAt(program, path);

/** With dots between its parts, and without its calls' brackets. */
export const outsideSpelling = (path: string): Spelling => ({
  text: path.replace(/\(…?\)/g, "").replace(/::|\\/g, "."),
});

/** Code that people wrote has none, however it is named. */
export function spellingOfCode(code: Code | undefined): Spelling[] {
  if (!code || !isInStub(code.file)) return [];
  const { path } = code.file;
  return [{ text: [path, code.parent?.name, code.name].filter(Boolean).join("."), file: path }];
}

export const spellingsOf = (value: Traced): Spelling[] => [
  ...[value.constant, value.code, value.instanceOf, value.calls.at(-1)?.owner].flatMap(spellingOfCode),
  ...[...value.paths, value.missingName ?? []].flat().map(outsideSpelling),
];

/** Of namesakes in several packages, it takes the one that the stub declares, or whose package the spelling shows best. */
export function servicesNamed(program: LinkedProgram, name: string, { text, file }: Spelling): Services {
  const all = catalogueOf(program).services.get(looseName(name)) ?? [];
  if (all.length < 2) return { services: all, fallbacks: [] };
  const words = new Set(text.toLowerCase().match(/v\d+(?:(?:alpha|beta)\d*)?|[a-z]+?(?=v\d|pb\b|connect\b|[^a-z]|$)/g));
  const score = ({ fullName, files }: KnownService): number =>
    (file !== undefined && files.includes(file) ? 200 : 0) +
    (file !== undefined && files.some((each) => folderOf(each) === folderOf(file)) ? 100 : 0) +
    fullName
      .toLowerCase()
      .split(/[._]/)
      .slice(0, -1)
      .filter((word) => words.has(word)).length;
  const best = Math.max(...all.map(score));
  const services = all.filter((each) => score(each) === best);
  return { services, fallbacks: services.length > 1 ? ["several-endpoints"] : [] };
}

/** The services that the first fitting spelling stands for. A pattern's first group is the service's name. */
export function servicesSpelt(program: LinkedProgram, spellings: Spelling[], patterns: RegExp[]): Services {
  for (const spelling of spellings)
    for (const pattern of patterns) {
      const name = pattern.exec(spelling.text)?.[1];
      const found = name === undefined ? NO_SERVICES : servicesNamed(program, name, spelling);
      if (found.services.length > 0) return found;
    }
  return NO_SERVICES;
}

export const firstFound = (all: Services[]): Services => all.find(({ services }) => services.length > 0) ?? NO_SERVICES;
