import { by, groupBy, memoize } from "../../model/collections.ts";
import type { Project } from "../../model/graph.ts";
import { type Grounding, groundedIn } from "../../model/grounding.ts";
import type { LinkedProgram } from "../../model/linked.ts";
import { baseNameOf, folderOf, foldersAbove, isInside } from "../../model/paths.ts";
import type { Place } from "../../model/services.ts";
import type { Deployment } from "../readers/deployments.ts";

/** The service or package that some code belongs to. */
export interface Home {
  /** Always that of a service. Welding renames one that turns out to be only a package. */
  id: string;
  name: string;
  folder: string;
  at: Place;
  grounding: Grounding;
  project?: Project;
  deployed?: boolean;
}

export const serviceId = (name: string): string => `service:${name}`;

/** For code that nothing names. The folder's name would differ from one checkout to the next. */
const NAMELESS = "app";
const SOURCE_FOLDERS = /^(src|lib|app|apps|source|internal|pkg|cmd|config|routes|test|tests|spec)$/;

/** A module path or a scope says where a project is kept, and its last part what it is. */
const shortName = (name: string): string => (name.startsWith("@") ? name : baseNameOf(name.replace(/\/v\d+$/, "")));

/** Decides, for each file, whose code it is. */
export class Homes {
  private readonly projects: Map<string, Project[]>;
  private readonly built: Map<string, Deployment[]>;
  private readonly known = new Map<string, Home>();
  private readonly names = new Map<string, string>();

  constructor(
    private readonly program: LinkedProgram,
    private readonly deployments: Deployment[],
  ) {
    this.projects = groupBy(program.projects, ({ folder }) => folder);
    const fromHere = deployments.filter(({ folder }) => folder !== undefined);
    // Of several that run one folder's code, the one with ports is the one that serves.
    this.built = groupBy(fromHere.sort(by(({ hasPorts }) => Number(!hasPorts))), ({ folder }) => folder ?? "");
    for (const { name, folder = "\0" } of deployments)
      if (!this.names.has(name) || folder !== "\0") this.names.set(name, folder);
    // Names are given out in one order, whichever file asks first.
    for (const project of program.projects.toSorted(by(({ folder }) => folder.split("/").length)))
      this.ofProject(project);
  }

  /** Every home that was asked for, or that a manifest makes. */
  get all(): Home[] {
    return [...this.known.values()];
  }

  private make(home: Omit<Home, "id">): Home {
    const isFree = (name: string): boolean => (this.names.get(name) ?? home.folder) === home.folder;
    const name = [home.name, home.folder || NAMELESS].find(isFree) ?? `${home.name} (${home.folder || "root"})`;
    const known = this.known.get(name) ?? { ...home, name, id: serviceId(name) };
    known.project ??= home.project;
    this.names.set(name, home.folder);
    this.known.set(name, known);
    return known;
  }

  private deployedAt(folder: string, project?: Project): Home | undefined {
    const [first] = this.built.get(folder) ?? [];
    return (
      first &&
      this.make({ name: first.name, folder, at: first.at, grounding: first.grounding, project, deployed: true })
    );
  }

  ofProject(project: Project): Home {
    const { folder, manifest } = project;
    const name = project.name ? shortName(project.name) : baseNameOf(folder) || NAMELESS;
    // A manifest that only serves the same container, as a `package.json` beside a `Gemfile` does, makes no second home.
    const deployed = this.deployedAt(folder, project) ?? this.deployedAbove(project) ?? this.deployedAs(project);
    const twin = [...this.known.values()].find((home) => home.folder === folder && home.project);
    return (
      deployed ??
      twin ??
      this.make({
        name,
        folder,
        at: { file: manifest, line: 1 },
        grounding: groundedIn("declared", "manifest/project@v1"),
        project,
      })
    );
  }

  /** A container's folder holds its projects, unless it is the whole of a repository of several. */
  private deployedAbove(project: Project): Home | undefined {
    const folder = foldersAbove(project.folder).find((each) => this.built.has(each));
    const isAlone = this.program.projects.every((each) => each === project || each.family !== project.family);
    return folder !== undefined && (folder !== "" || (isAlone && this.built.size === 1 && !this.projects.has("")))
      ? this.deployedAt(folder, project)
      : undefined;
  }

  /** A container that runs an image, or is built from the whole repository, is made from the project or folder that it is named after. */
  private deployedAs(project: Project): Home | undefined {
    const namesOf = ({ name = "", folder }: Project): string[] =>
      [shortName(name), folder].map((each) => baseNameOf(each).toLowerCase());
    const containers = this.deployments.filter(({ folder, product }) => !folder && !product);
    const isNamedAfter = ({ name, image }: Deployment): boolean =>
      [name, image].some((known) => known && namesOf(project).includes(known.toLowerCase()));
    // `shop-orders` may be deployed as `orders`, so long as no other project could be.
    const isShortFor = ({ name }: Deployment): boolean => {
      const fitting = this.program.projects.filter((each) =>
        namesOf(each).some((own) => `-${own}`.endsWith(`-${name.toLowerCase()}`)),
      );
      return fitting.includes(project) && fitting.every(({ folder }) => folder === project.folder);
    };
    const found = containers.find(isNamedAfter) ?? containers.find(isShortFor);
    if (!found || ![undefined, "\0", "", project.folder].includes(this.names.get(found.name))) return undefined;
    this.names.set(found.name, project.folder);
    return this.make({
      name: found.name,
      folder: project.folder,
      at: found.at,
      grounding: found.grounding,
      project,
      deployed: true,
    });
  }

  /** Where no manifest says, top-level folders are taken for services, unless code lies above or around them. */
  private readonly splitsByFolder = memoize((family: string | undefined): boolean => {
    const files = this.program.files.filter((file) => file.family === family && !file.test);
    return (
      files.length > 0 &&
      files.every(({ path }) => folderOf(path) !== "" && !SOURCE_FOLDERS.test(path.split("/")[0] ?? ""))
    );
  });

  readonly of = memoize((path: string): Home => {
    const family = this.program.file(path)?.family;
    for (const folder of foldersAbove(path)) {
      const project = this.projects.get(folder)?.find((each) => !family || each.family === family);
      const home = project ? this.ofProject(project) : this.deployedAt(folder);
      if (home) return home;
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
