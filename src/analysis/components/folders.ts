import { by, groupBy, unique } from "../../model/collections.ts";
import type { FileRecord, Graph, Project } from "../../model/graph.ts";
import { shortPackageName } from "../../model/package-names.ts";
import { baseNameOf, folderOf, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import { descriptionOf, isFrontFile, isPassThrough, stemOf } from "../conventions.ts";
import { firstSentence } from "../module-summary.ts";
import type { ComponentDraft } from "./draft.ts";

/** The deepest folder that holds all the files. */
export function commonFolder(files: FileRecord[]): string {
  let folder = folderOf(files[0]?.path ?? "");
  for (const { path } of files) while (!isInside(path, folder)) folder = folderOf(folder);
  return folder;
}

const MAX_PAIR_LENGTH = 20;

/** `Stream, Channel…`, after the modules that start a program, and then the longest. */
export function nameAfterModules(files: FileRecord[], starts?: ReadonlySet<string>): string {
  const ranked = files.toSorted(
    by(
      ({ path }) => Number(isFrontFile(path)),
      ({ path }) => Number(!starts?.has(path)),
      ({ lines }) => -lines,
    ),
  );
  const names = unique(ranked.map(({ path }) => stemOf(path)));
  const pair = names.slice(0, 2).join(", ");
  if (pair.length > MAX_PAIR_LENGTH) return `${names[0]}…`;
  return names.length === files.length && names.length <= 2 ? pair : `${pair}…`;
}

/** A folder's own description, from its index file or from Go's comment on the package, which any of its files may hold. */
const packageDocOf = (files: FileRecord[], folder: string): string | undefined =>
  firstSentence(
    files.find(
      ({ path, doc, generated }) =>
        doc && !generated && folderOf(path) === folder && (isFrontFile(path) || /^Package \w+ /.test(doc)),
    )?.doc,
  );

/** Makes parts of folders, and names them after their packages. */
export class FolderParts {
  readonly #projects: Map<string, Project>;
  readonly #title: string;
  readonly #starts: Set<string>;

  constructor({ projects, entrySignals }: Graph, title: string) {
    this.#starts = new Set(entrySignals.filter(({ kind }) => kind === "app").map(({ file }) => file));
    this.#projects = new Map(
      projects.toReversed().flatMap((project) => (project.name ? [[project.folder, project]] : [])),
    );
    this.#title = title;
  }

  /** A part for each subfolder that is a package or has at least `minFiles`, and the files left over. */
  divide(files: FileRecord[], minFiles: number): { subfolders: ComponentDraft[]; loose: ComponentDraft } {
    const folder = commonFolder(files);
    const subfolderOf = ({ path }: FileRecord): string =>
      folderOf(path) === folder ? folder : joinPath(folder, relativeTo(path, folder).split("/")[0] ?? "");
    const subfolders = [...groupBy(files, subfolderOf)]
      .filter(([subfolder]) => subfolder !== folder)
      .map(([subfolder, inside]) => this.#folderPart(subfolder, inside))
      .filter((part) => part.files.length >= minFiles || this.#projects.has(part.id))
      .sort(by((part) => part.id));
    const taken = new Set(subfolders.flatMap((part) => part.files));
    const left = files.filter((file) => !taken.has(file));
    return { subfolders, loose: this.loosePart(folder, left) };
  }

  /** The modules of a folder that are in none of its subfolders' parts. */
  loosePart(folder: string, files: FileRecord[]): ComponentDraft {
    return {
      kind: "loose",
      id: joinPath(folder, "top-level"),
      name: files.length === 1 ? relativeTo(files[0]?.path ?? "", folder) : this.#looseName(folder, files),
      folder,
      files,
      description: packageDocOf(files, folder),
    };
  }

  /** A folder such as `src` goes by the name of the one above it. */
  nameOf(folder: string): string {
    const named = this.#namedFolder(folder, "");
    const packageName = this.#projects.get(named)?.name;
    return packageName ? shortPackageName(packageName) : baseNameOf(named) || this.#title;
  }

  /** They go by their own names where the folder's would mislead: it is a whole project's, or none lies directly in it. */
  #looseName(folder: string, files: FileRecord[]): string {
    const named = this.#namedFolder(folder, "");
    const fits = named !== "" && !this.#projects.has(named) && files.some(({ path }) => folderOf(path) === folder);
    return fits ? baseNameOf(named) : nameAfterModules(files, this.#starts);
  }

  #namedFolder(folder: string, highest: string): string {
    let named = folder;
    while (named !== highest && isPassThrough(named) && !this.#projects.has(named)) named = folderOf(named);
    return named;
  }

  #folderPart(subfolder: string, files: FileRecord[]): ComponentDraft {
    const folder = commonFolder(files);
    let packageFolder = folder;
    while (packageFolder !== subfolder && !this.#projects.has(packageFolder)) packageFolder = folderOf(packageFolder);
    const project = this.#projects.get(packageFolder);
    const id = project ? packageFolder : this.#namedFolder(folder, subfolder);
    const name = project ? this.nameOf(id) : baseNameOf(id);
    return {
      kind: "folder",
      id,
      name,
      folder,
      files,
      description: descriptionOf(project) ?? packageDocOf(files, folder),
    };
  }
}
