import { by, compareText, groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { EntrySignal, Graph, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import { type Included, type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import type { SearchPath } from "./builds/build.ts";
import { readBuild } from "./builds/index.ts";
import { entriesOf } from "./entries.ts";
import { isStandardHeader } from "./standard.ts";

/** An include that fits more files than this is left unresolved. */
const MOST_GUESSES = 3;

/** The endings of templates from which a build generates a header. */
const TEMPLATES = [".in", ".cmake", ".cmakein", ".cmake.in"];

const BY_BUILD_FILE = 3;

const STEPS = ["sure", "conditional", "guessed"] as const;

/**
 * How well a search path applies to a file, the best being the highest: by its target, by the nearest build file above
 * it, or only as handed on or from a build folder beside it. Zero if it doesn't.
 */
function fitOf({ folder, scope, sources, isPublic }: SearchPath, file: string): number {
  if (sources?.has(file)) return Infinity;
  if (isInside(file, scope)) return BY_BUILD_FILE + scope.length;
  const shared = [scope, ...foldersAbove(scope)].find((each) => isInside(folder, each)) ?? "";
  return isInside(file, folder) ? 2 : Number(isPublic || isInside(file, shared));
}

export class CWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Graph["warnings"];
  private readonly compiled: Map<string, string[]>;
  private readonly searchPaths: Map<string, SearchPath[]>;
  private readonly byName = once(() => groupBy(this.tree.paths, baseNameOf));

  constructor(
    private readonly tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    const reader = new ManifestReader(tree);
    const build = readBuild(reader);
    this.compiled = build.compiled;
    this.searchPaths = groupBy(build.searchPaths, ({ folder }) => folder);
    this.projects = build.projects;
    this.warnings = reader.warnings;
    this.entries = entriesOf(build, outlines, (file) => this.includedBy(file));
  }

  private inProject(paths: string[], rule: EdgeRule): Resolution {
    return {
      scope: "project",
      rule,
      modules: paths.map((path) => ({ path, files: this.outlines.has(path) ? [path] : [] })),
    };
  }

  /** The files that a specifier names from some stated folder, each with the search paths that lead there. */
  private readonly stated = memoize((specifier: string): [string, SearchPath[]][] =>
    [...this.searchPaths].flatMap(([folder, paths]): [string, SearchPath[]][] => {
      const path = this.tree.file(joinPath(folder, specifier));
      return path ? [[path, paths]] : [];
    }),
  );

  private endingIn(suffix: string): string[] {
    return (this.byName().get(baseNameOf(suffix)) ?? []).filter(
      (path) => path === suffix || path.endsWith(`/${suffix}`),
    );
  }

  private onSearchPaths(file: string, specifier: string, isStandard: boolean): string[] {
    const exact = this.compiled.get(file);
    if (exact)
      return exact
        .flatMap((folder) => this.tree.file(joinPath(folder, specifier)) ?? [])
        .filter((path) => path !== file)
        .slice(0, 1);
    const fits = this.stated(specifier)
      .filter(([path]) => path !== file)
      .map(([path, paths]) => ({ path, fit: paths.reduce((best, each) => Math.max(best, fitOf(each, file)), 0) }));
    const best = Math.max(isStandard ? BY_BUILD_FILE : 1, ...fits.map(({ fit }) => fit));
    return unique(fits.filter(({ fit }) => fit === best).map(({ path }) => path)).sort(compareText);
  }

  /** Whether only some builds search the folder of a standard header's namesake, as those for a platform that lacks it. */
  private isStandIn(file: string, specifier: string): boolean {
    const paths = this.compiled.has(file) ? undefined : this.stated(specifier).flatMap(([, each]) => each);
    return paths?.every((path) => path.isConditional || fitOf(path, file) < BY_BUILD_FILE) ?? false;
  }

  resolve(file: string, { specifier: written, form }: Import): Resolution {
    const specifier = written.replaceAll("\\", "/");
    const beside = form ? undefined : this.tree.file(joinPath(folderOf(file), specifier));
    if (beside) return this.inProject([beside], "relative-path");
    const isStandard = isStandardHeader(specifier);
    const searched = this.onSearchPaths(file, specifier, isStandard);
    if (searched.length > 0)
      return this.inProject(searched, isStandard && this.isStandIn(file, specifier) ? "guessed-path" : "include-path");
    if (isStandard && form) return { scope: "external", package: specifier, path: specifier, standard: true };

    const suffix = joinPath(specifier).replace(/^(\.\.\/)+/, "");
    const namesakes = this.endingIn(suffix).filter((path) => path !== file);
    const distance = (path: string): number => foldersAbove(file).findIndex((folder) => isInside(path, folder));
    const nearest = namesakes.toSorted(by(distance));
    const guesses = nearest.filter((path) => distance(path) === distance(nearest[0] ?? ""));
    if (guesses.length > 0) return guesses.length > MOST_GUESSES ? UNRESOLVED : this.inProject(guesses, "guessed-path");
    const templates = TEMPLATES.flatMap((ending) => this.endingIn(suffix + ending));
    if (templates.length === 1) return this.inProject(templates, "guessed-path");

    if (isStandard) return { scope: "external", package: specifier, path: specifier, standard: true };
    // In quotes, a header is the project's own, unless its folder is one that the project lacks.
    const [name = ""] = specifier.split("/");
    const isOwn = name === specifier || name.startsWith(".") || !name || this.folderNames().has(name);
    if (!form && isOwn) return UNRESOLVED;
    return {
      scope: "external",
      package: name || specifier,
      path: specifier,
      standard: false,
      undeclared: !form || undefined,
    };
  }

  private readonly folderNames = once(
    () => new Set([...this.outlines.keys()].flatMap((path) => folderOf(path).split("/"))),
  );

  /** The files that one includes directly, each with the position in `STEPS` of how surely. */
  private readonly stepsFrom = memoize((file: string): [string, number][] =>
    (this.outlines.get(file)?.imports ?? []).flatMap((request) => {
      const found = request.computed ? undefined : this.resolve(file, request);
      if (found?.scope !== "project") return [];
      const step = found.rule === "guessed-path" ? 2 : Number(request.conditional || found.modules.length > 1);
      return found.modules.flatMap(({ files }) => files.map((path): [string, number] => [path, step]));
    }),
  );

  includedBy(file: string): Included {
    const seen = new Set([file]);
    const waiting = STEPS.map((): string[] => []);
    const follow = (from: string, level: number): void => {
      for (const [path, step] of this.stepsFrom(from)) if (!seen.has(path)) waiting[Math.max(level, step)]?.push(path);
    };
    follow(file, 0);
    const [sure = [], conditional = [], guessed = []] = waiting.map((paths, level) => {
      const reached: string[] = [];
      for (const path of paths) {
        if (seen.has(path)) continue;
        seen.add(path);
        reached.push(path);
        follow(path, level);
      }
      return reached.sort(compareText);
    });
    return { sure, conditional, guessed };
  }
}
