import { by, groupBy, unique } from "../../model/collections.ts";
import type { Project } from "../../model/graph.ts";
import { withoutDomain } from "../../model/package-names.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath } from "../../model/paths.ts";
import { imageName, productOf } from "../../model/products.ts";
import type { Tree } from "../../model/tree.ts";
import { plainName, RECIPES } from "./code-folders.ts";
import type { Deployment } from "./deployment.ts";
import { readDockerfile } from "./dockerfile.ts";

// Where no build says which code a container runs, names are all that is left to go by.

export interface Layout {
  tree: Tree;
  projects: Project[];
  /** The source files that have a `main`. */
  runnable: string[];
}

/** The parts of each container, by its name. */
type Containers = Map<string, Deployment[]>;

const folderOfParts = (parts: Deployment[]): string | undefined =>
  parts.find(({ folder }) => folder !== undefined)?.folder;

/** A module path or a scope says where a project is kept, and its last part what it is. */
function namesOf({ name = "", folder, family }: Partial<Project> & { folder: string }): string[] {
  const own = withoutDomain(name.replace(/\/v\d+$/, ""), family);
  return [own, folder].map((each) => baseNameOf(each).toLowerCase()).filter(Boolean);
}

/** A container that only names an image, or is built from the whole repository, runs the code that it is named after. */
function byName(containers: Containers, { tree, projects }: Layout): [string, string][] {
  const recipes = tree.paths.filter((path) => baseNameOf(path) === "Dockerfile" && !RECIPES.test(folderOf(path)));
  const places = [...projects, ...recipes.map((path) => ({ folder: folderOf(path) }))]
    .sort(by(({ folder }) => (folder ? folder.split("/").length : 0)))
    .flatMap((place) => namesOf(place).map((name) => ({ name, folder: place.folder })));
  const built = [...containers.values()]
    .flat()
    .flatMap(({ image, folder }) => (image && folder ? { name: image, folder } : []));
  const named = groupBy([...built, ...places], ({ name }) => plainName(name));
  const folders = new Set(places.map(({ folder }) => folder));
  return [...containers].flatMap(([name, parts]): [string, string][] => {
    if (parts.some(({ folder, product }) => folder || product)) return [];
    const [namesake] = [name, ...parts.map(({ image = "" }) => image)].flatMap(
      (each) => (plainName(each) && named.get(plainName(each))) || [],
    );
    // `shop-orders` may be deployed as `orders`, so long as no other project could be.
    const longer = unique(
      places.filter((each) => each.name.endsWith(`-${name.toLowerCase()}`)).map(({ folder }) => folder),
    );
    const around = parts.flatMap(({ chart }) => (chart === undefined ? [] : foldersAbove(chart).slice(0, 2)));
    const folder =
      namesake?.folder ?? (longer.length === 1 ? longer[0] : around.find((each) => each && folders.has(each)));
    return folder === undefined || folder === folderOfParts(parts) ? [] : [[name, folder]];
  });
}

/** Several containers that are built from one project each run the program in the folder of their name. */
function byProgram(containers: Containers, { runnable }: Layout): [string, string][] {
  const programs = groupBy(unique(runnable.flatMap(foldersAbove)), (folder) => plainName(baseNameOf(folder)));
  return [...groupBy([...containers], ([, parts]) => folderOfParts(parts))].flatMap(([built, sharing]) => {
    const found = sharing.flatMap(([name]): [string, string][] => {
      const own = programs
        .get(plainName(name))
        ?.find((each) => built !== undefined && each !== built && isInside(each, built));
      return own ? [[name, own]] : [];
    });
    return found.length > 1 ? found : [];
  });
}

function withFolder(deployment: Deployment, folder: string, tree: Tree): Deployment {
  const { base = "" } = readDockerfile(tree.text(joinPath(folder, "Dockerfile")) ?? "");
  const product = productOf(imageName(base));
  return { ...deployment, ...(product ? { product } : { folder }), fallbacks: ["guessed-folder"] };
}

/** Two tools that each run a folder's code in one container describe one service. It has the name that came first. */
function underOneName(deployments: Deployment[]): Deployment[] {
  const renamed = new Map<string, string>();
  for (const [folder, same] of groupBy(deployments, (each) => each.folder)) {
    const byTool = [...groupBy(same, ({ grounding }) => grounding.evidence.extractors[0]).values()];
    const [first, ...others] = byTool.map((each) => unique(each.map(({ name }) => name)));
    if (folder === undefined || first?.length !== 1) continue;
    for (const [name = "", ...more] of others) if (more.length === 0) renamed.set(name, first[0] as string);
  }
  return deployments.map((each) => ({
    ...each,
    name: renamed.get(each.name) ?? each.name,
    hostNames: [...each.hostNames, each.name],
  }));
}

export function withGuessedFolders(deployments: Deployment[], layout: Layout): Deployment[] {
  if (deployments.length === 0) return deployments;
  const containers = groupBy(deployments, ({ name }) => name);
  const guessed = new Map([...byProgram(containers, layout), ...byName(containers, layout)]);
  return underOneName(
    deployments.map((each) => {
      const folder = guessed.get(each.name);
      return folder === undefined ? each : withFolder(each, folder, layout.tree);
    }),
  );
}
