import { installFolders, installMarkers } from "../model/conventions.generated.ts";
import { UserError } from "../model/errors.ts";
import { OUTPUT_MARKER } from "../model/file-names.ts";

/** What a folder or a commit holds, before the user's settings narrow it. Paths are relative, with `/`. */
export interface FileListing {
  files: Set<string>;
  /** Each symbolic link with its target as written. */
  links: Map<string, string>;
  submodules: string[];
  /** Files and folders that could not be looked at, with the cause. */
  unreadable: Map<string, string>;
  /** In bytes. Ask only about files that may be read, and about many at once: a partial clone fetches them. */
  sizesOf(paths: string[]): number[];
  /** Throws if the file cannot be read. */
  read(path: string): Uint8Array;
  /** Says which files will be read, for a source that fetches many faster than one. */
  prefetch?(paths: string[]): void;
  /** Git's id of each file, link and submodule, where the listing is a commit's. */
  objectIds?: ReadonlyMap<string, string>;
  /** Where the listing is a working tree's. */
  workingTree?: WorkingTree;
  commit: string | null;
  /** Where the analysed folder lies in its git repository; absent when it is no part of one. */
  gitPrefix?: string;
}

export interface WorkingTree {
  /** Files and links that git ignores, outside ignored folders. They are not in the listing, but can be read. */
  ignored: Set<string>;
  /** Why git would not read the repository that the folder is in. */
  gitRefusal?: string;
  /** Changes when the file does. Nothing if the file was written after `since`, in milliseconds, or is gone. */
  versionOf(path: string, since: number): string | undefined;
}

/** Folders of these names are never listed, even where they are committed. */
export const NEVER_SOURCE: ReadonlySet<string> = new Set([".git", ...installFolders]);

/** Nor is a folder that holds a file of one of these names, unless it is the root. */
export const NO_SOURCE_MARKERS: readonly string[] = [OUTPUT_MARKER, ...installMarkers];

/** A `UserError`, such as a commit that git cannot give, stops the whole run. Any other error concerns one file. */
export function rethrowIfFatal(error: unknown): void {
  if (error instanceof UserError) throw error;
}

/** Why one file could not be read. */
export function failureOf(error: unknown): string {
  rethrowIfFatal(error);
  return (error as NodeJS.ErrnoException).code ?? (error as Error).message;
}

/** Bytes of a name that are not UTF-8 all read as one sign, so two names can come out the same. */
export function addFile({ files, unreadable }: Pick<FileListing, "files" | "unreadable">, path: string): void {
  if (files.delete(path) || unreadable.has(path))
    unreadable.set(path, "its name is not UTF-8, and cannot be told from another's");
  else files.add(path);
}
