import { z } from "zod";
import type { Catalogue, SymbolCard } from "../../analysis/agents/catalogue.ts";
import { namesOf, plural } from "../../analysis/wording.ts";
import { groupBy, unique } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import { behaviourFields, refLine } from "../../report/levels.ts";
import { defineQuery, indented, limitField, pathField } from "../query.ts";
import { modulesUnder, symbolAt } from "../targets.ts";

const LONGEST_LINE = 200;
const BEFORE_MATCH = 60;

interface Shown {
  line: number;
  text: string;
  /** False for a line of context. */
  match: boolean;
}

function compile(pattern: string, ignoreCase: boolean): RegExp {
  try {
    return new RegExp(pattern, ignoreCase ? "i" : "");
  } catch (error) {
    throw new UserError({
      cause: (error as Error).message,
      fix: "The pattern is a JavaScript regular expression: put a backslash before a bracket that is plain text.",
    });
  }
}

/** A long line is cut around its match. */
function excerpt(text: string, regex: RegExp): string {
  if (text.length <= LONGEST_LINE) return text;
  const start = Math.max(0, text.search(regex) - BEFORE_MATCH);
  const end = start + LONGEST_LINE;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

function matchingLines(catalogue: Catalogue, path: string, regex: RegExp): number[] {
  const found: number[] = [];
  for (const [at, text] of catalogue.linesOf(path).entries()) if (regex.test(text)) found.push(at + 1);
  return found;
}

function groupLines({ lines, ...card }: SymbolCard & { lines: Shown[] }): string[] {
  const margin = Math.min(...lines.map(({ text }) => (text.trim() ? text.search(/\S/) : Infinity)));
  return [
    [refLine(card), ...behaviourFields(card)].join(" "),
    ...indented(lines.map(({ line, text, match }) => `${line}${match ? ":" : "-"} ${text.slice(margin)}`.trimEnd())),
  ];
}

export const grep = defineQuery({
  summary: "find lines of source by a regular expression, grouped by the symbol that holds them",
  input: z.object({
    pattern: z.string().min(1).describe("a JavaScript regular expression"),
    path: pathField,
    ignoreCase: z.boolean().default(false).describe("ignore case"),
    context: z.int().min(0).max(50).default(0).describe("lines to show around each match"),
    verbose: z.boolean().default(false).describe("add each symbol's Behavior line"),
    limit: limitField(50, "matches"),
  }),
  arguments: ["pattern"],
  letters: { ignoreCase: "i", context: "C", verbose: "v" },
  answer(repository, { pattern, path, ignoreCase, context, verbose, limit }) {
    const { catalogue } = repository;
    const regex = compile(pattern, ignoreCase);
    const paths = modulesUnder(repository, path);
    const isTest = (file: string): number => Number(catalogue.file(file)?.test);
    const all = paths
      .toSorted((a, b) => isTest(a) - isTest(b))
      .flatMap((file) => matchingLines(catalogue, file, regex).map((line) => ({ file, line })));

    const groups = [...groupBy(all.slice(0, limit), ({ file }) => file)].flatMap(([file, matches]) => {
      const [symbols, texts] = [catalogue.symbolsIn(file), catalogue.linesOf(file)];
      const around = (line: number): number[] =>
        Array.from({ length: 2 * context + 1 }, (_, at) => line - context + at);
      return [...groupBy(matches, ({ line }) => symbolAt(symbols, line)?.id ?? file)].map(([id, own]) => ({
        ...catalogue.card(id, verbose ? "behavior" : "index"),
        lines: unique(own.flatMap(({ line }) => around(line))).flatMap((line): Shown[] => {
          const text = texts[line - 1];
          return text === undefined ? [] : [{ line, text: excerpt(text, regex), match: regex.test(text) }];
        }),
      }));
    });

    const cutFiles = unique(all.slice(limit).map(({ file }) => file));
    const { files, otherFiles } = catalogue.graph;
    const unsearched = otherFiles.reduce((sum, { count }) => sum + count, files.length - catalogue.modules().length);
    return {
      data: { groups, total: all.length },
      lines: all.length > 0 ? groups.flatMap(groupLines) : [`No line of ${plural(paths.length, "module")} matches.`],
      notes: [
        ...(cutFiles.length > 0
          ? [`${all.length - limit} more matches, in ${namesOf(cutFiles, 3)}; narrow it with --path, or raise --limit.`]
          : []),
        ...(unsearched > 0 && !path
          ? [`Only analysed source was searched, not ${plural(unsearched, "other file")}.`]
          : []),
      ],
    };
  },
});
