import type { SourceMode } from "./atlas.ts";

export interface DeclaredComponent {
  name: string;
  /** Globs; a folder's name stands for all that is in it. The first component that matches a file takes it. */
  paths: string[];
  description?: string;
}

/** `archatlas.yml` as the stages see it, defaults filled in. */
export interface Settings {
  /** The config file's name, for messages. */
  file: string;
  title?: string;
  include: string[];
  exclude: string[];
  /** Test files beyond those that each language's conventions name. */
  tests: string[];
  home?: string;
  components: DeclaredComponent[];
  source: SourceMode;
  sourceUrl?: string;
  maxFileBytes: number;
}
