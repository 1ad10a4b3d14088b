import { append, by, groupBy, memoize } from "../../model/collections.ts";
import { sortsFilesByKind } from "../../model/conventions.generated.ts";
import type { Project } from "../../model/graph.ts";
import { type Grounding, groundedIn } from "../../model/grounding.ts";
import type { LinkedProgram } from "../../model/linked.ts";
import { shortPackageName } from "../../model/package-names.ts";
import { baseNameOf, folderOf, foldersAbove, isInside } from "../../model/paths.ts";
import type { Place } from "../../model/services.ts";
import { appTechnologyOf, appWithinServer } from "../deployments/apps.ts";
import { type Deployment, groundingOfContainer } from "../deployments/deployment.ts";

/** The service or package that some code belongs to. */
export interface Home {
  /** Always that of a service. Merging renames one that turns out to be only a package. */
  id: string;
  name: string;
  folder: string;
  at: Place;
  grounding: Grounding;
  project?: Project;
  /** What it is made with, if it is an app that runs in a browser or on a phone. */
  app?: string;
  /** The containers whose builds copy it, if it is shared code with no manifest. */
  copiedBy?: Deployment[];
}

export const serviceId = (name: string): string => `service:${name}`;

/** For code that nothing names. The folder's name would differ from one checkout to the next. */
export const NAMELESS = "app";
const SOURCE_FOLDERS = /^(src|lib|app|apps|source|internal|pkg|cmd|config|routes|test|tests|spec)$/;

/** Decides, for each file, whose code it is. */
export class Homes {
  private readonly projects: Map<string, Project[]>;
  private readonly built: Map<string, Deployment[]>;
  private readonly shared = new Map<string, Deployment[]>();
  /** The apps that have no manifest in their own folder, by family and folder. */
  private readonly appsWithin = new Map<string, Home>();
  private readonly known = new Map<string, Home>();
  private readonly names = new Map<string, string>();

  constructor(
    private readonly program: LinkedProgram,
    deployments: Deployment[],
  ) {
    this.projects = groupBy(program.projects, ({ folder }) => folder);
    const fromHere = deployments.filter(({ folder }) => folder !== undefined);
    // Of several that run one folder's code, the one with ports is the one that serves.
    this.built = groupBy(fromHere.sort(by(({ hasPorts }) => Number(!hasPorts))), ({ folder }) => folder ?? "");
    for (const { name, folder = "\0" } of deployments)
      if (!this.names.has(name) || folder !== "\0") this.names.set(name, folder);
    for (const each of deployments) for (const folder of each.sharedFolders ?? []) append(this.shared, folder, each);
    // Names are given out in one order, whichever file asks first.
    for (const project of program.projects.toSorted(by(({ folder }) => folder.split("/").length)))
      this.ofProject(project);
    for (const project of program.projects) this.addAppWithinServer(project);
  }

  private addAppWithinServer(project: Project): void {
    const isBesideServer = this.projects.get(project.folder)?.some(({ family }) => family !== project.family);
    const found = isBesideServer && !this.appOf(project) && appWithinServer(project, this.program.tree);
    if (!found || this.projects.has(found.folder)) return;
    const [name, at] = [`${this.ofProject(project).name}-web`, { file: project.manifest, line: 1 }];
    const grounding = groundedIn("heuristic", "folder/service@v1");
    this.appsWithin.set(`${project.family} ${found.folder}`, this.make({ ...found, name, at, grounding }));
  }

  /** Every home that was asked for, or that a manifest makes. */
  get all(): Home[] {
    return [...this.known.values()];
  }

  private make(home: Omit<Home, "id">): Home {
    const isFree = (name: string): boolean => (this.names.get(name) ?? home.folder) === home.folder;
    const name =
      [home.name, baseNameOf(home.folder) || NAMELESS, home.folder || NAMELESS].find(isFree) ??
      `${home.name} (${home.folder || "root"})`;
    const known = this.known.get(name) ?? { ...home, name, id: serviceId(name) };
    known.project ??= home.project;
    known.app ??= home.app;
    this.names.set(name, home.folder);
    this.known.set(name, known);
    return known;
  }

