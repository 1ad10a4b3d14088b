import { resolveExports, resolveImports } from "resolve-pkg-maps";
import { memoize, unique } from "../../model/collections.ts";
import { asRecord, asText, asTexts } from "../../model/data.ts";
import { extensionOf, folderOf, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import type { Tree } from "../../model/tree.ts";
import type { NpmPackage, Packages } from "./packages.ts";
import type { TsConfigs } from "./tsconfig.ts";

export interface ResolvedFile {
  file: string;
  rule: EdgeRule;
}

/** In TypeScript a specifier carries the extension of the emitted file. */
const SOURCES_OF = new Map([
  [".js", [".ts", ".tsx"]],
  [".jsx", [".tsx", ".ts"]],
  [".mjs", [".mts"]],
  [".cjs", [".cts"]],
]);
const TYPESCRIPT_FIRST = [
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".d.ts",
  ".mjs",
  ".cjs",
  ".mts",
  ".cts",
  ".json",
  ".vue",
  ".svelte",
];
const JAVASCRIPT_FIRST = [
  ".js",
  ".jsx",
  ".ts",
  ".tsx",
  ".json",
  ".mjs",
  ".cjs",
  ".mts",
  ".cts",
  ".d.ts",
  ".vue",
  ".svelte",
];

const BUILD_FOLDER =
  /^(?:(?:dist|build|out|lib|es|esm|cjs|types)(?:[-_.]\w+)?\/)(?:(?:esm\d*|es\d*|cjs|dts|types|umd|lib|node|browser|commonjs|module|src)\/)*/;
const ENTRY_FIELDS = ["source", "main", "module", "types", "typings"];

/** Finds the file behind a path or a package, as Node, TypeScript and bundlers agree to. */
export class FileFinder {
  constructor(
    private readonly tree: Tree,
    private readonly packages: Packages,
    private readonly configs: TsConfigs,
  ) {}

  private first(paths: string[]): string | undefined {
    for (const path of paths) {
      const file = this.tree.file(path);
      if (file) return file;
    }
    return undefined;
  }

  /** A file, with or without its extension. */
  asFile(path: string, typescript: boolean): string | undefined {
    const extension = extensionOf(path);
    const stem = path.slice(0, path.length - extension.length);
    const sources = (SOURCES_OF.get(extension) ?? []).map((each) => stem + each);
    const declarations = sources.slice(0, 1).map((source) => source.replace(/\.([cm]?ts)x?$/, ".d.$1"));
    const written = typescript ? [...sources, path] : [path, ...sources];
    return this.first([
      ...written,
      ...declarations,
      ...(typescript ? TYPESCRIPT_FIRST : JAVASCRIPT_FIRST).map((each) => path + each),
    ]);
  }

  /** A file, with or without its extension, or a folder's entry. */
  atPath(path: string, typescript: boolean, folderOnly = false): string | undefined {
    const file = folderOnly || path === "" ? undefined : this.asFile(path, typescript);
    if (file) return file;
    const main = asText(this.packages.at(path)?.data.main);
    const index = (folder: string): string | undefined => this.asFile(joinPath(folder, "index"), typescript);
    return (main && (this.asFile(joinPath(path, main), typescript) ?? index(joinPath(path, main)))) || index(path);
  }

  /** A path that a manifest names, traced back to its source if it only exists after a build. */
  target(owner: NpmPackage, written: string): ResolvedFile | undefined {
    const path = joinPath(owner.folder, written);
    const emitted = path.replace(/\.d\.([cm]?)ts$/, ".$1js");
    const stems = unique([emitted, emitted.replace(/\.[cm]?js$/, "")]);
    for (const config of this.configs.under(owner.folder)) {
      const output = [config.outDir, config.declarationDir].find(
        (folder) => folder && folder !== owner.folder && isInside(path, folder),
      );
      if (output === undefined) continue;
      // Without `rootDir`, the compiler starts from the folder that all the sources share.
      const included = (config.include ?? []).map((glob) => glob.replace(/\/?[^/]*[*?].*$/, ""));
      const roots =
        config.rootDir === undefined
          ? [...included, folderOf(config.file), joinPath(owner.folder, "src")]
          : [config.rootDir];
      for (const source of roots.flatMap((root) => stems.map((stem) => joinPath(root, relativeTo(stem, output))))) {
        const file = this.atPath(source, true);
        if (file) return { file, rule: "build-output" };
      }
    }
    const file = this.atPath(path, false);
    return file ? { file, rule: "package-manifest" } : undefined;
  }

  /** The same where no setting says how the build goes: by the habit that `dist/x.js` comes from `src/x.ts`. */
  guessTarget(owner: NpmPackage, written: string): ResolvedFile | undefined {
    const relative = joinPath(written);
    if (!BUILD_FOLDER.test(relative)) return undefined;
    const stem = relative.replace(BUILD_FOLDER, "").replace(/(\.(d|esm|es|module|cjs|umd|min))*\.[cm]?[jt]s$/, "");
    for (const folder of ["src", "source", "lib", ""]) {
      const file = this.atPath(joinPath(owner.folder, folder, stem), true);
      if (file) return { file, rule: "guessed-path" };
    }
    return undefined;
  }

  /** With several exports that each have their twin in the source, that the build mirrors it is no longer a guess. */
  private readonly mirrorsSource = memoize((owner: NpmPackage): boolean => {
    const twins = Object.keys(asRecord(owner.data.exports))
      .filter((key) => key.startsWith(".") && !key.includes("*"))
      .map((key) =>
        this.mapTargets(owner.data.exports, key.slice(2), ["import"]).filter((target) => /\.[cm]?js$/.test(target)),
      )
      .filter((targets) => targets.length > 0)
      .map((targets) => targets.map((target) => this.guessTarget(owner, target)?.file).find(Boolean));
    return !twins.includes(undefined) && unique(twins).length > 1;
  });

  private firstTarget(owner: NpmPackage, targets: string[]): ResolvedFile | undefined {
    for (const find of [this.target, this.guessTarget]) {
      for (const written of targets) {
        const found = find.call(this, owner, written);
        if (found)
          return found.rule === "guessed-path" && this.mirrorsSource(owner)
            ? { ...found, rule: "build-output" }
            : found;
      }
    }
    return undefined;
  }

  /** What an `exports` or `imports` map gives: under the running conditions, then the compiler's. */
  mapTargets(map: unknown, request: string, conditions: string[]): string[] {
    const resolve = request.startsWith("#") ? resolveImports : resolveExports;
    const attempts = [
      ["node", ...conditions],
      conditions,
      ["source", "development"],
      ["import", "module", "require", "browser"],
      ["types"],
    ];
    return unique(
      attempts.flatMap((attempt) => {
        try {
          return resolve(map as Parameters<typeof resolveImports>[0], request, attempt);
        } catch {
          // The map has no such entry under these conditions.
          return [];
        }
      }),
    );
  }

  inPackage(owner: NpmPackage, subpath: string, conditions: string[]): ResolvedFile | undefined {
    const { data } = owner;
    if (data.exports !== undefined && data.exports !== null) {
      const targets = this.mapTargets(data.exports, subpath, conditions);
      return this.firstTarget(owner, targets) ?? (subpath || targets.length === 0 ? undefined : this.guessMain(owner));
    }
    if (subpath) return this.firstTarget(owner, [subpath]) ?? this.guessTarget(owner, `dist/${subpath}`);
    return (
      this.firstTarget(owner, [...ENTRY_FIELDS.flatMap((field) => asTexts(data[field])), "index"]) ??
      this.guessMain(owner)
    );
  }

  /** A bundle is often named after its package, and made from `src/index`. */
  private guessMain(owner: NpmPackage): ResolvedFile | undefined {
    const name = owner.name?.replace(/^@.*\//, "") ?? "index";
    const stems = ["index", "main", name, name.replace(/^./, (letter) => letter.toUpperCase())];
    return stems.map((stem) => this.guessTarget(owner, `dist/${stem}.js`)).find(Boolean);
  }

  /** A `#name` specifier: a file of the package, or the outside package that it stands for. */
  inImportsMap(owner: NpmPackage, specifier: string, conditions: string[]): ResolvedFile | string | undefined {
    const targets = this.mapTargets(asRecord(owner.data.imports), specifier, conditions);
    return targets[0]?.startsWith(".") ? this.firstTarget(owner, targets) : targets[0];
  }
}
