import { compareText, groupBy, unique } from "../../model/collections.ts";
import { asList, asRecord, asText, asTexts, type Data, dig } from "../../model/data.ts";
import type { Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, joinPath } from "../../model/paths.ts";
import type { SyntaxCheck } from "../../model/syntax-checks.ts";
import { lineOf } from "../shared/lines.ts";
import type { ManifestReader } from "../shared/manifests.ts";

export const PYTHON_MANIFESTS = /^(pyproject\.toml|setup\.cfg|setup\.py|requirements.*\.txt)$/;

export interface PythonProject extends Project {
  /** The folders that it puts on the import path. */
  roots: string[];
  /** `target` is `package.module:function`. A plugin has the `group` that other programs look it up in. */
  commands: { name: string; target: string; group?: string; file: string; line?: number }[];
}

type EntryPoint = [name: string, target: unknown, group?: string];

type Reading = Partial<Pick<Project, "name" | "description" | "version" | "license">> & {
  roots?: string[];
  requirements?: string[];
  commands?: EntryPoint[];
};

/** Distribution names compare without regard to case, `-`, `_` and `.`. */
export const normalName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

function readPyproject(data: Data): Reading {
  const [project, tool] = [asRecord(data.project), asRecord(data.tool)];
  const poetry = asRecord(tool.poetry);
  const field = (name: string): string | undefined => asText(project[name]) ?? asText(poetry[name]);
  const packageDirs = Object.entries(asRecord(dig(tool, "setuptools", "package-dir")));
  const roots = [
    dig(tool, "setuptools", "packages", "find", "where"),
    packageDirs.flatMap(([name, folder]) =>
      name === "" ? folder : baseNameOf(String(folder)) === name ? folderOf(String(folder)) : [],
    ),
    asList(poetry.packages).map((each) => asRecord(each).from),
    asTexts(dig(tool, "hatch", "build", "targets", "wheel", "packages") ?? dig(tool, "hatch", "build", "packages")).map(
      folderOf,
    ),
    dig(tool, "pdm", "build", "package-dir"),
    dig(tool, "maturin", "python-source"),
    dig(tool, "uv", "build-backend", "module-root"),
    dig(tool, "pytest", "ini_options", "pythonpath"),
  ];
  const groups = [project["optional-dependencies"], data["dependency-groups"]].flatMap((each) =>
    Object.values(asRecord(each)),
  );
  const poetryTables = [
    poetry.dependencies,
    poetry["dev-dependencies"],
    ...Object.values(asRecord(poetry.group)).map((each) => asRecord(each).dependencies),
  ];
  return {
    name: field("name"),
    description: field("description"),
    version: field("version"),
    license: field("license") ?? asText(dig(project, "license", "text")),
    roots: roots.flatMap(asTexts),
    requirements: [
      ...[project.dependencies, ...groups].flatMap(asTexts),
      ...poetryTables.flatMap((table) => Object.keys(asRecord(table))),
    ],
    commands: [
      ...[project.scripts, project["gui-scripts"], poetry.scripts].flatMap((table) => Object.entries(asRecord(table))),
      ...[project["entry-points"], poetry.plugins]
        .flatMap((groups) => Object.entries(asRecord(groups)))
        .flatMap(([group, table]) => Object.entries(asRecord(table)).map((entry): EntryPoint => [...entry, group])),
    ],
  };
}

