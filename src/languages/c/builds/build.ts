import type { Project } from "../../../model/graph.ts";
import { joinPath } from "../../../model/paths.ts";

/** A folder that a build searches for headers. */
export interface SearchPath {
  folder: string;
  /** The folder whose files it is stated for. */
  scope: string;
  /** The files of the target that it is stated for, wherever they lie. */
  sources?: ReadonlySet<string>;
  /** The target hands it on to all that use it. */
  isPublic?: boolean;
  /** It is stated in a branch that only some builds take. */
  isConditional?: boolean;
}

/** What a repository's build files plainly state. None of them is run. */
export interface BuildFacts {
  searchPaths: SearchPath[];
  projects: Project[];
  /** The source files of each program that is built, with its name. */
  executables: { name: string; sources: ReadonlySet<string>; manifest: string }[];
  offersLibrary?: boolean;
}

/** Stands for a value that only running the build would tell. A path that holds it names nothing. */
export const UNSET = "\0";

/** Values that refer to each other can double at each step. */
export const LONGEST_VALUE = 200_000;

const FLAG = /^(?:-I|-iquote|-isystem|-idirafter|\/I)(.*)$/;

/** The folders that a compiler's arguments name, as they are written. */
export const foldersInFlags = (args: string[]): string[] =>
  args.flatMap((arg, at) => {
    const [, folder] = FLAG.exec(arg) ?? [];
    return folder === undefined ? [] : (folder || args[at + 1] || UNSET).replace(/^["']|["']$/g, "");
  });

/** A path of the repository, for one that starts from a folder or, with `/` and `ROOT`, from the repository's root. */
export const ROOT = "/\u0001";

export function placed(path: string, folder: string): string | undefined {
  if (path.includes(UNSET) || (/^(\/|[A-Za-z]:)/.test(path) && !path.startsWith(ROOT))) return undefined;
  const joined = path.startsWith(ROOT) ? joinPath(path.slice(ROOT.length)) : joinPath(folder, path);
  return joined.startsWith("..") ? undefined : joined;
}

export const absolute = (folder: string): string => `${ROOT}/${folder}`;
