import { append, groupBy, memoize } from "../../model/collections.ts";
import type { BuildMask } from "../contract/adapter.ts";
import { ModuleDistances } from "../shared/projects.ts";
import { all, parseFormula, type Truth, truthOf } from "./logic.ts";
import type { BuildVariant, CsProject } from "./projects.ts";

/** Without a project file nothing is known of any symbol. */
const UNKNOWN_BUILD: BuildVariant = { defines: () => undefined, compiles: () => true };

const maskOf = (truths: Truth[]): BuildMask => truths.map((each) => (each === undefined ? "?" : Number(each))).join("");

/** Which projects compile each file, and in which of their builds. */
export class Solution {
  private readonly distances: ModuleDistances<CsProject>;
  /** The projects that take a file from outside their folders. */
  private readonly linkers = new Map<string, CsProject[]>();
  private readonly formulaOf = memoize(parseFormula);
  private readonly byProject = new Map<CsProject | undefined, string[]>();

  constructor(projects: CsProject[], files: string[]) {
    this.distances = new ModuleDistances(projects, (project, other) => project.references.includes(other.folder));
    const byPath = groupBy(files, (file) => file.toLowerCase());
    for (const project of projects) {
      const hasPattern = project.links.some((link) => /[*?]/.test(link));
      for (const file of hasPattern ? files : project.links.flatMap((link) => byPath.get(link.toLowerCase()) ?? []))
        if (this.distances.moduleOf(file) !== project && this.compiles(project, file))
          append(this.linkers, file, project);
    }
    for (const file of files)
      for (const project of new Set([this.homeOf(file), ...(this.linkers.get(file) ?? [])]))
        append(this.byProject, project, file);
  }

  private compiles({ builds }: CsProject, file: string): boolean {
    return builds.some((build) => build.compiles(file) !== false);
  }

  /** The project whose names a file sees: the one around it, or else the first that links it. */
  homeOf(file: string): CsProject | undefined {
    const [around, [linker] = []] = [this.distances.moduleOf(file), this.linkers.get(file)];
    return !linker || (around && this.compiles(around, file)) ? around : linker;
  }

  filesOf(project: CsProject | undefined): string[] {
    return this.byProject.get(project) ?? [];
  }

  /** 0 for a project's own file, 1 for one that it may use, and 2 for any other. */
  distance(project: CsProject | undefined, file: string): number {
    const home = this.homeOf(file);
    // Without a project file, nothing says what is out of reach.
    if (!project || !home) return project === home ? 0 : 1;
    const owners = [home, ...(this.linkers.get(file) ?? [])];
    return Math.min(...owners.map(({ record }) => this.distances.distance(project, record.manifest)));
  }

  /** The builds that compile a file's code under some terms. */
  buildsWith(file: string, terms: string[]): BuildMask {
    const holds = (build: BuildVariant, term: string): Truth =>
      truthOf(this.formulaOf(term), (atom) => (/^(true|false)$/.test(atom) ? atom : build.defines(atom)?.toString()));
    return maskOf(
      (this.homeOf(file)?.builds ?? [UNKNOWN_BUILD]).map((build) =>
        all([!file.endsWith(".cs") || build.compiles(file), ...terms.map((term) => holds(build, term))]),
      ),
    );
  }
}