/** A group's name, before a list or a line's end or in brackets; or else one `name = module:object`. */
const GROUP_OR_ENTRY =
  /([\w.-]+)["']?[ \t]*[=:][ \t]*(?=[[(\n])|^\s*\[([\w.-]+)\]|([\w.-]+)[ \t]*=[ \t]*([\w.]+(?::[\w.]+)?)/gm;

/** The entry points in a section of `setup.cfg`, or in an argument of `setup.py`. */
function entryPointsIn(text: string): EntryPoint[] {
  let group: string | undefined;
  return [...text.matchAll(GROUP_OR_ENTRY)].flatMap(([, listed, bracketed, name, target]): EntryPoint[] => {
    group = listed ?? bracketed ?? group;
    return name && group ? [[name, target, group]] : [];
  });
}

/** A line at the margin is a section, a setting or a comment. Any other ends the list above it. */
const checkIni: SyntaxCheck = (text) => {
  const offset = text.search(/^(?![\s#;]|\[.+\]|[^[\n].*[=:])./m);
  return offset < 0 ? undefined : { cause: "A line is neither a section nor a setting", offset };
};

function readSetupCfg(text: string): Reading {
  // A value runs on over the indented lines below its key, past any empty ones.
  const value = (key: string): string | undefined =>
    new RegExp(`^${key}[ \\t]*[=:](.*(?:\\n+[ \\t].*)*)`, "m").exec(text)?.[1]?.trim();
  return {
    name: value("name"),
    description: value("description"),
    license: value("license"),
    roots: asTexts([value("where"), /^=\s*(\S+)/m.exec(value("package_dir") ?? "")?.[1]]),
    requirements: value("install_requires")?.split("\n"),
    commands: entryPointsIn(
      (/^\[options\.entry_points\]((?:\n(?!\[).*)*)/m.exec(text)?.[1] ?? "").replace(/^\S+[ \t]*=/gm, "$&\n"),
    ),
  };
}

/** `setup.py` is code, and is never run: only what it spells out is read. */
function readSetupPy(text: string): Reading {
  const value = (key: string): string | undefined =>
    new RegExp(`\\b${key}\\s*=\\s*["']([^"'\\n]+)["']`).exec(text)?.[1];
  const list = (key: string): string =>
    new RegExp(`${key}["']?\\s*[=:]\\s*[[(]([\\s\\S]*?)["',\\s][\\])]`).exec(text)?.[1] ?? "";
  return {
    name: value("name"),
    description: value("description"),
    version: value("version"),
    license: value("license"),
    roots: asTexts(/package_dir\s*=\s*\{\s*(?:""|'')\s*:\s*["']([^"']+)/.exec(text)?.[1]),
    requirements: [...list("install_requires").matchAll(/(?:^|,)\s*["']([\w.-]+)/gm)].map((match) => match[1] ?? ""),
    commands: entryPointsIn(
      /\bentry_points["']?\s*[=:]\s*(\{[^}]*|dict\([^)]*|("""|''')[\s\S]*?\2)/.exec(text)?.[1] ??
        `console_scripts: [${list("console_scripts")}`,
    ),
  };
}

function readManifest(reader: ManifestReader, file: string): Reading {
  if (file.endsWith(".toml")) return readPyproject(reader.toml(file));
  const text = reader.text(file, file.endsWith(".cfg") ? checkIni : undefined);
  if (file.endsWith(".txt")) return { requirements: text.split("\n") };
  return file.endsWith(".cfg") ? readSetupCfg(text) : readSetupPy(text);
}

/** One project for each folder that has a manifest. */
export function readProjects(reader: ManifestReader): PythonProject[] {
  const { tree } = reader;
  const isManifest = (file: string): boolean =>
    !file.endsWith(".py") || /\b(setuptools|distutils)\b/.test(reader.text(file));
  return [...groupBy(reader.named(PYTHON_MANIFESTS).filter(isManifest), folderOf)].map(([folder, files]) => {
    const readings = files.map((file) => ({ file, ...readManifest(reader, file) }));
    const first = (key: "name" | "description" | "version" | "license"): string | undefined =>
      readings.map((each) => each[key]).find(Boolean);
    const requirements = readings
      .flatMap((each) => each.requirements ?? [])
      .flatMap((line) => /^\s*([A-Za-z0-9][\w.-]*)(?![\w.-]*[:+/])/.exec(line)?.[1] ?? []);
    const roots = [...readings.flatMap((each) => each.roots ?? []), "src", ""].map((root) => joinPath(folder, root));
    return {
      manifest: (readings.find((each) => each.name) ?? readings[0])?.file ?? folder,
      folder,
      family: "python",
      name: first("name"),
      description: first("description"),
      version: first("version"),
      license: first("license"),
      dependencies: unique(requirements.map(normalName))
        .filter((name) => name !== "python")
        .sort(compareText),
      roots: unique(roots).filter((root) => tree.isFolder(root)),
      commands: readings.flatMap(({ file, commands = [] }) =>
        commands.flatMap(([name, target, group]) =>
          typeof target === "string"
            ? {
                name,
                target,
                group: group?.replace(/^(console|gui)_scripts$/, "") || undefined,
                file,
                line: lineOf(tree.text(file) ?? "", target),
              }
            : [],
        ),
      ),
    };
  });
}
