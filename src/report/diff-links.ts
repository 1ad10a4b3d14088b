import { formatCount } from "../analysis/wording.ts";
import type { DiffReport } from "../model/diff.ts";
import { slugOf } from "../model/ids.ts";
import { encodePath } from "../model/paths.ts";
import { markdownCode, markdownText } from "./escape.ts";
import { shortNames } from "./wording/diff.ts";

const LONGEST_NAME = 200;

/** A name from the repository. In a code span it pings nobody, and GitHub's tables take `\|` as text even there. */
export const code = (name: string): string =>
  markdownCode(name.length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME).join("")}…` : name);

export const inCell = (markdown: string): string => markdown.replaceAll("|", "\\|");

/** A sentence with names between backticks. Outside those, a word joiner keeps `@team` and `#12` from becoming links. */
export const prose = (text: string): string =>
  text
    .split(/`([^`]*)`/)
    .map((piece, index) => {
      if (index % 2 === 1) return code(piece);
      const [, before = "", words = "", after = ""] = /^(\s?)([\s\S]*?)(\s?)$/.exec(piece) ?? [];
      return (before && " ") + markdownText(words).replace(/[@#]/g, "$&\u2060") + (after && " ");
    })
    .join("");

/** The first few items on one line, and how many more there are. */
export const andMore = (items: string[], most: number, total = items.length): string => {
  const shown = items.slice(0, most);
  return shown.join(", ") + (total > shown.length ? ` and ${formatCount(total - shown.length)} more` : "");
};

export const someNames = (names: string[], most: number, total?: number): string =>
  andMore(names.map(code), most, total);

export const linked = (text: string, url: string | undefined): string =>
  url
    ? `[${text}](${url.replace(/[\s()<>|\\`"]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`)})`
    : text;

/** Makes the links of one report. Without an address to link to, they are plain names. */
export class ReportLinks {
  readonly shortName: (id: string) => string;
  private readonly gone: Set<string>;

  constructor(private readonly report: DiffReport) {
    this.shortName = shortNames(report);
    this.gone = new Set(report.changes.filter(({ change }) => change === "removed").map(({ id }) => id));
  }

  /** `text`, leading to a line: in the head, or in the base if `id` is gone. */
  source(text: string, file: string, line: number, id = file): string {
    return this.at(this.gone.has(id) ? this.report.base : this.report.head, text, file, line);
  }

  inBase(text: string, file: string, line: number): string {
    return this.at(this.report.base, text, file, line);
  }

  private at(commit: string | null, text: string, file: string, line: number): string {
    const values: Record<string, string> = { commit: commit ?? "", path: encodePath(file), line: String(line) };
    return linked(
      code(text),
      commit ? this.report.sourceUrl?.replace(/\{(commit|path|line)\}/g, (_, key) => values[key] ?? "") : undefined,
    );
  }

  place(file: string, line: number): string {
    return this.source(`${file}:${line}`, file, line);
  }

  /** A file's name, leading to its page in the published atlas. */
  module(file: string): string {
    return linked(code(file), this.report.atlasUrl && `${this.report.atlasUrl}modules/${encodePath(slugOf(file))}/`);
  }

  atlas(): string | undefined {
    return this.report.atlasUrl && linked("Open the atlas", this.report.atlasUrl);
  }
}
