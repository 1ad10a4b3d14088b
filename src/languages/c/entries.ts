import { by, groupBy } from "../../model/collections.ts";
import type { EntrySignal } from "../../model/graph.ts";
import { folderOf, isInside, stemOf } from "../../model/paths.ts";
import type { Included } from "../contract/adapter.ts";
import type { Outline } from "../contract/outline.ts";
import type { BuildFacts } from "./builds/build.ts";
import { isCTest, isSource } from "./files.ts";

const AUXILIARY_FOLDER =
  /(^|\/)(third[-_]?party|3rd[-_]?party|vendor|external|extern|deps|subprojects|contrib|examples?|samples?|demos?|bench\w*|docs?|fuzz\w*)\//i;

const lowerStemOf = (path: string): string => stemOf(path).toLowerCase();

/** The headers that a library offers: those of its `include` folder, and the one that is named after its project. */
function libraryEntries(build: BuildFacts, files: string[], includedBy: (file: string) => Included): EntrySignal[] {
  const names = new Set(
    build.projects.flatMap(({ name = "" }) => [name.toLowerCase(), name.toLowerCase().replace(/^lib/, "")]),
  );
  const isLibrary = build.executables.length === 0 || build.offersLibrary;
  const headers = files.filter(
    (file) =>
      !isSource(file) && !AUXILIARY_FOLDER.test(file) && !/(^|\/)(detail|details|internal|impl|private)\//.test(file),
  );
  const homeOf = (file: string): string | undefined =>
    /^(.*?(?:^|\/)include)\//.exec(file)?.[1] ?? (names.has(lowerStemOf(file)) ? folderOf(file) : undefined);
  return [...groupBy(isLibrary ? headers : [], homeOf)].flatMap(([home, group]) => {
    if (home === undefined) return [];
    // The main one is named after the project, or else brings in most of the others.
    const reach = (file: string): number => includedBy(file).sure.filter((each) => isInside(each, home)).length;
    const [main] = group.toSorted(
      by(
        (file) => Number(!names.has(lowerStemOf(file))),
        (file) => -reach(file),
      ),
    );
    // What the main one includes is offered through it.
    const covered = new Set(Object.values(includedBy(main ?? "")).flat());
    return group
      .filter((file) => !covered.has(file))
      .map(
        (file): EntrySignal => ({
          file,
          kind: file === main ? "library" : "subpackage",
          reason: "a public header",
          seenAt: { file },
        }),
      );
  });
}

export function entriesOf(
  build: BuildFacts,
  outlines: ReadonlyMap<string, Outline>,
  includedBy: (file: string) => Included,
): EntrySignal[] {
  const files = [...outlines.keys()].filter((file) => !isCTest(file));
  const offered = libraryEntries(build, files, includedBy);
  // Beside a library, a program of another name is only one of its tools.
  const isProduct = ({ name }: BuildFacts["executables"][number]): boolean =>
    offered.length === 0 || build.projects.some((project) => project.name?.toLowerCase() === name.toLowerCase());
  const commands = build.executables.filter(isProduct).flatMap(({ name, sources, manifest }) =>
    [...sources]
      .filter((file) => outlines.get(file)?.runnable && !isCTest(file) && !AUXILIARY_FOLDER.test(file))
      .map(
        (file): EntrySignal => ({
          file,
          symbol: "main",
          kind: "command",
          reason: `the "${name}" executable`,
          seenAt: { file: manifest },
        }),
      ),
  );
  return [...commands, ...offered];
}
