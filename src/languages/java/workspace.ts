import { groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { ModuleRef, Resolution, Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { facadeEntries, ModuleDistances } from "../shared/projects.ts";
import { providesImport } from "./artifacts.ts";
import { type Build, readBuilds, usesAmong } from "./builds.ts";

export const isJavaTest = (path: string): boolean => /(^|\/)(src\/(test|\w+Test|testFixtures|it)|^tests?)\//.test(path);

/** An outside package is known by its first few segments: `com.google.gson` for all that is under it. */
const OUTSIDE_SEGMENTS = 3;

export class JavaWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  private readonly distances: ModuleDistances<Build>;
  private readonly byPackage: Map<string | undefined, string[]>;
  /** Every package, and every prefix of one. */
  private readonly prefixes = new Set([""]);

  /** The packages as one module's code, or its tests, see them. */
  private readonly views = memoize((build: Build | undefined) =>
    memoize((test: boolean) => {
      const view: (name: string) => ModuleRef | undefined = memoize((name: string) => {
        if (!this.prefixes.has(name)) return undefined;
        const files = this.visibleFiles(name, build, test);
        return {
          path: files[0] ? folderOf(files[0]) : name,
          files,
          submodule: (inner: string) => view(name ? `${name}.${inner}` : inner),
        };
      });
      return view;
    }),
  );

  private readonly artifacts = once(() => unique(this.projects.flatMap((each) => each.dependencies)));

  readonly dependenciesProviding = (path: string): string[] =>
    this.artifacts().filter((each) => providesImport(each, path));

  constructor(
    tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    this.warnings = reader.warnings;
    const builds = readBuilds(reader);
    this.distances = new ModuleDistances(builds, usesAmong(builds));
    this.projects = builds.map(({ uses: _, complete: __, ...project }) => project);
    this.entries = facadeEntries(outlines, (file) => this.distances.moduleOf(file), isJavaTest);
    this.byPackage = groupBy(outlines.keys(), (path) => outlines.get(path)?.packageName);
    for (const name of this.byPackage.keys()) {
      for (const [index] of (name ?? "").split(".").entries())
        this.prefixes.add((name ?? "").split(".", index + 1).join("."));
    }
  }

  /** Of the files that declare one class, those of the nearest module: its own, then one that it depends on. */
  private visibleFiles(name: string, build: Build | undefined, test: boolean): string[] {
    const distance = (file: string): number => {
      const steps = this.distances.distance(build, file);
      return (isJavaTest(file) && !test) || (steps > 1 && build?.complete) ? Infinity : steps;
    };
    return [...groupBy(this.byPackage.get(name) ?? [], baseNameOf).values()].flatMap((twins) => {
      const nearest = Math.min(...twins.map(distance));
      return nearest === Infinity ? [] : twins.filter((file) => distance(file) === nearest);
    });
  }

  openedNamespaces(file: string): string[] {
    return this.outlines.get(file)?.imports.flatMap(({ specifier, form }) => (form === "all" ? specifier : [])) ?? [];
  }

  resolve(file: string, { specifier, form }: Import): Resolution {
    const module = this.views(this.distances.moduleOf(file))(isJavaTest(file))(specifier);
    if (module && (form === "own" || module.files.length > 0))
      return { scope: "project", rule: "source-root", modules: [module] };
    const standard =
      /^(java|jdk|sun)\.|^javax\.(?!servlet|persistence|inject|annotation|ws|validation)|^org\.(w3c|xml)\./.test(
        specifier,
      );
    return {
      scope: "external",
      package: specifier.split(".", standard ? 2 : OUTSIDE_SEGMENTS).join("."),
      path: specifier,
      standard,
    };
  }
}
