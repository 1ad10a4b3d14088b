import { unique } from "../../model/collections.ts";
import { asList, asRecord, asText, type Data } from "../../model/data.ts";
import { baseNameOf, folderOf, foldersAbove, joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import { all, not, parseFormula, type Truth, truthOf } from "./logic.ts";
import { isCompatible, targetNamed } from "./targets.ts";

// Works out what a project file and those that it imports plainly state. No target or task is run.

/** Stands in a value for a piece that is not known, and after an entry of a list that only may be there. */
export const UNKNOWN_PIECE = "\0";

/** Stands at the start of a path for the repository's root. */
const ROOT = "\u0001/";

/** Properties may double in length with each line. */
const LONGEST_VALUE = 8000;

export interface ProjectItem {
  type: string;
  include: string[];
  remove: string[];
  exclude: string[];
  metadata: Data;
  /** Its conditions surely hold. */
  sure: boolean;
}

export interface Evaluated {
  property(name: string): string | undefined;
  items: ProjectItem[];
  /** It imports a file that is not in the repository, which may set anything. */
  isOpen: boolean;
}

export const entriesOf = (value = ""): string[] =>
  value
    .split(";")
    .map((each) => each.trim())
    .filter(Boolean);

/** A path of a project file, as one of the repository. */
export function pathFrom(folder: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  return path.startsWith(ROOT) ? joinPath(path.slice(ROOT.length)) : joinPath(folder, path);
}

const ITEM_TYPES = ["Compile", "Using", "ProjectReference", "PackageReference"];

/** An innermost `$(…)`, which may hold one level of brackets. */
const REFERENCE = /\$\(((?:[^$()]|\([^$()]*\))*)\)/g;

class Evaluation implements Evaluated {
  readonly items: ProjectItem[] = [];
  isOpen = false;
  private readonly properties = new Map<string, string>();
  private readonly read = new Set<string>();
  private readonly itemGroups: { group: Data; file: string; truth: Truth }[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly contentOf: (file: string) => Data,
    manifest: string,
    private readonly fixed: ReadonlyMap<string, string>,
  ) {
    this.properties.set("msbuildprojectname", baseNameOf(manifest).replace(/\.\w+$/, ""));
    this.properties.set("msbuildprojectdirectory", ROOT + folderOf(manifest));
    const files = [
      this.above(manifest, "Directory.Build.props"),
      manifest,
      this.above(manifest, "Directory.Build.targets"),
    ];
    for (const file of files) if (file) this.readFile(file, true);
    // Items see every property's last value.
    for (const { group, file, truth } of this.itemGroups) this.readItems(group, file, truth);
  }

  property(name: string): string | undefined {
    return this.fixed.get(name.toLowerCase()) ?? this.properties.get(name.toLowerCase());
  }

  private above(path: string, name: string): string | undefined {
    return foldersAbove(path)
      .map((folder) => joinPath(folder, name))
      .find((each) => this.tree.file(each));
  }

  private valueOf(reference: string, file: string, unset: string): string {
    const [, subject = "", method = "", list = ""] = /^(.*?)(?:(?:\.|::)(\w+)\((.*)\))?$/s.exec(reference.trim()) ?? [];
    const [first = "", second = ""] = list.split(",").map((each) => each.trim().replace(/^['"`]|['"`]$/g, ""));
    if (subject === "MSBuildThisFileDirectory") return `${ROOT}${folderOf(file)}/`;
    if (!method) return this.property(subject) ?? unset;
    if (list.includes(UNKNOWN_PIECE)) return UNKNOWN_PIECE;
    if (method === "GetPathOfFileAbove" || method === "GetDirectoryNameOfFileAbove") {
      const [name, from] = method === "GetPathOfFileAbove" ? [first, second] : [second, first];
      const found = this.above(joinPath(pathFrom(folderOf(file), from), name), name);
      return found === undefined ? "" : ROOT + (method === "GetPathOfFileAbove" ? found : folderOf(found));
    }
    const [target, other] = [first, second].map(targetNamed);
    if (method === "IsTargetFrameworkCompatible" && target && other) return `${isCompatible(target, other)}`;
    const text = this.property(subject);
    const test = ({ StartsWith: "startsWith", EndsWith: "endsWith", Contains: "includes" } as const)[method];
    return typeof test === "string" && text !== undefined && !text.includes(UNKNOWN_PIECE)
      ? `${text[test](first)}`
      : UNKNOWN_PIECE;
  }

  /** A property that no file sets may come from the environment or the command line. */
  private expanded(text: string, file: string, unset = UNKNOWN_PIECE): string {
    const once = (value: string): string =>
      value.replace(REFERENCE, (_, reference: string) => this.valueOf(reference, file, unset));
    const value = once(once(text));
    return value.length > LONGEST_VALUE || /[$@%]\(/.test(value) ? UNKNOWN_PIECE : value;
  }

  private holds({ Condition }: Data, file: string): Truth {
    const written = asText(Condition);
    if (!written) return true;
    // Asking whether a property is empty is how a file gives it a default.
    const asked = written.replace(/'\$\(\w+\)'(?=\s*[=!]=\s*'')/g, (each) => this.expanded(each, file, ""));
    const text = this.expanded(asked, file).replace(/\bExists\s*\(\s*'([^']*)'\s*\)/gi, (_, path: string) =>
      this.tree.file(pathFrom(folderOf(file), path)) ? "true" : UNKNOWN_PIECE,
    );
    return truthOf(parseFormula(text), (atom) =>
      atom.includes(UNKNOWN_PIECE) ? undefined : atom.replace(/^'|'$/g, "").toLowerCase(),
    );
  }

  /** The children of one name whose conditions may hold. */
  private childrenOf(
    parent: Data,
    name: string,
    file: string,
    outer: Truth,
    take: (child: Data, truth: Truth) => void,
  ) {
    for (const each of asList(parent[name])) {
      const child = typeof each === "string" ? { "#text": each } : asRecord(each);
      const truth = all([outer, this.holds(child, file)]);
      if (truth !== false) take(child, truth);
    }
  }

  private set(name: string, written: string, file: string, truth: Truth): void {
    const before = this.property(name) ?? "";
    const value = this.expanded(
      written.replaceAll(`$(${name})`, () => before),
      file,
    );
    const [old, now] = [entriesOf(before), entriesOf(value)];
    const mark = (entry: string): string =>
      (old.includes(entry) && now.includes(entry)) || entry.endsWith(UNKNOWN_PIECE) ? entry : entry + UNKNOWN_PIECE;
    this.properties.set(name.toLowerCase(), truth ? value : unique([...old, ...now].map(mark)).join(";"));
  }

  private readGroups(parent: Data, file: string, outer: Truth): void {
    this.childrenOf(parent, "PropertyGroup", file, outer, (group, inGroup) => {
      for (const name of Object.keys(group).filter((key) => key !== "Condition"))
        this.childrenOf(group, name, file, inGroup, (each, truth) =>
          this.set(name, asText(each["#text"]) ?? "", file, truth),
        );
    });
    for (const choice of asList(parent.Choose).map(asRecord)) {
      let reached = outer;
      for (const branch of [...asList(choice.When), ...asList(choice.Otherwise)].map(asRecord)) {
        const holds = this.holds(branch, file);
        if (all([reached, holds]) !== false) this.readGroups(branch, file, all([reached, holds]));
        reached = all([reached, not(holds)]);
      }
    }
    for (const group of asList(parent.ItemGroup)) this.itemGroups.push({ group: asRecord(group), file, truth: outer });
  }

  /** The parser keeps no order between elements of different names. By custom `.props` files come first, and others last. */
  private readFile(file: string, outer: Truth): void {
    if (this.read.has(file)) return;
    this.read.add(file);
    const project = this.contentOf(file);
    const readImports = (early: boolean): void => {
      for (const parent of [project, ...asList(project.ImportGroup).map(asRecord)]) {
        this.childrenOf(parent, "Import", file, all([outer, this.holds(parent, file)]), (each, truth) => {
          const written = asText(each.Project) ?? "";
          if (written.includes(".props") !== early) return;
          const path = pathFrom(folderOf(file), this.expanded(written, file));
          if (this.tree.file(path)) this.readFile(path, truth);
          else this.isOpen ||= !each.Sdk && !/Microsoft\.|FileAbove/.test(written);
        });
      }
    };
    readImports(true);
    this.readGroups(project, file, outer);
    readImports(false);
  }

  private readItems(group: Data, file: string, outer: Truth): void {
    const inGroup = all([outer, this.holds(group, file)]);
    for (const type of ITEM_TYPES) {
      this.childrenOf(group, type, file, inGroup, (metadata, truth) => {
        const [include = [], remove = [], exclude = []] = [metadata.Include, metadata.Remove, metadata.Exclude].map(
          (list) => entriesOf(this.expanded(asText(list) ?? "", file)),
        );
        this.items.push({ type, include, remove, exclude, metadata, sure: truth === true });
      });
    }
  }
}

/** `fixed` holds what the build is started with, by names in lower case. No file can change those. */
export const evaluateProject = (
  tree: Tree,
  contentOf: (file: string) => Data,
  manifest: string,
  fixed: Record<string, string> = {},
): Evaluated => new Evaluation(tree, contentOf, manifest, new Map(Object.entries(fixed)));
