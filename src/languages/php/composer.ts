import { compareText } from "../../model/collections.ts";
import { asList, asRecord, asText, asTexts, type Data, dig } from "../../model/data.ts";
import type { EntrySignal, Project } from "../../model/graph.ts";
import { folderOf, isInside, joinPath } from "../../model/paths.ts";
import { lineOf } from "../shared/lines.ts";
import type { ManifestReader } from "../shared/manifests.ts";

interface Mapping {
  prefix: string;
  folders: string[];
  /** PSR-0 keeps the prefix in the path; PSR-4 takes it off. */
  keepsPrefix: boolean;
}

/** A folder with a `composer.json`. */
export interface ComposerPackage {
  project: Project;
  mappings: Mapping[];
  /** The files and folders of its `classmap` and `files`. */
  listed: string[];
  vendor: string;
  /** From the lock file: which outside package has each namespace, longest first. */
  locked: { prefix: string; name: string }[];
  entries: EntrySignal[];
}

const mappingsIn = (autoload: unknown, folder: string): Mapping[] =>
  ["psr-4", "psr-0"].flatMap((standard) =>
    Object.entries(asRecord(dig(autoload, standard))).map(([prefix, paths]) => ({
      prefix,
      folders: asTexts(paths).map((path) => joinPath(folder, path)),
      keepsPrefix: standard === "psr-0",
    })),
  );

function lockedIn(reader: ManifestReader, lock: string): ComposerPackage["locked"] {
  const data = reader.tree.file(lock) ? reader.json(lock) : {};
  return [...asList(data.packages), ...asList(data["packages-dev"])]
    .flatMap((each) => {
      const name = asText(dig(each, "name"));
      return mappingsIn(dig(each, "autoload"), "").flatMap(({ prefix }) => (name && prefix ? { prefix, name } : []));
    })
    .sort((a, b) => b.prefix.length - a.prefix.length);
}

function entriesIn(reader: ManifestReader, manifest: string, data: Data): EntrySignal[] {
  const signal = (path: string, kind: EntrySignal["kind"], reason: string): EntrySignal => ({
    file: joinPath(folderOf(manifest), path),
    kind,
    reason,
    seenAt: { file: manifest, line: lineOf(reader.tree.text(manifest) ?? "", path) },
  });
  return [
    ...asTexts(data.bin).map((path) => signal(path, "command", "a Composer binary")),
    ...Object.entries(asRecord(data.scripts)).flatMap(([name, commands]) =>
      asTexts(commands).flatMap((command) => {
        const path = /^@?php\s+(\S+\.php)\b/.exec(command)?.[1];
        return path ? signal(path, "script", `the "${name}" script`) : [];
      }),
    ),
  ];
}

export function readPackage(reader: ManifestReader, manifest: string): ComposerPackage {
  const data = reader.json(manifest);
  const folder = folderOf(manifest);
  const autoloads = [data.autoload, data["autoload-dev"]];
  const required = { ...asRecord(data.require), ...asRecord(data["require-dev"]) };
  return {
    project: {
      manifest,
      folder,
      family: "php",
      name: asText(data.name),
      description: asText(data.description),
      version: asText(data.version),
      license: asTexts(data.license).join(" OR ") || undefined,
      // `php` and `ext-json` are the platform, and no packages.
      dependencies: Object.keys(required)
        .filter((name) => name.includes("/"))
        .sort(compareText),
    },
    mappings: autoloads.flatMap((each) => mappingsIn(each, folder)),
    listed: autoloads
      .flatMap((each) => [...asTexts(dig(each, "classmap")), ...asTexts(dig(each, "files"))])
      .map((path) => joinPath(folder, path)),
    vendor: joinPath(folder, asText(dig(data, "config", "vendor-dir")) ?? "vendor"),
    locked: lockedIn(reader, joinPath(folder, "composer.lock")),
    entries: entriesIn(reader, manifest, data),
  };
}

/** Whether a package's autoloader would take the name from this file. */
export function autoloads({ mappings, listed }: ComposerPackage, name: string, file: string): boolean {
  const mapped = mappings.some(({ prefix, folders, keepsPrefix }) => {
    if (!name.toLowerCase().startsWith(prefix.toLowerCase())) return false;
    const inner = keepsPrefix ? name.replace(/_(?!.*\\)/g, "/") : name.slice(prefix.length);
    return folders.some(
      (folder) => joinPath(folder, `${inner.replaceAll("\\", "/")}.php`).toLowerCase() === file.toLowerCase(),
    );
  });
  return mapped || listed.some((path) => isInside(file, path));
}

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");

/** The required package that a namespace is spelt like: `symfony/yaml` for `Symfony\Component\Yaml`. */
export function packageSpeltLike(name: string, dependencies: string[]): string | undefined {
  const [first = "", ...rest] = name.split("\\").map(letters);
  const runs = rest.flatMap((segment, index) => [segment + (rest[index + 1] ?? ""), segment]);
  const parts = dependencies.map((each) => ({ each, words: each.split("/").map(letters) }));
  const sameVendor = parts.filter(({ words }) => words[0] === first);
  const exact = runs.map((run) => sameVendor.find(({ words }) => words[1] === run)).find(Boolean);
  // Some packages are their own top namespace: `Monolog`, `Carbon`, `GuzzleHttp`.
  return (
    exact ?? parts.find(({ words: [vendor, own = ""] }) => own === first || (vendor === first && first.startsWith(own)))
  )?.each;
}
