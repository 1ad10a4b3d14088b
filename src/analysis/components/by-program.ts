import { by, groupBy } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import { baseNameOf, folderOf, joinPath } from "../../model/paths.ts";
import { isPassThrough } from "../conventions.ts";
import type { Program, Programs } from "../programs.ts";
import { namesOf, plural } from "../wording.ts";
import type { ComponentDraft } from "./draft.ts";
import { commonFolder } from "./folders.ts";
import { type Splitting, topLevelParts } from "./top-level.ts";

/** A program with less of the code, or with fewer modules, is one component, which nests its folders. */
const MIN_DIVIDED_SHARE = 0.1;
const MIN_DIVIDED_FILES = 30;
const MAX_PARTS_OF_PROGRAM = 15;
const MAX_UNDIVIDED = 24;

/** Divides the modules of several programs, so that no component mixes two. What is in none comes last. */
export function partsByProgram(
  files: FileRecord[],
  { all, programOf }: Programs,
  splitting: Splitting,
): ComponentDraft[] {
  const filesOf = groupBy(files, ({ path }) => programOf(path));
  const weigh = (some: FileRecord[]): number => some.reduce((sum, file) => sum + splitting.weightOf(file), 0);
  const total = weigh(files);
  const present = all.flatMap((program) => {
    const own = filesOf.get(program);
    return own ? { program, own, share: weigh(own) / total } : [];
  });
  const isDivided = ({ own, share }: (typeof present)[number]): boolean =>
    share >= MIN_DIVIDED_SHARE && own.length >= MIN_DIVIDED_FILES;

  const divided = present.filter(isDivided).flatMap(({ program, own }) => partsOf(program, own, splitting));
  const whole = present
    .filter((each) => !isDivided(each))
    .sort(by(({ share }) => -share))
    .map(({ program, own }) => wholeProgram(program, own));
  const outside = filesOf.get(undefined);
  return [...divided, ...withSmallestFolded(whole), ...(outside ? [aroundThePrograms(outside, splitting)] : [])];
}

function partsOf(program: Program, files: FileRecord[], splitting: Splitting): ComponentDraft[] {
  const root = commonFolder(files);
  // A folder from deep down stands beside those from the top, so its name says where it is from: `store/db`.
  const nameOf = ({ kind, id, name, folder }: ComponentDraft): string => {
    const path = kind === "loose" ? folder : id;
    const isDeep = kind !== "group" && name === baseNameOf(path) && folderOf(path).length > root.length;
    return isDeep && !isPassThrough(folderOf(path)) && baseNameOf(folderOf(path)) !== program.name
      ? joinPath(baseNameOf(folderOf(path)), name)
      : name;
  };
  return topLevelParts(files, MAX_PARTS_OF_PROGRAM, { ...splitting, avoidsFolding: true }).map((part) => ({
    ...part,
    name: nameOf(part),
    qualifier: program.name,
  }));
}

const wholeProgram = ({ id, name, folder, description }: Program, files: FileRecord[]): ComponentDraft => ({
  kind: "folder",
  id: folder || id,
  name,
  folder: commonFolder(files),
  files,
  description,
});

function withSmallestFolded(largestFirst: ComponentDraft[]): ComponentDraft[] {
  if (largestFirst.length <= MAX_UNDIVIDED) return largestFirst;
  const children = largestFirst.slice(MAX_UNDIVIDED - 1);
  const folded: ComponentDraft = {
    kind: "group",
    id: "smaller-programs",
    name: plural(children.length, "smaller program"),
    folder: "",
    files: children.flatMap((part) => part.files),
    description: `${namesOf(children.map((part) => part.name))}.`,
    children,
  };
  return [...largestFirst.slice(0, MAX_UNDIVIDED - 1), folded];
}

const aroundThePrograms = (files: FileRecord[], { folders }: Splitting): ComponentDraft => ({
  kind: "group",
  id: "tooling",
  name: "Examples and tooling",
  folder: commonFolder(files),
  files,
  description: "What is in no program: examples, docs, scripts, test helpers and settings.",
  children: folders.divide(files, 2).subfolders,
});
