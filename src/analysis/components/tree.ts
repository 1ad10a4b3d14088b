import { groupBy } from "../../model/collections.ts";
import { globMatcher } from "../../model/globs.ts";
import type { FileRecord, Graph } from "../../model/graph.ts";
import { baseNameOf, folderOf, joinPath, relativeTo } from "../../model/paths.ts";
import type { Settings } from "../../model/settings.ts";
import { auxiliaryTest, isPassThrough } from "../conventions.ts";
import { moduleGraphOf } from "../module-graph.ts";
import { programsOf } from "../programs.ts";
import { partsByProgram } from "./by-program.ts";
import type { ComponentDraft } from "./draft.ts";
import { commonFolder, FolderParts } from "./folders.ts";
import { type Splitting, topLevelParts } from "./top-level.ts";
import { topicsOf } from "./topics.ts";

const MAX_PARTS = 15;
const MIN_UNDECLARED_PARTS = 5;
/** Undeclared modules are divided as usual when they are more than this share; otherwise they are one component. */
const MANY_UNDECLARED = 1 / 3;
/** A component this small shows its modules, whatever folders they are in. */
const MAX_UNNESTED = 12;
const MIN_NESTED_FILES = 3;
/** Examples and generated code are shown, but don't decide how the product is divided. */
const MINOR_WEIGHT = 0.05;

/** A component before it is measured and drawn. */
export interface ComponentNode {
  id: string;
  name: string;
  description?: string;
  test: boolean;
  /** All its modules, nested ones too. */
  files: FileRecord[];
  children: ComponentNode[];
}

export interface TreeInput {
  graph: Graph;
  settings: Settings;
  title: string;
  /** A function, because finding Home is slow and only some splits depend on it. */
  home(): string[];
  summaryOf(path: string): string;
}

/** Puts every module in exactly one component. Tests come last. */
export function componentTree(input: TreeInput): { roots: ComponentNode[]; warnings: Graph["warnings"] } {
  const { graph, settings, title, home, summaryOf } = input;
  const [modules, { projects }] = [moduleGraphOf(graph), graph];
  const folders = new FolderParts(graph, title);
  const isAuxiliary = auxiliaryTest(projects);
  const splitting: Splitting = {
    folders,
    summaryOf,
    // The square root is a compromise: counting files favours many tiny ones, and counting lines favours one huge file.
    weightOf: (file) => Math.sqrt(file.lines + 1) * (file.generated || isAuxiliary(file.path) ? MINOR_WEIGHT : 1),
    isHome: (file) => home().includes(file.path),
    isTooling: (file) => programsOf(graph).programOf(file.path) === undefined,
    topicsOf: (loose, room) => topicsOf(loose, room, modules),
  };

  const { declared, warnings } = declaredParts(modules.files, settings);
  const taken = new Set(declared.flatMap((part) => part.files));
  const left = modules.files.filter((file) => !taken.has(file));
  const [tests, code] = [left.filter((file) => file.test), left.filter((file) => !file.test)];
  const parts = [
    ...declared,
    ...undeclaredParts(graph, code, declared, splitting),
    ...(tests.length > 0 ? [groupOf("tests", "Tests", tests)] : []),
  ];
  const roots = branchesOf(parts, folders, new Set());
  return { roots: [...roots.filter((root) => !root.test), ...roots.filter((root) => root.test)], warnings };
}

const groupOf = (id: string, name: string, files: FileRecord[], description?: string): ComponentDraft => ({
  kind: "group",
  id,
  name,
  folder: commonFolder(files),
  files,
  description,
});

