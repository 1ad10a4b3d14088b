import { memoize } from "../../model/collections.ts";
import { foldersAbove, joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { ModuleRef } from "../contract/adapter.ts";

export interface PythonModule extends ModuleRef {
  /** Where its submodules lie. A namespace package may have several folders, and has no file. */
  folders: string[];
  submodule(name: string): PythonModule | undefined;
}

/** Finds modules as Python's path finder does. */
export class ModuleFinder {
  private readonly sourceFolders = new Set<string>();

  constructor(private readonly tree: Tree) {
    for (const path of tree.paths) {
      if (/\.py[ix]?$/.test(path)) for (const folder of foldersAbove(path)) this.sourceFolders.add(folder);
    }
  }

  private module(path: string, file: boolean, folders: string[]): PythonModule {
    return { path, files: file ? [path] : [], folders, submodule: memoize((name) => this.find(folders, name)) };
  }

  private source(stem: string): string | undefined {
    return this.tree.file(`${stem}.py`) ?? this.tree.file(`${stem}.pyi`) ?? this.tree.file(`${stem}.pyx`);
  }

  private readonly initOf = memoize((folder: string) => this.source(joinPath(folder, "__init__")));

  isPackage(folder: string): boolean {
    return this.initOf(folder) !== undefined;
  }

  /** The package that a folder is. */
  readonly at = memoize((folder: string): PythonModule => {
    const init = this.initOf(folder);
    return this.module(init ?? (folder || "."), init !== undefined, [folder]);
  });

  /** In each folder a package comes before a module; a namespace package comes last of all. */
  find(folders: string[], name: string): PythonModule | undefined {
    const places = folders.map((folder) => joinPath(folder, name));
    for (const place of places) {
      if (this.isPackage(place)) return this.at(place);
      const file = this.source(place);
      if (file) return this.module(file, true, []);
    }
    const portions = places.filter((place) => this.sourceFolders.has(place));
    return portions[0] === undefined ? undefined : this.module(portions[0], false, portions);
  }

  descend(start: PythonModule | undefined, names: string[]): PythonModule | undefined {
    return names.reduce((module, name) => module?.submodule(name), start);
  }
}
