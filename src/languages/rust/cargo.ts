import { compareText } from "../../model/collections.ts";
import { asList, asRecord, asText, type Data, dig } from "../../model/data.ts";
import type { Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, isInside, joinPath, relativeTo } from "../../model/paths.ts";
import type { ManifestReader } from "../shared/manifests.ts";

export interface CargoDependency {
  package: string;
  /** The key that the manifest lists it under, where that differs from the package's name. */
  renamed?: string;
  /** Set when it lies in this repository. */
  folder?: string;
}

export interface CargoTarget {
  kind: "lib" | "bin" | "test" | "example" | "bench" | "build";
  name: string;
  file: string;
}

export interface CargoPackage {
  project: Project;
  edition: string;
  dependencies: CargoDependency[];
  targets: CargoTarget[];
}

export const crateName = (name: string): string => name.replaceAll("-", "_");

const TARGET_FOLDERS = { bin: "src/bin", test: "tests", example: "examples", bench: "benches" } as const;

function targetsOf(data: Data, folder: string, files: string[]): CargoTarget[] {
  const name = asText(dig(data, "package", "name")) ?? "";
  const own = files.filter((file) => isInside(file, folder));
  const at = (path: unknown, usual: string): string => joinPath(folder, asText(path) ?? usual);
  const targets: CargoTarget[] = [
    { kind: "lib", name: asText(dig(data, "lib", "name")) ?? name, file: at(dig(data, "lib", "path"), "src/lib.rs") },
    { kind: "build", name: "build", file: at(dig(data, "package", "build"), "build.rs") },
  ];
  for (const [kind, place] of Object.entries(TARGET_FOLDERS) as [keyof typeof TARGET_FOLDERS, string][]) {
    for (const { name: given, path } of asList(data[kind]).map(asRecord))
      if (asText(path)) targets.push({ kind, name: asText(given) ?? name, file: at(path, "") });
    const inside = joinPath(folder, place);
    const isDiscovered = dig(data, "package", kind === "bench" ? "autobenches" : `auto${kind}s`) !== false;
    const listed = asList(data[kind]).map((each) => asText(dig(each, "name")));
    for (const file of own) {
      const found = isInside(file, inside) && /^([^/]+)(\/main)?\.rs$/.exec(relativeTo(file, inside));
      if (found && (isDiscovered || listed.includes(found[1]))) targets.push({ kind, name: found[1] ?? "", file });
    }
  }
  targets.push({ kind: "bin", name, file: at(undefined, "src/main.rs") });
  const left = new Set(files);
  return targets.filter(({ file }) => left.delete(file));
}

interface Manifest {
  folder: string;
  data: Data;
}

function dependenciesOf({ folder, data }: Manifest, root: Manifest | undefined): CargoDependency[] {
  const tables = [data, ...Object.values(asRecord(data.target))].flatMap((holder) =>
    ["dependencies", "dev-dependencies", "build-dependencies"].map((key) => asRecord(dig(holder, key))),
  );
  return tables.flatMap(Object.entries).map(([key, written]): CargoDependency => {
    const inherited = dig(written, "workspace") === true && root;
    const setting = inherited ? dig(inherited.data, "workspace", "dependencies", key) : written;
    const name = asText(dig(setting, "package")) ?? key;
    const top = root ?? { folder, data };
    const [path, patch] = [dig(setting, "path"), dig(top.data, "patch", "crates-io", name, "path")].map(asText);
    const place = path ? joinPath(inherited ? inherited.folder : folder, path) : patch && joinPath(top.folder, patch);
    return { package: name, renamed: name === key ? undefined : key, folder: place };
  });
}

/** The packages of a repository, by folder. */
export function readPackages(reader: ManifestReader, files: string[]): Map<string, CargoPackage> {
  const manifests = new Map(
    reader.named(/^Cargo\.toml$/).map((path) => {
      const folder = folderOf(path);
      return [folder, { folder, path, data: reader.toml(path) }];
    }),
  );
  const packages = new Map<string, CargoPackage>();
  for (const manifest of manifests.values()) {
    const { folder, path, data } = manifest;
    if (!data.package && data.workspace) continue;
    const root = foldersAbove(path)
      .map((each) => manifests.get(each))
      .find((each) => each?.data.workspace);
    const setting = (key: string): string | undefined => {
      const value = dig(data, "package", key);
      return asText(dig(value, "workspace") ? dig(root?.data, "workspace", "package", key) : value);
    };
    const dependencies = dependenciesOf(manifest, root);
    const project: Project = {
      manifest: path,
      folder,
      family: "rust",
      name: setting("name") ?? (baseNameOf(folder) || undefined),
      description: setting("description"),
      version: setting("version"),
      license: setting("license"),
      dependencies: [...new Set(dependencies.map((each) => each.package))].sort(compareText),
    };
    const edition = setting("edition") ?? "2015";
    packages.set(folder, { project, edition, dependencies, targets: targetsOf(data, folder, files) });
  }
  return packages;
}
