import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { asRecord, type Data } from "../../model/data.ts";
import { DocumentReader } from "../../model/documents.ts";
import { baseNameOf } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";

/** Reads a repository's manifests, and keeps a warning for each that it cannot. */
export class ManifestReader extends DocumentReader {
  constructor(tree: Tree) {
    super(tree, "imports that rely on it may be unresolved");
  }

  named(name: RegExp): string[] {
    return this.tree.paths.filter((path) => name.test(baseNameOf(path)));
  }

  /** JSON, with comments and trailing commas allowed. What comes before a mistake still counts. */
  json(file: string): Data {
    return this.parsed(file, "JSON", (text) => {
      const errors: ParseError[] = [];
      const data = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
      const [first] = errors;
      if (first)
        this.warnAt(file, text, {
          cause: `Not valid JSON (${printParseErrorCode(first.error)})`,
          offset: first.offset,
        });
      return data;
    });
  }

  toml(file: string): Data {
    return this.parsed(file, "TOML", parseToml);
  }

  /** Any other format, by its library's parser. */
  parsed(file: string, format: string, parse: (text: string) => unknown): Data {
    const text = this.text(file);
    try {
      const data = parse(text) ?? {};
      if (asRecord(data) !== data) this.warn(file, "It is not a map of settings");
      return asRecord(data);
    } catch (error) {
      const { message, line, linePos } = error as Error & { line?: number; linePos?: { line: number }[] };
      const cause = message.split("\n")[0]?.replace(/^Invalid TOML document: | at line \d.*/g, "");
      if (error instanceof RangeError) this.warn(file, "It is nested too deeply");
      else this.warn(file, `Not valid ${format} (${cause})`, line ?? linePos?.[0]?.line);
      return {};
    }
  }
}

/** A manifest's settings, each in one spelling. A format without a parser here is one setting, with no name. */
function settingsOf(file: string, text: string): Map<string, string> {
  const flatten = (value: unknown, path: string[]): [string, string][] => {
    // The conditions of an exports map are tried in order, so it counts as one value.
    const isTable =
      asRecord(value) === value && !(value instanceof Date) && !/^(exports|imports)$/.test(path.join("."));
    return isTable
      ? Object.entries(value as Data).flatMap(([key, each]) => flatten(each, [...path, key]))
      : [[path.join("."), JSON.stringify(value)]];
  };
  try {
    if (file.endsWith(".toml")) return new Map(flatten(parseToml(text), []));
    if (file.endsWith(".json")) return new Map(flatten(parseJsonc(text, [], { allowTrailingComma: true }), []));
  } catch {
    // What cannot be parsed is compared as text.
  }
  return new Map([
    [
      "",
      text
        .replace(/(^|\s)(#|\/\/).*/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    ],
  ]);
}

/** The settings that differ between two versions of a manifest, layout and comments aside. */
export function manifestDifference(
  file: string,
  before: string | undefined,
  after: string | undefined,
): { keys: string[]; setup: boolean } {
  if (before === undefined || after === undefined) return { keys: [""], setup: true };
  const [old, now] = [settingsOf(file, before), settingsOf(file, after)];
  const keys = [...new Set([...now.keys(), ...old.keys()])].filter((key) => old.get(key) !== now.get(key));
  return {
    keys,
    setup: keys.some((key) => !/^(project\.|tool\.poetry\.|packages\.\.)?(version|description)$/.test(key)),
  };
}
