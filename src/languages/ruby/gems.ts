import { compareText, unique } from "../../model/collections.ts";
import type { Project } from "../../model/graph.ts";
import { baseNameOf, folderOf, joinPath } from "../../model/paths.ts";
import { closesQuotesAfter } from "../../model/syntax-checks.ts";
import type { ManifestReader } from "../shared/manifests.ts";

export const GEM_FILES = /^(Gemfile(\.lock)?|gems\.rb|.+\.gemspec)$/;

/** A gem, or an application with a Gemfile. Both manifests are code, of which only the plain statements are read. */
export interface Gem extends Project {
  /** The folders that `require` searches. */
  loadPaths: string[];
  /** Every gem that it may load: its dependencies, and theirs where a lockfile lists them. */
  available: string[];
}

const QUOTED = /(?:"([^"#\n]*)"|'([^'\n]*)'|%q[<{(]([^>})\n]*)[>})])/.source;

const stringsAfter = (text: string, lead: string): string[] =>
  [...text.matchAll(new RegExp(lead + QUOTED, "gm"))].map((match) => match[1] ?? match[2] ?? match[3] ?? "");

function requirePaths(spec: string): string[] {
  const value = /\.require_paths?\s*=\s*(%w.[^\])}]*|\[[^\]]*|.*)/.exec(spec)?.[1] ?? "";
  const listed = value.startsWith("%w") ? (value.slice(3).match(/\S+/g) ?? []) : stringsAfter(value, "");
  return [...(listed.length > 0 ? listed : ["lib"]), ...stringsAfter(spec, "\\.require_paths\\s*<<\\s*")];
}

const checkGems = closesQuotesAfter(/(?:gem|\w+\.add_\w*dependency|\w+\.(?:name|version) *=)[ (]+["']/, /#.*/);

export function readGems(reader: ManifestReader): Gem[] {
  const code = (path: string): string => reader.text(path, checkGems).replace(/^[ \t]*#.*/gm, "");
  const specs = reader.named(/\.gemspec$/);
  const applications = reader
    .named(/^(Gemfile|gems\.rb)$/)
    .filter((path) => !specs.some((spec) => folderOf(spec) === folderOf(path)));
  return [...specs, ...applications].map((manifest): Gem => {
    const folder = folderOf(manifest);
    const spec = specs.includes(manifest) ? code(manifest) : "";
    const beside = (name: string): string => code(joinPath(folder, name));
    const field = (name: string): string | undefined => stringsAfter(spec, `\\.${name}\\s*=\\s*\\[?`)[0];
    const dependencies = unique([
      ...stringsAfter(spec, "\\.add_(?:runtime_|development_)?dependency[ (]+"),
      ...stringsAfter(`${beside("Gemfile")}\n${beside("gems.rb")}`, "^[ \\t]*gem[ (]+"),
    ]).sort(compareText);
    return {
      manifest,
      folder,
      family: "ruby",
      name: spec ? (field("name") ?? baseNameOf(manifest).replace(/\.gemspec$/, "")) : undefined,
      description: field("summary"),
      version: field("version"),
      license: field("licenses?"),
      dependencies,
      loadPaths: requirePaths(spec).map((path) => joinPath(folder, path)),
      available: [...dependencies, ...(beside("Gemfile.lock").match(/(?<=^ {4})[\w.-]+(?= \()/gm) ?? [])],
    };
  });
}
