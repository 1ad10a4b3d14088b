import { compareText, groupBy, memoize } from "../../model/collections.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import { type Resolution, UNRESOLVED, type Workspace } from "../contract/adapter.ts";
import type { Import } from "../contract/facts.ts";
import type { Outline } from "../contract/outline.ts";
import { ManifestReader } from "../shared/manifests.ts";
import { buildChecker, conditionOf } from "./constraints.ts";
import { embeddedFiles } from "./embeds.ts";
import { checkModule, checkSyntax } from "./module-syntax.ts";

interface GoModule extends Project {
  name: string;
  /** Module paths that `replace` sends to a folder. */
  replacements: [path: string, folder: string][];
}

function readModule(manifest: string, written: string): GoModule {
  const text = written.replace(/\/\/.*/g, "");
  const folder = folderOf(manifest);
  return {
    manifest,
    folder,
    family: "go",
    name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? "",
    dependencies: [...text.matchAll(/^(?:require)?\s+(\S+\.\S+)\s+v\S+\s*$/gm)]
      .map((match) => match[1] ?? "")
      .sort(compareText),
    replacements: [...text.matchAll(/(\S+)(?: v\S+)?\s*=>\s*(\.\S*)/g)].map(([, path = "", target = ""]) => [
      path,
      joinPath(folder, target),
    ]),
  };
}

export const isGoTest = (path: string): boolean => /_test\.go$|(^|\/)testdata\//.test(path);

export class GoWorkspace implements Workspace {
  readonly projects: Project[];
  readonly entries: EntrySignal[];
  readonly warnings: Workspace["warnings"];
  private readonly reader: ManifestReader;
  private readonly modules: GoModule[];
  private readonly byFolder: Map<string, string[]>;

  private readonly isBuilt = buildChecker();
  private readonly conditionOf = memoize((file: string) => conditionOf(file, this.outlines.get(file)?.buildCondition));

  readonly packageFiles: (file: string) => string[] = memoize((file: string) =>
    (this.byFolder.get(folderOf(file)) ?? []).filter(
      (other) =>
        other !== file &&
        this.packageOf(other) === this.packageOf(file) &&
        (file.endsWith("_test.go") || !other.endsWith("_test.go")) &&
        this.areBuiltTogether(file, other),
    ),
  );

  /** The module paths that lead into the repository from a module: its own, its workspace's, and its replacements. */
  private readonly placesFor = memoize((own: GoModule): [path: string, folder: string][] => {
    const work = foldersAbove(own.manifest)
      .map((folder) => this.tree.file(joinPath(folder, "go.work")))
      .find(Boolean);
    const text = work ? this.reader.text(work, checkSyntax) : "";
    const used = [...text.replace(/\/\/.*/g, "").matchAll(/^\s*(?:use\s+)?"?([^\s"()=]+)"?\s*$/gm)].map(
      ([, path = ""]) => joinPath(folderOf(work ?? ""), path),
    );
    const members = used.includes(own.folder) ? this.modules.filter(({ folder }) => used.includes(folder)) : [];
    const overrides = work && members.length > 0 ? readModule(work, text).replacements : [];
    return [
      ...[own, ...members].map(({ name, folder }): [string, string] => [name, folder]),
      ...overrides,
      ...own.replacements,
    ];
  });

  constructor(
    private readonly tree: Tree,
    private readonly outlines: ReadonlyMap<string, Outline>,
  ) {
    this.reader = new ManifestReader(tree);
    this.warnings = this.reader.warnings;
    this.modules = this.reader.named(/^go\.mod$/).map((path) => readModule(path, this.reader.text(path, checkModule)));
    this.projects = this.modules.map(({ replacements: _, ...project }) => project);
    this.byFolder = groupBy(outlines.keys(), folderOf);
    this.entries = this.modules.flatMap(({ folder, manifest, name }): EntrySignal[] => {
      const file = this.importable(folder).find((each) => baseNameOf(each) === `${this.packageOf(each)}.go`);
      return file
        ? [
            {
              file,
              kind: "library",
              reason: `is the main file of the package ${name}`,
              seenAt: { file: manifest, line: 1 },
            },
          ]
        : [];
    });
  }

  private packageOf(file: string): string | undefined {
    return this.outlines.get(file)?.packageName;
  }

  isConditional(file: string): boolean {
    return this.conditionOf(file) !== "";
  }

  /** A file that no build has is run by its name, with any others that the command names. */
  private areBuiltTogether(file: string, other: string): boolean {
    const [own, theirs] = [this.conditionOf(file), this.conditionOf(other)];
    return !theirs || !this.isBuilt(own) || this.isBuilt(own ? `${own}&&${theirs}` : theirs);
  }

  private importable(folder: string): string[] {
    return (this.byFolder.get(folder) ?? []).filter(
      (file) => !file.endsWith("_test.go") && this.packageOf(file) !== "main" && this.isBuilt(this.conditionOf(file)),
    );
  }

  resolve(file: string, { specifier, form }: Import): Resolution {
    if (form === "embed") {
      const modules = embeddedFiles(this.tree, folderOf(file), specifier).map((path) => ({ path, files: [] }));
      return modules.length > 0 ? { scope: "project", rule: "embedded-file", modules } : UNRESOLVED;
    }
    const own = this.modules
      .filter((each) => isInside(file, each.folder))
      .sort((a, b) => b.folder.length - a.folder.length)[0];
    const places = own ? this.placesFor(own) : [];
    const [place] = places
      .filter(([path]) => path && isInside(specifier, path))
      .sort((a, b) => b[0].length - a[0].length);
    const folder = place && joinPath(place[1], relativeTo(specifier, place[0]));
    const files = folder === undefined ? [] : this.importable(folder);
    if (files.length > 0)
      return { scope: "project", rule: "package-manifest", modules: [{ path: folder || ".", files }] };
    const vendored = own ? this.importable(joinPath(own.folder, "vendor", specifier)) : [];
    if (vendored[0])
      return {
        scope: "project",
        rule: "package-manifest",
        modules: [{ path: folderOf(vendored[0]), files: vendored }],
      };
    if (place && !own?.dependencies.some((path) => path !== place[0] && isInside(specifier, path))) return UNRESOLVED;
    return {
      scope: "external",
      package: specifier,
      path: specifier,
      standard: !specifier.split("/")[0]?.includes("."),
    };
  }

  implicitName(file: string, request: Import): string | undefined {
    if (request.form) return undefined;
    const resolution = this.resolve(file, request);
    if (resolution.scope === "project") return this.packageOf(resolution.modules[0]?.files[0] ?? "");
    // An outside package's clause is out of sight, so its name is taken from its path.
    return baseNameOf(request.specifier.replace(/\/v\d+$/, "")).replace(/^go-|[.-](v\d+|go)$/g, "");
  }
}
