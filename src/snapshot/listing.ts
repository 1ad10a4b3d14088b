/** What a folder or a commit holds, before the user's settings narrow it. Paths are relative, with `/`. */
export interface Listing {
  /** Each file with its size in bytes. */
  files: Map<string, number>;
  /** Each symbolic link with its target as written. */
  links: Map<string, string>;
  submodules: string[];
  /** Files and folders that could not be looked at, with the cause. */
  unreadable: Map<string, string>;
  /** Throws if the file cannot be read. */
  read(path: string): Uint8Array;
  /** Says which files will be read, for a source that fetches many faster than one. */
  prefetch?(paths: string[]): void;
  /** Git's id of each file, link and submodule, where the listing is a commit's. */
  objectIds?: ReadonlyMap<string, string>;
  commit: string | null;
  /** Where the analysed folder lies in its git repository; absent when it is no part of one. */
  gitPrefix?: string;
}

/** Installed dependencies are never source, even where they are committed. */
export const NEVER_SOURCE: ReadonlySet<string> = new Set([
  ".git",
  "node_modules",
  "bower_components",
  "__pycache__",
  ".yarn",
]);

/** A Python virtual environment, under whatever name. */
export const ENVIRONMENT_MARKER = "pyvenv.cfg";
