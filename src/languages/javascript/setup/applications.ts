import picomatch from "picomatch";
import { groupBy, memoize, once } from "../../../model/collections.ts";
import { asRecord, dig } from "../../../model/data.ts";
import { isInside, joinPath, relativeTo } from "../../../model/paths.ts";
import type { Application } from "../../../model/setup.ts";
import type { Tree } from "../../../model/tree.ts";
import type { FileFinder } from "../files.ts";
import { filesUnder } from "../globs.ts";
import type { Packages } from "../packages.ts";
import { type Alias, aliasesIn } from "./aliases.ts";
import type { Offers } from "./auto-imports.ts";
import { type Configs, nearestIn } from "./configs.ts";
import { nuxtAt } from "./nuxt.ts";
import { pathIn } from "./values.ts";

/** What a framework sets up for the files of one application. */
export interface App {
  application: Application;
  /** Its own folder, and then those that it extends. */
  roots: string[];
  aliases: Alias[];
  offers?: Offers;
  /** The part that runs apart from the pages, and sees other names. */
  server?: { folders: string[]; offers: Offers };
}

/** What an application is read from. */
export class ApplicationSources {
  constructor(
    readonly tree: Tree,
    readonly packages: Packages,
    readonly finder: FileFinder,
    readonly configs: Configs,
  ) {}

  readonly filesIn = (folder: string, glob: string): string[] => {
    const fits = picomatch(glob, { windows: false });
    return filesUnder(this.tree, folder).filter((path) => fits(relativeTo(path, folder)));
  };

  /** The scripts that an entry of `dirs` stands for: a folder's own, or those that a glob or a file's name picks. */
  scriptsAt(entry: string): string[] {
    const { base, glob } = picomatch.scan(entry);
    const found = !glob && this.tree.file(entry) ? [entry] : this.filesIn(base, glob ? `{${glob},${glob}/*}` : "*");
    return found.filter((path) => /(?<!\.(d|test|spec))\.[cm]?[jt]sx?$/.test(path));
  }
}

/** See https://svelte.dev/docs/kit/configuration. */
function svelteKitAt({ configs, finder }: ApplicationSources, root: string): App {
  const kit = asRecord(configs.settingsAt("svelte", root).kit);
  const source = pathIn(dig(kit, "files", "src"), root) ?? joinPath(root, "src");
  const place = (usual: string, ...keys: string[]): string =>
    pathIn(dig(kit, "files", ...keys), root) ?? joinPath(source, usual);
  const always = [
    place("hooks", "hooks", "universal"),
    ...["client", "server"].map((side) => place(`hooks.${side}`, "hooks", side)),
    place("service-worker", "serviceWorker"),
  ];
  return {
    application: {
      framework: "sveltekit",
      source,
      folders: { pages: [place("routes", "routes")] },
      loadedAlways: always.flatMap((path) => finder.atPath(path, true) ?? []),
    },
    roots: [root],
    aliases: [
      ...aliasesIn(kit.alias, "sveltekit", (target) => pathIn(target, root)),
      { name: "$lib", paths: [place("lib", "lib")], tool: "sveltekit" },
    ],
  };
}

/** See https://docs.astro.build/en/basics/project-structure/. */
function astroAt({ configs, finder }: ApplicationSources, root: string): App {
  const source = pathIn(configs.settingsAt("astro", root).srcDir, root) ?? joinPath(root, "src");
  const loadedAlways = [finder.atPath(joinPath(source, "middleware"), true) ?? []].flat();
  return {
    application: { framework: "astro", source, folders: { pages: [joinPath(source, "pages")] }, loadedAlways },
    roots: [root],
    aliases: [],
  };
}

const READERS = { astro: astroAt, svelte: svelteKitAt, nuxt: nuxtAt };

/** The applications of Nuxt, SvelteKit and Astro in a repository. */
export class Applications {
  constructor(private readonly surroundings: ApplicationSources) {}

  private readonly byFolder = once((): Map<string, App> => {
    const { surroundings } = this;
    const apps = Object.entries(READERS).flatMap(([tool, read]) =>
      surroundings.configs.rootsOf(tool).map((root) => read(surroundings, root)),
    );
    const own = new Map(apps.map((app) => [app.roots[0] ?? "", app]));
    // A layer that one application alone extends is built as a part of it.
    const extenders = groupBy(
      apps.flatMap((app) => app.roots.slice(1).map((root) => ({ root, app }))),
      ({ root }) => root,
    );
    for (const [root, [only, ...others]] of extenders) if (only && others.length === 0) own.set(root, only.app);
    return own;
  });

  readonly around: (folder: string) => App | undefined = memoize((folder: string) => {
    const app = nearestIn(this.byFolder(), folder);
    const { folder: own = "" } = (app && this.surroundings.packages.above(folder)[0]) ?? {};
    // A package inside an application's folder is a program of its own.
    return app?.roots.some((root) => isInside(root, own)) ? app : undefined;
  });
}