function declaredParts(files: FileRecord[], settings: Settings) {
  const declared: ComponentDraft[] = [];
  const warnings: Graph["warnings"] = [];
  const warn = (message: string) => warnings.push({ file: settings.file, message });
  const taken = new Set<FileRecord>();
  for (const { name, paths, description } of settings.components) {
    for (const pattern of paths) {
      const matches = globMatcher([pattern]);
      if (!files.some(({ path }) => matches(path))) warn(`"${pattern}" of the component "${name}" matches no module`);
    }
    const matches = globMatcher(paths);
    const matched = files.filter(({ path }) => matches(path));
    const free = matched.filter((file) => !taken.has(file));
    if (matched.length > 0 && free.length === 0)
      warn(`earlier components take every module of the component "${name}"`);
    // Tests that lie among the code stay apart, unless the component is made of nothing else.
    const own = free.every((file) => file.test) ? free : free.filter((file) => !file.test);
    for (const file of own) taken.add(file);
    const id =
      name
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "component";
    if (own.length > 0) declared.push(groupOf(id, name, own, description));
  }
  return { declared, warnings };
}

function undeclaredParts(
  graph: Graph,
  files: FileRecord[],
  declared: ComponentDraft[],
  splitting: Splitting,
): ComponentDraft[] {
  if (files.length === 0) return [];
  const total = declared.reduce((sum, part) => sum + part.files.length, files.length);
  if (files.length <= MANY_UNDECLARED * total) {
    return [groupOf("other", "Other", files, "The modules that no declared component takes.")];
  }
  const programs = programsOf(graph);
  if (programs.all.length > 1) return partsByProgram(files, programs, splitting);
  return topLevelParts(files, Math.max(MIN_UNDECLARED_PARTS, MAX_PARTS - declared.length), splitting);
}

function branchesOf(siblings: ComponentDraft[], folders: FolderParts, usedIds: Set<string>): ComponentNode[] {
  const names = namesApart(siblings);
  // Siblings take their ids before any child does, so that the plainest ids go to the top.
  const ids = siblings.map((part) => claim(part.id, usedIds));
  return siblings.map((part, position) => {
    const id = ids[position] ?? part.id;
    const test = part.files.every((file) => file.test);
    const children = (part.children ?? subfoldersOf(part, folders)).map((child) =>
      // The folders that tests lie in may be components of their own.
      test ? { ...child, id: joinPath(id, relativeTo(child.id, commonFolder(part.files))) } : child,
    );
    return {
      id,
      name: names[position] ?? part.name,
      description: part.description,
      test,
      files: part.files,
      children: branchesOf(children, folders, usedIds),
    };
  });
}

function subfoldersOf({ files }: ComponentDraft, folders: FolderParts): ComponentDraft[] {
  const parts = files.length > MAX_UNNESTED ? folders.divide(files, MIN_NESTED_FILES).subfolders : [];
  // A lone `src` would be one more level that tells nothing.
  const [only] = parts.length === 1 ? parts : [];
  return only && isPassThrough(only.name) ? subfoldersOf(only, folders) : parts;
}

/** Longer and longer names, tried in turn until siblings no longer share one. */
const QUALIFIED: ((part: ComponentDraft) => string)[] = [
  ({ kind, id, name, folder, qualifier }) =>
    joinPath(qualifier ?? baseNameOf(folderOf(kind === "loose" ? folder : id)), name),
  ({ kind, id, folder }) => (kind === "loose" ? joinPath(folder, "*") : id),
];

const namesApart = (siblings: ComponentDraft[]): string[] =>
  QUALIFIED.reduce(
    (names, qualified) => {
      const namesakes = groupBy(names, (name) => name);
      return siblings.map((part, at) =>
        namesakes.get(names[at] ?? "")?.length === 1 ? (names[at] ?? "") : qualified(part),
      );
    },
    siblings.map(({ name }) => name),
  );

/** Ids name pages, so they must differ on file systems that ignore case too. */
function claim(wanted: string, used: Set<string>): string {
  let id = wanted;
  for (let attempt = 2; used.has(id.toLowerCase()); attempt++) id = `${wanted}-${attempt}`;
  used.add(id.toLowerCase());
  return id;
}
