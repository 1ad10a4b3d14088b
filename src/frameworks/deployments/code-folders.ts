import { unique } from "../../model/collections.ts";
import type { Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import { appTechnologyOf } from "./apps.ts";
import type { StageInputs } from "./dockerfile.ts";

/** From such a folder on, a path holds ways to build and no code. */
export const RECIPES =
  /(^|\/)\.?(docker|compose|deploy|build|infra|devcontainer|scripts|ci|ops)(files?|ments?)?(\/.*|$)/i;

export const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

export interface Build {
  /** Of the container. */
  name: string;
  context: string;
  dockerfile: string;
  recipe: StageInputs;
}

/** Finds the folder of the code that a container runs. */
export class CodeFolders {
  private readonly projectFolders: Set<string>;

  constructor(
    private readonly tree: Tree,
    private readonly projects: Project[],
  ) {
    this.projectFolders = new Set(projects.map(({ folder }) => folder));
  }

  builtBy({ name, context, dockerfile, recipe }: Build): string | undefined {
    if (!this.tree.isFolder(context)) return undefined;
    // Where a wide context is built by a Dockerfile deep in it, that file stands beside the code that runs.
    const home = folderOf(dockerfile);
    const beside = isInside(home, context)
      ? joinPath(context, relativeTo(home, context).replace(RECIPES, ""))
      : context;
    if (beside !== context && this.tree.isFolder(beside)) return beside;

    const copied = unique(recipe.copied.flatMap((path) => this.codeAround(joinPath(context, path), context) ?? []));
    const isWhole = copied.includes(context);
    // The whole context may be built in one stage, of which the image keeps a single project's output.
    const [kept, ...alsoKept] = unique(recipe.taken.map((path) => this.codeAround(joinPath(context, path), context)));
    if (isWhole && kept && kept !== context && alsoKept.length === 0 && this.isStaticApp(kept, recipe)) return kept;
    const candidates = unique([...copied, ...(isWhole ? this.mentionedIn(recipe.words, context) : [])]).filter(
      (folder) => folder !== context,
    );
    const names = [name, baseNameOf(home), baseNameOf(dockerfile).replace(/dockerfile/i, "")].map(plainName);
    const namesake = candidates.find((folder) => names.includes(plainName(baseNameOf(folder))));
    // The context may be the code itself, which only builds another project on its way, as a server does its front end.
    const takesItsTop = recipe.copied
      .map((path) => joinPath(context, path))
      .some((path) => path === context || (folderOf(path) === context && !this.tree.isFolder(path)));
    const isOwnProject = isWhole && this.projectFolders.has(context) && (takesItsTop || candidates.length < 2);
    const isOwnFolder = isOwnProject || (home === context && context !== "");
    const [only, ...others] = this.serversAmong(candidates, context);
    return namesake ?? (only !== undefined && others.length === 0 && !isOwnFolder ? only : context);
  }

  /** A browser app on a web server's image. On any other, the last stage may hold a server of its own. */
  private isStaticApp(folder: string, { base = "" }: StageInputs): boolean {
    const isApp = (project: Project): boolean =>
      project.folder === folder && Boolean(appTechnologyOf(project, this.tree));
    return /(^|\/)(nginx|httpd|caddy)\b/.test(base) && this.projects.some(isApp);
  }

  /** An image that holds a browser app beside a server runs the server. The app is a service of its own. */
  private serversAmong(folders: string[], context: string): string[] {
    const copied = this.projects.filter(({ folder }) => folders.includes(folder));
    const apps = copied.filter((each) => appTechnologyOf(each, this.tree)).map(({ folder }) => folder);
    const rest = unique(copied.map(({ folder }) => folder)).filter(
      (folder) => !apps.includes(folder) && !RECIPES.test(relativeTo(folder, context)),
    );
    return apps.length > 0 && rest.length > 0 ? rest : folders;
  }

  /** The folders, beside its own and outside any project's but the top one, that a build copies from. */
  sharedBy({ context, recipe }: Build, own: string): string[] {
    const folders = recipe.copied
      .map((written) => joinPath(context, written))
      .map((path) => (this.tree.isFolder(path) ? path : folderOf(path)));
    const isLoose = (folder: string): boolean =>
      ![folder, ...foldersAbove(folder)].some((each) => each && this.projectFolders.has(each));
    return unique(folders).filter((folder) => !isInside(folder, own) && !isInside(own, folder) && isLoose(folder));
  }

  /** The project that a copied path is part of, or else the folder that it is. */
  private codeAround(path: string, context: string): string | undefined {
    const project = [path, ...foldersAbove(path)].find((folder) => this.projectFolders.has(folder));
    if (project !== undefined && isInside(project, context)) return project;
    const isCode = isInside(path, context) && this.tree.isFolder(path) && !RECIPES.test(relativeTo(path, context));
    return isCode && (path === context || project === undefined) ? path : undefined;
  }

  private mentionedIn(words: string[], context: string): string[] {
    const text = words.map((word) => `/${word}/`).join(" ");
    return [...this.projectFolders].filter(
      (folder) => isInside(folder, context) && text.includes(`/${relativeTo(folder, context)}/`),
    );
  }
}
