import { groupBy, memoize, once } from "../../../model/collections.ts";
import { asList, asRecord, asTexts, type Data, dig } from "../../../model/data.ts";
import { globMatcher } from "../../../model/globs.ts";
import { baseNameOf, folderOf, isInside, joinPath, relativeTo } from "../../../model/paths.ts";
import type { Setup } from "../../../model/setup.ts";
import { NODE_MODULES } from "../lookup.ts";
import type { ApplicationSources } from "./applications.ts";
import { type Config, nearestIn } from "./configs.ts";
import { pathIn } from "./values.ts";

// See https://jestjs.io/docs/configuration, https://jestjs.io/docs/manual-mocks and https://vitest.dev/config/.

type Preload = NonNullable<Setup["preloads"]>[number];

/** One set of settings that a runner may give a test. */
interface Run {
  runner: "jest" | "vitest";
  root: string;
  settings: Data;
}

const SETUP_KEYS = ["setupFiles", "setupFilesAfterEnv", "globalSetup"];

function runsOf(runner: Run["runner"], { folder, data }: Config): Run[] {
  const runOf = (config: Data): Run => {
    const settings = runner === "jest" ? config : asRecord(config.test);
    return { runner, settings, root: pathIn(settings.rootDir ?? settings.root ?? config.root, folder) ?? folder };
  };
  const own = runOf(data);
  const projects = asList(own.settings.projects ?? own.settings.workspace).filter((each) => asRecord(each) === each);
  const inherits = projects.length === 0 || projects.some((each) => dig(each, "extends") === true);
  return [...(inherits ? [own] : []), ...projects.map((each) => runOf(asRecord(each)))];
}

/** What test runners load for a test, though it imports none of it. */
export class TestRunners {
  constructor(private readonly around: ApplicationSources) {}

  private readonly runs = once((): Map<string, Run[]> => {
    const { configs } = this.around;
    // Vitest reads Vite's config only where it has none of its own.
    const vite = [...configs.of("vite")].filter(([folder]) => !configs.of("vitest").has(folder));
    const found = [
      ...[...configs.of("jest").values()].flat().map((config) => ["jest", config] as const),
      ...[...configs.of("vitest"), ...vite.filter(([, [first]]) => first?.data.test)]
        .flatMap(([, each]) => each)
        .map((config) => ["vitest", config] as const),
    ];
    const grouped = groupBy(found, ([, { folder }]) => folder);
    return new Map(
      [...grouped].map(([folder, each]) => [folder, each.flatMap(([runner, config]) => runsOf(runner, config))]),
    );
  });

  private readonly preloadsOf = memoize(({ runner, root, settings }: Run): string[] => {
    const stated = SETUP_KEYS.flatMap((key) => asTexts(settings[key]));
    const paths = stated.map((path) => pathIn(path.replace(/^<rootDir>/, "."), root) ?? "");
    const implied = runner === "jest" && this.around.packages.at(root)?.dependencies.has("react-scripts");
    return [...paths, ...(implied ? [joinPath(root, "src/setupTests")] : [])].flatMap(
      (path) => this.around.finder.atPath(path, true) ?? [],
    );
  });

  /** Jest puts a package's mock in its place without being asked, for the tests that load that package. */
  private readonly packageMocks = memoize((root: string): string[] => {
    const folder = joinPath(root, "__mocks__");
    const isPackage = (name: string): boolean => !NODE_MODULES.has(name) && this.around.packages.declares(root, name);
    return this.around.tree.isFolder(folder)
      ? this.around.tree.paths.filter(
          (path) =>
            isInside(path, folder) && isPackage(relativeTo(path, folder).replace(/(\/index)?\.[cm]?[jt]sx?$/, "")),
        )
      : [];
  });

  private readonly coverageOf = memoize(({ runner, root, settings }: Run): ((path: string) => boolean) => {
    const globs = (value: unknown): string[] => asTexts(value).map((glob) => glob.replace(/^<rootDir>/, "."));
    const wanted = globs(runner === "jest" ? settings.testMatch : settings.include).filter((glob) => glob[0] !== "!");
    const [isWanted, isLeftOut] = [wanted.length > 0 && globMatcher(wanted), globMatcher(globs(settings.exclude))];
    return (path) => {
      const relative = relativeTo(path, root);
      return isInside(path, root) && (!isWanted || isWanted(relative)) && !isLeftOut(relative);
    };
  });

  preloadsFor(test: string): Preload[] {
    const runs = (nearestIn(this.runs(), folderOf(test)) ?? []).filter((run) => this.coverageOf(run)(test));
    const isShared = (path: string): boolean => runs.every((run) => this.preloadsOf(run).includes(path));
    const all = runs.flatMap((run) => [
      ...this.preloadsOf(run).map((path) => ({ runner: run.runner, path, sure: isShared(path) })),
      ...(run.runner === "jest" ? this.packageMocks(run.root) : []).map((path) => ({
        runner: "jest",
        path,
        sure: false,
      })),
    ]);
    return all.filter(({ path }, at) => all.findIndex((other) => other.path === path) === at);
  }

  /** The manual mock of a module of the project, or else of a package. */
  mockFor(test: string, module: string | undefined, specifier: string): string | undefined {
    if (module)
      return this.around.finder.atPath(
        joinPath(folderOf(module), "__mocks__", baseNameOf(module).replace(/\.[cm]?[jt]sx?$/, "")),
        true,
      );
    const roots = (nearestIn(this.runs(), folderOf(test)) ?? []).flatMap(({ root, settings }) =>
      settings.roots ? asTexts(settings.roots).map((path) => joinPath(root, path.replace(/^<rootDir>/, "."))) : root,
    );
    return [...roots, this.around.packages.above(folderOf(test))[0]?.folder ?? ""]
      .map((root) => this.around.finder.atPath(joinPath(root, "__mocks__", specifier.replace(/^node:/, "")), true))
      .find(Boolean);
  }
}
