import picomatch from "picomatch";
import { parse as parseYaml } from "yaml";
import { groupBy, memoize } from "../../model/collections.ts";
import { asRecord, asText, asTexts, type Data, dig } from "../../model/data.ts";
import type { Project } from "../../model/graph.ts";
import { folderOf, foldersAbove, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import type { ManifestReader } from "../shared/manifests.ts";

export interface NpmPackage {
  manifest: string;
  folder: string;
  name?: string;
  data: Data;
  /** Each dependency's name and version range. */
  dependencies: Map<string, string>;
}

const DEPENDENCY_FIELDS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];

/** `@scope/name/sub/path` as a package's name and the rest. Nothing for what npm would not take as a name. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } | undefined {
  const match = /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/(.*))?$/.exec(specifier);
  return match ? { name: match[1] as string, subpath: match[2] ?? "" } : undefined;
}

/** What patterns such as `"./*": "./dist/*.js"` offer of a package's code. */
export function wildcardExportsOf({ exports }: Data): Project["wildcardExports"] {
  const targets = JSON.stringify(Object.values(asRecord(exports))).match(/"[^"]*\*(\.[\w.]*[jt]sx?|\/[^"]*[jt]s)?"/g);
  if (!targets) return undefined;
  return targets.every((target) => /\.d\.[cm]?ts"$/.test(target)) ? "types" : "all";
}

/** The `package.json` files of a repository, and which of them can import which. */
export class Packages {
  readonly all: NpmPackage[];
  private readonly byFolder: Map<string, NpmPackage>;
  private readonly byName: Map<string | undefined, NpmPackage[]>;

  /** The packages above a file, nearest first. */
  readonly above: (folder: string) => NpmPackage[] = memoize((folder: string) =>
    [folder, ...foldersAbove(folder)].flatMap((each) => this.byFolder.get(each) ?? []),
  );

  private readonly membersOf = memoize((root: string): ((folder: string) => boolean) | undefined => {
    const { workspaces } = this.byFolder.get(root)?.data ?? {};
    const read = (name: string, parse: (file: string) => Data): unknown => {
      const file = this.reader.tree.file(joinPath(root, name));
      return file && parse(file).packages;
    };
    const patterns = [
      workspaces,
      dig(workspaces, "packages"),
      read("pnpm-workspace.yaml", (file) =>
        this.reader.parsed(file, "YAML", (text) => parseYaml(text, { logLevel: "error" })),
      ),
      read("lerna.json", (file) => this.reader.json(file)),
    ].flatMap(asTexts);
    const globs = (negated: boolean): string[] =>
      patterns
        .filter((each) => each.startsWith("!") === negated)
        .map((each) => joinPath(each.replace(/^!/, "")))
        .filter(Boolean);
    if (patterns.length === 0) return undefined;
    const matches = picomatch(globs(false), { ignore: globs(true), dot: true, windows: false });
    return (folder) => folder === root || (isInside(folder, root) && matches(relativeTo(folder, root)));
  });

  constructor(private readonly reader: ManifestReader) {
    this.all = reader.named(/^package\.json$/).map((manifest) => {
      const data = reader.json(manifest);
      const ranges = DEPENDENCY_FIELDS.flatMap((field) => Object.entries(asRecord(data[field])));
      return {
        manifest,
        folder: folderOf(manifest),
        name: asText(data.name),
        data,
        dependencies: new Map(ranges.map(([name, range]) => [name, String(range)])),
      };
    });
    this.byFolder = new Map(this.all.map((each) => [each.folder, each]));
    this.byName = groupBy(this.all, (each) => each.name);
  }

  at(folder: string): NpmPackage | undefined {
    return this.byFolder.get(folder);
  }

  named(name: string): NpmPackage[] {
    return this.byName.get(name) ?? [];
  }

  declares(folder: string, name: string): boolean {
    const typesName = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
    return this.above(folder).some(({ dependencies }) => dependencies.has(name) || dependencies.has(typesName));
  }

  /** The package of this repository that a name stands for in a folder. */
  find(folder: string, name: string): { package: NpmPackage; certain: boolean } | undefined {
    const above = this.above(folder);
    const declarer = above.find((each) => each.dependencies.has(name));
    const range = declarer?.dependencies.get(name) ?? "";
    if (range.startsWith("npm:")) return undefined;
    const path = /^(?:file:|link:|portal:|workspace:(?=\.))(.*)$/.exec(range)?.[1];
    const linked = declarer && path !== undefined ? this.at(joinPath(declarer.folder, path)) : undefined;
    if (linked) return { package: linked, certain: true };

    const namesakes = this.named(/^workspace:(@?[^@]+)@/.exec(range)?.[1] ?? name);
    for (const root of [folder, ...foldersAbove(folder)]) {
      const member = namesakes.find(
        (each) =>
          this.membersOf(root)?.(each.folder) && (each.folder !== root || !declarer || range.startsWith("workspace:")),
      );
      if (member && (!declarer || admits(range, asText(member.data.version))))
        return { package: member, certain: true };
    }
    const enclosing = above.find((each) => each.name === name);
    if (enclosing && !declarer) return { package: enclosing, certain: true };
    // Some other tool may link it. A version range, though, asks for the published package.
    const [only, ...others] = namesakes;
    return only && others.length === 0 && /^(\*?$|workspace:)/.test(range)
      ? { package: only, certain: range.startsWith("workspace:") }
      : undefined;
  }
}

/** A workspace is only linked for a range that its version fits; another major version comes from the registry. */
function admits(range: string, version: string | undefined): boolean {
  const wanted = /^[~^]?(\d+)\.[\w.-]+$/.exec(range)?.[1];
  const actual = /^([1-9]\d*)\./.exec(version ?? "")?.[1];
  return !wanted || !actual || wanted === actual;
}
