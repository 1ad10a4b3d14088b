import { groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import type { ModuleRef, Resolution, Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { facadeEntries, ModuleDistances } from "../shared/projects.ts";
import { androidEntries } from "./android.ts";
import { providesImport } from "./artifacts.ts";
import { type BuildModule, readBuilds, usesAmong } from "./builds.ts";
import { DEFAULT_PACKAGES } from "./kotlin/standard.ts";
import { platformOf, platformsAbove } from "./source-sets.ts";

export const isJavaTest = (path: string): boolean =>
  /(^|\/)(src\/(test|\w+Test|(test|androidTest)[A-Z]\w*|it)|^tests?)\//.test(path);

/** An outside package is known by its first few segments: `com.google.gson` for all that is under it. */
const OUTSIDE_SEGMENTS = 3;

/** What an ordinary module takes from a multiplatform one. */
const JVM_PLATFORMS = ["jvm", "android", "desktop"];

interface Viewpoint {
  build: BuildModule | undefined;
  test: boolean;
  platform: string | undefined;
}

export class JavaWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  private readonly distances: ModuleDistances<BuildModule>;
  private readonly byPackage: Map<string | undefined, string[]>;
  /** Every package, and every prefix of one. */
  private readonly prefixes = new Set([""]);

  /** The packages as one source set of one module sees them. */
  private readonly views = memoize((build: BuildModule | undefined) =>
    memoize((test: boolean) =>
      memoize((platform: string | undefined) => {
        const view: (name: string) => ModuleRef | undefined = memoize((name: string) => {
          if (!this.prefixes.has(name)) return undefined;
          const files = this.visibleFiles(name, { build, test, platform });
          return {
            path: files[0] ? folderOf(files[0]) : name,
            files,
            submodule: (inner: string) => view(name ? `${name}.${inner}` : inner),
          };
        });
        return view;
      }),
    ),
  );

  private readonly platformsAbove = memoize((build: BuildModule | undefined) =>
    platformsAbove(build?.sourceSets ?? []),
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
    this.projects = builds.map(({ uses: _, complete: __, sourceSets: ___, ...project }) => project);
    this.entries = [
      ...facadeEntries(outlines, (file) => this.distances.moduleOf(file), isJavaTest),
      ...reader
        .named(/^AndroidManifest\.xml$/)
        .filter((manifest) => !isJavaTest(manifest))
        .flatMap((manifest) => androidEntries(reader, manifest, (name) => this.filesDeclaring(name, manifest))),
    ];
    this.byPackage = groupBy(outlines.keys(), (path) => outlines.get(path)?.packageName);
    for (const name of this.byPackage.keys()) {
      for (const [index] of (name ?? "").split(".").entries())
        this.prefixes.add((name ?? "").split(".", index + 1).join("."));
    }
  }

  /** The files of a manifest's module that declare a class whose full name ends so. */
  private filesDeclaring(name: string, manifest: string): string[] {
    const [ending, build] = [`.${name.replace(/^\./, "")}`, this.distances.moduleOf(manifest)];
    return [...this.outlines]
      .filter(([file]) => this.distances.moduleOf(file) === build && !isJavaTest(file))
      .filter(([file, { packageName }]) =>
        this.namesIn(file, 0).some((each) => `.${packageName}.${each}`.endsWith(ending)),
      )
      .map(([file]) => file);
  }

  /** As between modules, with 2 for a source set that is not known to be in sight, and Infinity for what surely is not. */
  private distance({ build, test, platform }: Viewpoint, file: string): number {
    const steps = this.distances.distance(build, file);
    if ((isJavaTest(file) && !test) || (steps > 1 && build?.complete)) return Infinity;
    const other = platformOf(file);
    if (other === undefined || other === "common") return steps;
    if (platform === "common") return Infinity;
    const above = this.platformsAbove(this.distances.moduleOf(file));
    return (platform ? [platform] : JVM_PLATFORMS).some((each) => above(each).has(other)) ? steps : 2;
  }

  /** Functions of one name may be overloads, so they only clash with those of a file that may be out of sight. */
  private namesIn(file: string, distance: number): string[] {
    const names = this.outlines.get(file)?.exported?.bindings.map(({ name }) => name);
    return (
      names?.filter((name) => distance > 1 || /^\p{Lu}.*[^)]$/u.test(name)) ?? [baseNameOf(file).replace(/\.java$/, "")]
    );
  }

  /** Of the files that declare one name, those of the nearest module: its own, then one that it depends on. */
  private visibleFiles(name: string, from: Viewpoint): string[] {
    const files = (this.byPackage.get(name) ?? []).map((file) => ({ file, distance: this.distance(from, file) }));
    const nearest = new Map<string, number>();
    for (const { file, distance } of files)
      for (const each of this.namesIn(file, 2)) nearest.set(each, Math.min(distance, nearest.get(each) ?? Infinity));
    return files
      .filter(
        ({ file, distance }) =>
          distance < Infinity && this.namesIn(file, distance).every((each) => nearest.get(each) === distance),
      )
      .map(({ file }) => file);
  }

  openedNamespaces(file: string): string[] {
    return this.outlines.get(file)?.imports.flatMap(({ specifier, form }) => (form === "all" ? specifier : [])) ?? [];
  }

  resolve(file: string, { specifier, form }: Import): Resolution {
    const view = this.views(this.distances.moduleOf(file))(isJavaTest(file))(platformOf(file));
    const module = view(specifier);
    if (module && form === "default") {
      const files = DEFAULT_PACKAGES.flatMap((name) => view(name)?.files ?? []);
      return { scope: "project", rule: "source-root", modules: [{ ...module, files }] };
    }
    if (module && (form === "own" || module.files.length > 0))
      return { scope: "project", rule: "source-root", modules: [module] };
    const standard =
      /^(java|jdk|sun)\.|^kotlin(\.|$)|^javax\.(?!servlet|persistence|inject|annotation|ws|validation)|^org\.(w3c|xml)\./.test(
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
