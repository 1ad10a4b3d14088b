import { asRecord } from "../../../model/data.ts";
import { folderOf, joinPath } from "../../../model/paths.ts";
import type { ManifestReader } from "../../shared/manifests.ts";
import { type BuildFacts, foldersInFlags } from "./build.ts";

const isAbsolute = (path: string): boolean => /^(\/|[A-Za-z]:)/.test(path);
const withSlashes = (path: unknown): string => (typeof path === "string" ? path.replaceAll("\\", "/") : "");
const from = (folder: string, path: string): string => joinPath(isAbsolute(path) ? "" : folder, path);

function argumentsOf({ command, arguments: args }: Record<string, unknown>): string[] {
  if (Array.isArray(args)) return args.map(String);
  return typeof command === "string"
    ? (command.match(/(?:[^\s"]|"[^"]*")+/g) ?? []).map((arg) => arg.replaceAll('"', ""))
    : [];
}

/**
 * Gives each file's search paths, in order. The database was written on another machine, so where the repository lay
 * there is told by the longest end of the file's path that is a file here.
 */
export function readCompileCommands(reader: ManifestReader, build: BuildFacts): Map<string, string[]> {
  const searched = new Map<string, string[]>();
  const stated = new Set<string>();
  for (const manifest of reader.named(/^compile_commands\.json$/)) {
    const { entries } = reader.parsed(manifest, "JSON", (text) => ({ entries: JSON.parse(text || "[]") }));
    if (entries !== undefined && !Array.isArray(entries)) reader.warn(manifest, "It is not a list of commands");
    for (const entry of (Array.isArray(entries) ? entries : []).map(asRecord)) {
      const directory = from(folderOf(manifest), withSlashes(entry.directory));
      const parts = from(directory, withSlashes(entry.file)).split("/");
      const start = parts.findIndex((_, at) => reader.tree.file(parts.slice(at).join("/")));
      if (start < 0) continue;
      const root = parts
        .slice(0, start)
        .map((part) => `${part}/`)
        .join("");
      const folders = foldersInFlags(argumentsOf(entry))
        .map((written) => `${from(directory, withSlashes(written))}/`)
        .flatMap((folder) => (folder.startsWith(root) ? joinPath(folder.slice(root.length)) : []));
      searched.set(parts.slice(start).join("/"), folders);
      for (const folder of folders) stated.add(folder);
    }
  }
  // Headers have no entry, and are compiled with the paths of whatever includes them.
  for (const folder of stated) build.searchPaths.push({ folder, scope: "" });
  return searched;
}
