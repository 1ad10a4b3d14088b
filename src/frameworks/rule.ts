import { memoize } from "../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile, Traced } from "../model/linked.ts";
import type { SyntaxCheck } from "../model/syntax-checks.ts";
import type { Detection } from "./detections.ts";

/** What a rule makes of a thing that it matched. */
export type Emit<Subject> = (subject: Subject, program: LinkedProgram) => Detection[];

/** Calls, constructions, decorators and annotations, by where their callee comes from. */
export interface CallMatch {
  /** Last names, separated by spaces. `[]` is a look-up by key. */
  call: string;
  /** The callee's path must start with one of these. It is what tells the framework from a lookalike. */
  from: string | string[];
  /** And fit this. */
  on?: RegExp;
  where?(site: Site): boolean;
  /** In a file that imports `from`, it also takes a receiver that cannot be traced. Only for arguments that prove themselves, as SQL does. */
  evenUntraced?: boolean;
}

/** A file that is not source code. */
export interface Document {
  path: string;
  text: string;
}

interface Matches {
  call: CallMatch & { emit: Emit<Site> };
  /** Classes with such a base outside the project, however far up. */
  extends: { extends: string | string[]; where?(code: Code): boolean; emit: Emit<Code> };
  symbol: { symbol: (code: Code) => boolean; emit: Emit<Code> };
  file: { file: RegExp; emit: Emit<SourceFile> };
  document: { document: RegExp; check?: SyntaxCheck; emit: Emit<Document> };
}

/** Saying that the other keys are absent lets the compiler tell what `emit` is given. */
type OneMatch = { [Kind in keyof Matches]: Matches[Kind] & { [Other in Exclude<keyof Matches, Kind>]?: undefined } };

export type Rule = OneMatch[keyof Matches] & {
  /** With the framework's id and the version it makes `express/route@v1`. Rules of one meaning may share it. */
  id: string;
  /** Raise it when the rule's meaning changes. By default 1. */
  version?: number;
  /** It runs in test code too. */
  inTests?: boolean;
};

export interface Framework {
  id: string;
  /** Shown as the technology of what it finds. */
  label: string;
  /** What its rules were written from. */
  docs: string;
  /** It is looked for once a file imports, or a manifest lists, something that starts so. */
  uses?: string[];
  /** Or else once this holds, as where its templates are there. With neither, it is always looked for. */
  isPresent?(program: LinkedProgram): boolean;
  /**
   * The calls that hand a router or the like to the function that they are given, separated by spaces. `connect:2`
   * hands it on as the second argument, after an error.
   */
  callbacks?: string;
  rules: Rule[];
}

/** `express.Router` starts with `express`; `expression` doesn't. */
export const startsWithPath = (path: string, prefix: string): boolean =>
  path.startsWith(prefix) && !/^[\w-]/.test(path.slice(prefix.length));

export const isFrom = (paths: readonly string[], from: string | string[]): boolean =>
  paths.some((path) =>
    typeof from === "string" ? startsWithPath(path, from) : from.some((prefix) => startsWithPath(path, prefix)),
  );

export const namesOf = (list: string): string[] => list.trim().split(/\s+/);

const nameSetOf = memoize((list: string) => new Set(namesOf(list)));

export const isUntraced = ({ paths, code, instanceOf, entries, module }: Traced): boolean =>
  paths.length === 0 && !code && !instanceOf && !entries && module === undefined;

/** Whether a site is a use of the outside function that a match describes. */
export function matches(site: Site, { call, from, on, where, evenUntraced }: CallMatch): boolean {
  if (!nameSetOf(call).has(site.name)) return false;
  const isTraced = site.paths.some((path) => isFrom([path], from) && (!on || on.test(path)));
  const isLost = (): boolean =>
    site.receiver.length > 0 && [...site.callee, ...site.receiver].every(isUntraced) && isFrom(site.file.imports, from);
  return (isTraced || (evenUntraced === true && isLost())) && (!where || where(site));
}
