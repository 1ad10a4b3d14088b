import { by, groupBy, memoize } from "../../model/collections.ts";
import type { EntrySignal } from "../../model/graph.ts";
import { folderOf, foldersAbove } from "../../model/paths.ts";
import type { Outline } from "../contract/outline.ts";

/** Which of a repository's build modules each file is in, and how far one module is from another. */
export class ModuleDistances<Module extends { folder: string }> {
  private readonly inFolder = memoize((folder: string): Module | undefined =>
    [folder, ...foldersAbove(folder)]
      .map((each) => this.modules.find((module) => module.folder === each))
      .find(Boolean),
  );

  private readonly usedBy = memoize((start: Module | undefined): Set<Module | undefined> => {
    const used = new Set([start]);
    for (const each of used) for (const other of this.modules) if (each && this.uses(each, other)) used.add(other);
    return used;
  });

  constructor(
    private readonly modules: Module[],
    private readonly uses: (module: Module, other: Module) => boolean,
  ) {}

  moduleOf(file: string): Module | undefined {
    return this.inFolder(folderOf(file));
  }

  /** 0 for a module's own file, 1 for one of a module that it depends on, directly or not, and 2 for any other. */
  distance(from: Module | undefined, file: string): number {
    const home = this.moduleOf(file);
    return home === from ? 0 : this.usedBy(from).has(home) ? 1 : 2;
  }
}

/**
 * A library with no index of its own is entered through its facade: of the classes in each module's outermost
 * folder, the one with the most public static methods.
 */
export function facadeEntries(
  outlines: ReadonlyMap<string, Outline>,
  moduleOf: (file: string) => unknown,
  isTest: (file: string) => boolean,
): EntrySignal[] {
  const offered = (file: string): number => outlines.get(file)?.staticMethods ?? 0;
  const depthOf = (file: string): number => file.split("/").length;
  return [
    ...groupBy(
      [...outlines.keys()].filter((file) => !isTest(file)),
      moduleOf,
    ).values(),
  ].flatMap((files): EntrySignal[] => {
    const [file] = files
      .filter((each) => offered(each) > 0 && !outlines.get(each)?.runnable)
      .sort(by(depthOf, (each) => -offered(each)));
    const isOutermost = file !== undefined && files.every((each) => depthOf(each) >= depthOf(file));
    return isOutermost
      ? [{ file, kind: "library", reason: "offers the most static methods in the outermost package", seenAt: { file } }]
      : [];
  });
}
