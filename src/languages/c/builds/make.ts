import { folderOf, foldersAbove, joinPath } from "../../../model/paths.ts";
import type { ManifestReader } from "../../shared/manifests.ts";
import { absolute, type BuildFacts, foldersInFlags, LONGEST_VALUE, placed, UNSET } from "./build.ts";

export const MAKEFILES = /^((GNUm|M|m)akefile(\.(am|in))?)$/;

const ASSIGNMENT = /^\s*(?:(?:override|export)\s+)*([\w.-]+)\s*([:?+]*)=\s*(.*)$/;
const REFERENCE = /\$\(([^$()]*)\)|\$\{([^${}]*)\}|@(\w+)@/g;

/** Variables refer to each other no deeper in real builds. */
const ROUNDS = 12;

/** A makefile's lines and those of the files that it includes, with continuations joined and comments left out. */
function linesOf(
  reader: ManifestReader,
  file: string,
  expand: (text: string) => string,
  see: (line: string) => void,
  seen: Set<string>,
): void {
  if (seen.has(file)) return;
  seen.add(file);
  const [start = file] = seen;
  for (const written of reader.text(file).replace(/\\\n/g, " ").split("\n")) {
    const line = written.replace(/(^|[^\\])#.*/, "$1");
    const [, included] = /^\s*[-s]?include\s+(.*)/.exec(line) ?? [];
    if (included === undefined) see(line);
    for (const each of included ? expand(included).split(/\s+/) : []) {
      const path = placed(each, folderOf(start));
      if (path && reader.tree.file(path)) linesOf(reader, path, expand, see, seen);
    }
  }
}

/** What a reference gives: a variable's words, or those of the few functions that build flags. */
function textOf(reference: string, variables: ReadonlyMap<string, string>): string {
  const [, name, args = ""] = /^([\w-]+)\s+(.*)$/.exec(reference) ?? [];
  if (!name) return variables.get(reference) ?? UNSET;
  const [first = "", second = "", third = ""] = args.split(",");
  const each = (list: string, change: (word: string) => string): string =>
    list.trim().split(/\s+/).map(change).join(" ");
  if (name === "addprefix") return each(second, (word) => first.trim() + word);
  if (name === "patsubst" && first.trim() === "%") return each(third, (word) => second.trim().replace("%", () => word));
  return /^(abspath|realpath|strip|sort|wildcard)$/.test(name) ? args : UNSET;
}

function readMakefile(reader: ManifestReader, manifest: string, build: BuildFacts): void {
  const scope = folderOf(manifest);
  const top =
    foldersAbove(manifest).find((folder) =>
      ["configure.ac", "configure.in", "configure"].some((name) => reader.tree.file(joinPath(folder, name))),
    ) ?? scope;
  const given = new Map([
    ...["srcdir", "abs_srcdir", "builddir", "CURDIR", "PWD"].map((name) => [name, absolute(scope)] as const),
    ...["top_srcdir", "abs_top_srcdir", "top_builddir"].map((name) => [name, absolute(top)] as const),
  ]);
  const variables = new Map(given);
  const expand = (written: string): string => {
    let text = written;
    for (let [round, before] = [0, ""]; round < ROUNDS && text !== before; round++) {
      before = text;
      let length = text.length;
      text = text.replace(REFERENCE, (_, round?: string, curly?: string, configured?: string) => {
        const value = configured ? (given.get(configured) ?? UNSET) : textOf(round ?? curly ?? "", variables);
        length += value.length;
        return length > LONGEST_VALUE ? UNSET : value;
      });
    }
    return text;
  };
  const withFlags: { line: string; isConditional: boolean }[] = [];
  let branches = 0;
  const see = (line: string): void => {
    const [, name, kind = "", value = ""] = ASSIGNMENT.exec(line) ?? [];
    branches += Number(/^\s*if(n?(eq|def))?\b/.test(line) && !line.startsWith("\t")) - Number(/^\s*endif\b/.test(line));
    if (/-I|-iquote|-isystem/.test(line)) withFlags.push({ line: name ? value : line, isConditional: branches > 0 });
    if (!name || (kind === "?" && variables.has(name))) return;
    const own = kind.startsWith(":") ? expand(value) : value.trim();
    variables.set(name, kind === "+" ? `${variables.get(name) ?? ""} ${own}`.slice(0, LONGEST_VALUE) : own.trim());
  };
  linesOf(reader, manifest, expand, see, new Set());
  // Automake adds the makefile's own folder to the search path.
  if (manifest.endsWith(".am")) withFlags.push({ line: "-I.", isConditional: false });
  for (const { line, isConditional } of withFlags) {
    const flags = expand(line.replace(/\$\((\w+):%=([^%()]*)%\)/g, "$$(addprefix $2,$$($1))")).split(/\s+/);
    for (const written of new Set(foldersInFlags(flags))) {
      const folder = placed(written, scope);
      if (folder !== undefined) build.searchPaths.push({ folder, scope, isConditional });
    }
  }
}

export function readMakefiles(reader: ManifestReader, build: BuildFacts): void {
  for (const manifest of reader.named(MAKEFILES))
    if (!manifest.endsWith(".in") || !reader.tree.file(manifest.replace(/in$/, "am")))
      readMakefile(reader, manifest, build);
}
