import { memoize } from "../../../model/collections.ts";
import type { Project } from "../../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove, joinPath } from "../../../model/paths.ts";
import { closesAll } from "../../../model/syntax-checks.ts";
import type { ManifestReader } from "../../shared/manifests.ts";
import { absolute, type BuildFacts, foldersInFlags, LONGEST_VALUE, placed, UNSET } from "./build.ts";

const COMMENT = /#\[(?<a>=*)\[[\s\S]*?\]\k<a>\]|#.*/;
const QUOTED = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"|\[(?<b>=*)\[[\s\S]*?\]\k<b>\]/;
const TOKEN = new RegExp(`${COMMENT.source}|${QUOTED.source}|[()]|(?:[^\\s()#"\\\\]|\\\\.)+`, "g");
const isWhole = closesAll([COMMENT, QUOTED, /\\./], /["()]/);

interface Command {
  name: string;
  args: string[];
}

function commandsIn(text: string): Command[] {
  const commands: Command[] = [];
  let [depth, name] = [0, ""];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "(" && depth++ === 0) commands.push({ name: name.toLowerCase(), args: [] });
    else if (token === ")") depth = Math.max(0, depth - 1);
    else if (token === "(" || token.startsWith("#")) continue;
    else if (depth > 0) commands.at(-1)?.args.push(token.replace(/^"|"$/g, ""));
    else name = token;
  }
  return commands;
}

/** What one `CMakeLists.txt` and the files that it includes know. */
interface Directory {
  folder: string;
  manifest: string;
  variables: Map<string, string>;
  project?: Project;
  /** How many `if` are open, those around its `add_subdirectory` too. */
  branches: number;
  /** The values that some variable was given in a branch. */
  conditional: Set<string>;
}

const KEYWORDS =
  /^(SYSTEM|BEFORE|AFTER|PUBLIC|PRIVATE|INTERFACE|STATIC|SHARED|MODULE|OBJECT|WIN32|MACOSX_BUNDLE|EXCLUDE_FROM_ALL)$/;

/** Files that include each other go no deeper in real builds. */
const DEEPEST = 30;

/** Reads CMake's commands in order, and every branch of an `if`. A variable has all the values that its branches give it. */
class CMakeReader {
  readonly read = new Set<string>();
  private readonly sourcesOf = memoize((_target: string) => new Set<string>());
  private readonly commandsOf = memoize((file: string) => commandsIn(this.reader.text(file, isWhole)));
  private readonly projectFolders = new Map<string, string>();
  /** Each file is read once for each directory. */
  private readonly included = new Set<string>();

  constructor(
    private readonly reader: ManifestReader,
    private readonly build: BuildFacts,
  ) {}

  directory(manifest: string, outer: Directory | undefined, depth: number): void {
    if (this.read.has(manifest) || !this.reader.tree.file(manifest)) return;
    this.read.add(manifest);
    const folder = folderOf(manifest);
    const variables = new Map(
      outer?.variables ?? [
        ["CMAKE_SOURCE_DIR", absolute(folder)],
        ["PROJECT_SOURCE_DIR", absolute(folder)],
      ],
    );
    variables.set("CMAKE_CURRENT_SOURCE_DIR", absolute(folder));
    const directory: Directory = {
      folder,
      manifest,
      variables,
      project: outer?.project,
      branches: outer?.branches ?? 0,
      conditional: new Set(outer?.conditional),
    };
    this.file(manifest, directory, depth);
    if (/^(ON|TRUE|YES|1)$/i.test(variables.get("CMAKE_INCLUDE_CURRENT_DIR") ?? ""))
      this.build.searchPaths.push({ folder, scope: folder });
  }

  private expand(written: string, { variables }: Directory): string[] {
    let text = written;
    const textOf = (_: string, name: string): string => variables.get(name) ?? this.projectFolders.get(name) ?? UNSET;
    for (let round = 0; round < 4 && text.includes("${") && text.length < LONGEST_VALUE; round++) {
      // A variable with several values, before a path, stands for each of them.
      const [, name = "", tail] = /^\$\{([^${}]*)\}(\/[^;]*)$/.exec(text) ?? [];
      text = tail ? textOf("", name).replaceAll(";", `${tail};`) + tail : text.replace(/\$\{([^${}]*)\}/g, textOf);
    }
    if (text.length >= LONGEST_VALUE) return [UNSET];
    return text
      .replace(/\$<INSTALL_INTERFACE:[^>]*>/g, "")
      .replace(/\$<BUILD_INTERFACE:|\$<\$<[^<>]*>:|>/g, "")
      .split(";")
      .filter(Boolean);
  }

