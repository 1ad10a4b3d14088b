import type { Project } from "./graph.ts";

export interface SharedFile {
  path: string;
  /** Its path from its project's folder. */
  inProject: string;
  project?: Project;
  text(): string;
  /** Whether the repository has a source file at a path. */
  exists(path: string): boolean;
}

/** How the code of other repositories names what a language's files declare. */
export interface Sharing {
  /** The module or namespace that a file's declarations are imported from. Nothing where no import can reach them. */
  moduleOf?(file: SharedFile): string | undefined;
  /** Where manifests name the public modules instead: what else an import of a file may say, the likeliest first. */
  deepImportsOf?(file: SharedFile): string[];
  /** Fits the text of a module that may give names which it does not spell. */
  openModule?: RegExp;
  /** Any name of a module can be imported: those that it does not export, and those that it only imports itself. */
  hidesNothing?: true;
  /** A callback may be given by its parameter's name. */
  hasKeywords?: true;
  /** An import names no declaration, so what is taken from the module may go unseen. */
  importsNoNames?: true;
}