  private deployedAt(folder: string, project?: Project): Home | undefined {
    const [first] = this.built.get(folder) ?? [];
    const app = project && this.appOf(project);
    return (
      first &&
      this.make({ name: first.name, folder, at: first.at, grounding: groundingOfContainer(first), project, app })
    );
  }

  ofProject(project: Project): Home {
    const { folder, manifest } = project;
    const name = project.name ? shortPackageName(project.name) : baseNameOf(folder) || NAMELESS;
    // A manifest that only serves the same container, as a `package.json` beside a `Gemfile` does, makes no second home.
    const deployed = this.deployedAt(folder, project) ?? this.deployedAbove(project);
    const twin = [...this.known.values()].find((home) => home.folder === folder && home.project);
    if (twin) twin.app ??= this.appOf(project);
    return (
      deployed ??
      twin ??
      this.make({
        name,
        folder,
        at: { file: manifest, line: 1 },
        grounding: groundedIn("declared", "manifest/project@v1"),
        project,
        app: this.appOf(project),
      })
    );
  }

  /** An app that shares its folder with a server's manifest is only that server's pages, unless it has a router. */
  private appOf(project: Project): string | undefined {
    const app = appTechnologyOf(project, this.program.tree);
    // A phone's app has the manifests of its build tools beside it.
    return this.projects.get(project.folder)?.length === 1 || app === "React Native" ? app : undefined;
  }

  /**
   * A container's folder holds its projects, unless it is the whole of a repository of several. An app that it holds
   * beside a server is a service of its own.
   */
  private deployedAbove(project: Project): Home | undefined {
    const folder = foldersAbove(project.folder).find((each) => this.built.has(each));
    const isBeside = (other: Project): boolean => other !== project && isInside(other.folder, folder ?? "");
    if (folder === undefined || (this.appOf(project) && this.program.projects.some(isBeside))) return undefined;
    const isAlone = this.program.projects.every((each) => each === project || each.family !== project.family);
    return folder !== "" || (isAlone && this.built.size === 1 && !this.projects.has(""))
      ? this.deployedAt(folder, project)
      : undefined;
  }

  /** Where no manifest says, top-level folders are taken for services, unless code lies above or around them. */
  private readonly splitsByFolder = memoize((family: string | undefined): boolean => {
    const files = this.program.files.filter((file) => file.family === family && !file.test);
    return (
      files.length > 0 &&
      !sortsFilesByKind.includes(family ?? "") &&
      files.every(({ path }) => folderOf(path) !== "" && !SOURCE_FOLDERS.test(path.split("/")[0] ?? ""))
    );
  });

  readonly of = memoize((path: string): Home => {
    const family = this.program.file(path)?.family;
    for (const folder of foldersAbove(path)) {
      const project = this.projects.get(folder)?.find((each) => !family || each.family === family);
      const home = project
        ? this.ofProject(project)
        : (this.appsWithin.get(`${family} ${folder}`) ?? this.deployedAt(folder));
      if (home) return home;
    }
    const shared = foldersAbove(path).findLast((each) => this.shared.has(each));
    const copiedBy = this.shared.get(shared ?? "");
    if (shared && copiedBy?.[0]) {
      const grounding = groundedIn("infra", "dockerfile/copy@v1");
      return this.make({ name: baseNameOf(shared), folder: shared, at: copiedBy[0].at, grounding, copiedBy });
    }
    const folder = this.splitsByFolder(family) && folderOf(path) !== "" ? (path.split("/")[0] ?? "") : "";
    const [beside] = this.projects.get(folder) ?? [];
    if (beside) return this.ofProject(beside);
    const first = this.program.files.find((file) => isInside(file.path, folder))?.path ?? path;
    const grounding = groundedIn("heuristic", "folder/service@v1");
    return this.make({ name: folder || NAMELESS, folder, at: { file: first, line: 1 }, grounding });
  });

  named(name: string): Home | undefined {
    return this.known.get(name);
  }
}