  private file(file: string, directory: Directory, depth: number): void {
    const key = `${directory.folder}\0${file}`;
    if (depth > DEEPEST || this.included.has(key)) return;
    this.included.add(key);

    for (const { name, args: written } of this.commandsOf(file)) {
      directory.variables.set("CMAKE_CURRENT_LIST_DIR", absolute(folderOf(file)));
      directory.branches = Math.max(0, directory.branches + Number(name === "if") - Number(name === "endif"));
      const args = written.flatMap((each) => this.expand(each, directory));
      this.assign(name, args, directory);
      this.state(name, args, directory);
      const [first = UNSET] = args;
      const path = placed(first, directory.folder);
      if (name === "add_subdirectory" && path !== undefined)
        this.directory(joinPath(path, "CMakeLists.txt"), directory, depth + 1);
      if (name !== "include") continue;
      const modules = (directory.variables.get("CMAKE_MODULE_PATH") ?? "")
        .split(";")
        .map((each) => placed(`${each}/${first}.cmake`, directory.folder));
      const found = [path, ...modules].find((each) => each && this.reader.tree.file(each));
      if (found) this.file(found, directory, depth + 1);
    }
  }

  private assign(command: string, args: string[], { variables, folder, branches, conditional }: Directory): void {
    const add = (name: string, values: string[], keeps: boolean): void => {
      const old = keeps ? (variables.get(name)?.split(";") ?? []) : [];
      if (branches > 0) for (const value of values) if (!old.includes(value)) conditional.add(value);
      variables.set(name, [...new Set([...old, ...values])].join(";"));
    };
    const [first = "", second = "", third = ""] = args;
    const end = args.findIndex((arg) => arg === "CACHE" || arg === "PARENT_SCOPE");
    if (command === "set") add(first, args.slice(1, end < 0 ? undefined : end), branches > 0);
    else if (command === "list" && /^(AP|PRE)PEND$/.test(first)) add(second, args.slice(2), true);
    else if (command === "foreach")
      add(
        first,
        second === "IN" && third === "LISTS"
          ? args.slice(3).map((name) => variables.get(name) ?? UNSET)
          : args.slice(1),
        false,
      );
    else if (command === "get_filename_component") {
      const path = placed(second, folder);
      const value =
        path === undefined
          ? UNSET
          : /^(DIRECTORY|PATH)$/.test(third)
            ? absolute(folderOf(path))
            : /^(ABSOLUTE|REALPATH)$/.test(third)
              ? absolute(path)
              : baseNameOf(path);
      variables.set(first, value);
    }
  }

  private state(command: string, args: string[], directory: Directory): void {
    const { folder: scope, manifest, variables } = directory;
    const [first = "", ...rest] = args;
    const pathsOf = (list: string[]): string[] =>
      list.flatMap((each) => (KEYWORDS.test(each) ? [] : (placed(each, scope) ?? [])));
    const search = (list: string[], sources?: Set<string>, isPublic?: boolean): void => {
      for (const written of list) {
        const isConditional = directory.branches > 0 || directory.conditional.has(written);
        for (const folder of pathsOf([written]))
          this.build.searchPaths.push({ folder, scope, sources, isPublic, isConditional });
      }
    };
    const option = (name: string): string | undefined =>
      args.includes(name) ? args[args.indexOf(name) + 1] : undefined;
    const plain = (value: string | undefined): string | undefined => (value?.includes(UNSET) ? undefined : value);
    search(foldersInFlags(args.flatMap((arg) => (arg.includes("-I") ? arg.split(/\s+/) : []))));
    if (command === "project") {
      this.projectFolders.set(`${first}_SOURCE_DIR`, absolute(scope));
      variables.set("PROJECT_SOURCE_DIR", absolute(scope)).set("PROJECT_NAME", first);
      if (directory.project?.manifest === manifest) return;
      directory.project = {
        manifest,
        folder: scope,
        family: "c",
        name: plain(first),
        version: plain(option("VERSION")),
        description: plain(option("DESCRIPTION")),
        dependencies: [],
      };
      this.build.projects.push(directory.project);
    } else if (command === "find_package" && plain(first) && !directory.project?.dependencies.includes(first))
      directory.project?.dependencies.push(first);
    else if (command === "include_directories") search(args);
    else if (command === "target_include_directories") {
      let isPublic = false;
      for (const arg of rest) {
        if (/^(PUBLIC|INTERFACE|PRIVATE)$/.test(arg)) isPublic = arg !== "PRIVATE";
        else search([arg], this.sourcesOf(first), isPublic);
      }
    } else if (/^set_(target_properties|property)$/.test(command)) {
      const at = args.findIndex((arg) => /^(INTERFACE_)?INCLUDE_DIRECTORIES$/.test(arg));
      if (at >= 0) search(args.slice(at + 1), undefined, args[at]?.startsWith("INTERFACE"));
    } else if (/^(add_library|add_executable|target_sources)$/.test(command)) {
      const sources = this.sourcesOf(first);
      for (const path of pathsOf(rest)) sources.add(path);
      if (option("FILE_SET")) search([option("BASE_DIRS") ?? "."], sources, true);
      if (command === "add_library") this.build.offersLibrary = true;
      if (command === "add_executable" && plain(first)) this.build.executables.push({ name: first, sources, manifest });
    }
  }
}

export function readCMake(reader: ManifestReader, build: BuildFacts): void {
  const cmake = new CMakeReader(reader, build);
  // The outermost first, so that each is read with what those above it have set.
  const manifests = reader.named(/^CMakeLists\.txt$/).sort((a, b) => foldersAbove(a).length - foldersAbove(b).length);
  for (const manifest of manifests) cmake.directory(manifest, undefined, 0);
}
