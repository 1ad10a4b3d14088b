import { by } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import { baseNameOf, folderOf, joinPath, relativeTo } from "../../model/paths.ts";
import { shortNamesOf } from "../../model/short-names.ts";
import { isFrontFile, stemOf } from "../conventions.ts";
import { namesOf, plural } from "../wording.ts";
import type { ComponentDraft } from "./draft.ts";
import type { FolderParts } from "./folders.ts";

/** A part with more than this share of the code is split; with too few parts, so is one with more than `LARGE`. */
const DOMINANT = 0.55;
const LARGE = 0.25;
/** A part with less than this share doesn't count toward `MIN_PARTS`. */
const SLIGHT = 0.01;
const MIN_PARTS = 7;
/** So many parts over the limit are kept, since they read better than one box of leftovers. */
const TOLERATED_EXCESS = 2;
/** A flat folder of up to this many modules splits into those modules, a larger one into topics. */
const MAX_FLAT = 30;
const MIN_FILES = 2;
const MIN_PIECES = 4;

export interface Splitting {
  folders: FolderParts;
  /** How much a module counts for, when shares of the code are compared. */
  weightOf(file: FileRecord): number;
  isHome(file: FileRecord): boolean;
  /** Whether it is in no program, as a build script is. */
  isTooling(file: FileRecord): boolean;
  summaryOf(path: string): string;
  topicsOf(loose: ComponentDraft, maxTopics: number): ComponentDraft[];
  /** A dominant folder stays whole if its subfolders would force other parts into the box of leftovers. */
  avoidsFolding?: boolean;
}

/** Divides modules along their folders into about seven to `maxParts` parts. */
export function topLevelParts(files: FileRecord[], maxParts: number, splitting: Splitting): ComponentDraft[] {
  const weigh = (part: { files: FileRecord[] }): number =>
    part.files.reduce((sum, file) => sum + splitting.weightOf(file), 0);
  const total = weigh({ files });
  const heaviestFirst = (parts: ComponentDraft[]): ComponentDraft[] => {
    const weights = new Map(parts.map((part) => [part, weigh(part)]));
    return parts.toSorted(
      by(
        (part) => -(weights.get(part) ?? 0),
        (part) => part.id,
      ),
    );
  };

  let parts = heaviestFirst(subfoldersOf(files, splitting));
  for (;;) {
    const tooFew = parts.filter((part) => weigh(part) >= SLIGHT * total).length < Math.min(MIN_PARTS, maxParts);
    const next = parts.find(
      (part) => part.kind !== "group" && part.files.length > 1 && weigh(part) > (tooFew ? LARGE : DOMINANT) * total,
    );
    if (!next) break;
    const others = parts.filter((part) => part !== next);
    const room = Math.max(MIN_PIECES, maxParts - others.length);
    const pieces = split(next, room, splitting);
    if (
      splitting.avoidsFolding &&
      others.length >= MIN_PIECES &&
      others.length + pieces.length > maxParts + TOLERATED_EXCESS
    )
      break;
    parts = heaviestFirst([...others, ...pieces]);
  }
  return parts.length > maxParts + TOLERATED_EXCESS ? foldSmallest(parts, maxParts, splitting) : parts;
}

function subfoldersOf(files: FileRecord[], { folders, isTooling }: Splitting): ComponentDraft[] {
  const { subfolders, loose } = folders.divide(files, MIN_FILES);
  const [tooling, product] = [loose.files.filter(isTooling), loose.files.filter((file) => !isTooling(file))];
  if (tooling.length === 0 || product.length === 0) return loose.files.length > 0 ? [...subfolders, loose] : subfolders;
  // A program's `main` and a release script have nothing in common but their folder.
  const { folder } = loose;
  const description = `Scripts and settings that are in no program: ${namesOf(shortNamesOf(tooling.map(({ path }) => path)), 5)}.`;
  return [
    ...subfolders,
    folders.loosePart(folder, product),
    { kind: "group", id: joinPath(folder, "tooling"), name: "Tooling", folder, files: tooling, description },
  ];
}

function split(part: ComponentDraft, room: number, splitting: Splitting): ComponentDraft[] {
  if (part.kind === "folder") return subfoldersOf(part.files, splitting);
  if (part.files.length <= MAX_FLAT) return largestModules(part, room, splitting);
  const homes = largestModules({ ...part, files: part.files.filter(splitting.isHome) }, room, splitting);
  const others = part.files.filter((file) => !splitting.isHome(file));
  return [...homes, ...splitting.topicsOf({ ...part, files: others }, Math.max(MIN_PIECES, room - homes.length))];
}

function largestModules(
  loose: ComponentDraft,
  room: number,
  { folders, weightOf, isHome, summaryOf }: Splitting,
): ComponentDraft[] {
  const { folder } = loose;
  const ranked = loose.files.toSorted(
    by(
      (file) => (isHome(file) ? 0 : 1),
      (file) => -weightOf(file),
    ),
  );
  const rest = new Set(ranked.length > room ? ranked.slice(room - 1) : []);
  const alone = loose.files
    .filter((file) => !rest.has(file))
    .map(
      (file): ComponentDraft => ({
        kind: "group",
        id: joinPath(folderOf(file.path), stemOf(file.path)),
        name: moduleName(file.path, folder),
        folder,
        files: [file],
        description: summaryOf(file.path),
      }),
    );
  if (rest.size === 0) return alone;
  const others: ComponentDraft = {
    kind: "group",
    id: joinPath(folder, "smaller-modules"),
    name: `${folders.nameOf(folder)} (smaller modules)`,
    folder,
    files: loose.files.filter((file) => rest.has(file)),
    description: `${namesOf([...rest].map((file) => moduleName(file.path, folder)))}.`,
  };
  return [...alone, others];
}

/** `ajax` for `ajax/index.ts`; otherwise the file's own name. */
const moduleName = (path: string, folder: string): string =>
  isFrontFile(path) && folderOf(path) !== folder ? baseNameOf(folderOf(path)) : relativeTo(path, folder);

function foldSmallest(heaviestFirst: ComponentDraft[], maxParts: number, { isHome }: Splitting): ComponentDraft[] {
  const ranked = heaviestFirst.toSorted(by((part) => (part.files.some(isHome) ? 0 : 1)));
  const children = ranked.slice(maxParts - 1);
  const folded: ComponentDraft = {
    kind: "group",
    id: "smaller-parts",
    name: plural(children.length, "smaller part"),
    folder: "",
    files: children.flatMap((part) => part.files),
    description: `${namesOf(children.map((part) => part.name))}.`,
    children,
  };
  return [...ranked.slice(0, maxParts - 1), folded];
}
