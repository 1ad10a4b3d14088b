import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import type { Tree, Workspace } from "../../model/adapter.ts";
import { compareText } from "../../model/collections.ts";
import { baseNameOf } from "../../model/paths.ts";
import { LineIndex } from "./lines.ts";

// A manifest is whatever its author wrote, so each value is checked where it is used.
export type Data = Record<string, unknown>;

export const asRecord = (value: unknown): Data =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Data) : {};

export const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export const asList = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value];

export const asTexts = (value: unknown): string[] => asList(value).filter((each) => typeof each === "string");

export const dig = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => asRecord(inner)[key], value);

/** Reads a repository's manifests, and keeps a warning for each that it cannot. */
export class ManifestReader {
  readonly warnings: Workspace["warnings"] = [];

  constructor(readonly tree: Tree) {}

  named(name: RegExp): string[] {
    return this.tree.paths.filter((path) => name.test(baseNameOf(path)));
  }

  /** JSON, with comments and trailing commas allowed. What comes before a mistake still counts. */
  json(file: string): Data {
    const text = this.tree.text(file) ?? "";
    const errors: ParseError[] = [];
    const data = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (first) {
      const line = new LineIndex(text).line(first.offset);
      this.warnings.push({
        file,
        line,
        message: `Not valid JSON (${printParseErrorCode(first.error)}), so imports that rely on it may be unresolved.`,
      });
    }
    return asRecord(data);
  }

  /** Any other format, by its library's parser. */
  parsed(file: string, parse: (text: string) => unknown): Data {
    try {
      return asRecord(parse(this.tree.text(file) ?? ""));
    } catch (error) {
      const { message, line } = error as Error & { line?: number };
      this.warnings.push({
        file,
        line,
        message: `Could not be read, so imports that rely on it may be unresolved: ${message.split("\n")[0]}`,
      });
      return {};
    }
  }
}

const LABELS = new Set(["version", "description"]);

/** A manifest's content in one spelling. A project's own version and description stand at most two tables deep. */
function contentOf(file: string, text: string, withLabels: boolean): string {
  const ordered = (value: unknown, path: string[]): unknown => {
    if (typeof value !== "object" || value === null || value instanceof Date) return value;
    if (Array.isArray(value)) return value.map((each) => ordered(each, [...path, ""]));
    const isProject = /^(|project|tool\.poetry)$/.test(path.join("."));
    const entries = Object.entries(value).filter(([key]) => withLabels || !isProject || !LABELS.has(key));
    // The conditions of an exports map are tried in order.
    if (path[0] !== "exports" && path[0] !== "imports") entries.sort(([a], [b]) => compareText(a, b));
    return entries.map(([key, each]) => [key, ordered(each, [...path, key])]);
  };
  try {
    if (file.endsWith(".toml")) return JSON.stringify(ordered(parseToml(text), []));
    if (file.endsWith(".json")) return JSON.stringify(ordered(parseJsonc(text, [], { allowTrailingComma: true }), []));
  } catch {
    // What cannot be parsed is compared as text.
  }
  return text
    .replace(/(^|\s)(#|\/\/).*/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** What differs between two versions of a manifest, layout and comments aside. */
export function manifestDifference(
  file: string,
  before: string | undefined,
  after: string | undefined,
): "nothing" | "label" | "setup" {
  if (before === undefined || after === undefined || contentOf(file, before, false) !== contentOf(file, after, false))
    return "setup";
  return contentOf(file, before, true) === contentOf(file, after, true) ? "nothing" : "label";
}
