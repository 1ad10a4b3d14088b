import type { Comment, ParseResult, ParserOptions, Program } from "oxc-parser";
import type { Span } from "../shared/facts-builder.ts";
import { blankRanges } from "../shared/lines.ts";

export type Syntax = NonNullable<ParserOptions["lang"]>;

export interface ParsedScript {
  program: Program;
  comments: Comment[];
  errors: { offset: number; message: string }[];
  /** The statements that are missing from `program`. */
  unread: Span[];
}

/** Complaints about where code stands, which leave its tree whole: bundlers and frameworks allow these. */
const HARMLESS =
  /'return' statement can only be used|`?await`? is only allowed|for await|import\.meta|outside a module|ambient context|must be initialized|Missing initializer in const/i;

const MOST_STATEMENTS_JOINED = 30;

export class ScriptParser {
  constructor(private readonly oxc: typeof import("oxc-parser")) {}

  attempt(text: string, lang: Syntax): ParseResult {
    // The tree is then read from oxc's own memory, and not through JSON.
    const rawTransfer = this.oxc.rawTransferSupported();
    return this.oxc.parseSync("", text, { lang, sourceType: "unambiguous", preserveParens: false, rawTransfer });
  }

  /** oxc gives an empty program after a fatal error, so the statements that it cannot read are blanked. */
  parse(text: string, lang: Syntax): ParsedScript {
    const first = this.attempt(text, lang);
    if (!isFatal(first)) return parsed(first, []);
    // Most Flow annotations read as TypeScript.
    const typed = lang === "jsx" ? this.attempt(text, "tsx") : undefined;
    if (typed && !isFatal(typed)) return parsed(typed, []);

    const broken = this.brokenStatements(text, lang);
    const rest = this.attempt(blankRanges(text, broken), lang);
    const errors = broken.length > 0 ? broken.map(({ error }) => error) : errorsOf(first);
    return parsed(rest, errors, isFatal(rest) ? [{ start: 0, end: text.length }] : broken);
  }

  private brokenStatements(
    text: string,
    lang: Syntax,
  ): { start: number; end: number; error: ParsedScript["errors"][number] }[] {
    // A top-level statement starts at the margin, or else at the indentation of the file's first line.
    const margin = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
    const opening = new RegExp(`^(?:${margin})?(?!(?:else|catch|finally)\\b)[\\p{L}_$@/("']`, "gmu");
    const starts = [...new Set([0, ...[...text.matchAll(opening)].map((match) => match.index)]), text.length];
    const broken = [];
    for (let index = 0; index + 1 < starts.length; ) {
      const start = starts[index] as number;
      const errorIn = (next: number): ParsedScript["errors"][number] | undefined => {
        const result = this.attempt(text.slice(start, starts[next]), lang);
        return isFatal(result) ? errorsOf(result)[0] : undefined;
      };
      const error = errorIn(index + 1);
      // A template, a comment or a decorator can run on past a line that looks like a new statement.
      let next = index + 1;
      const last = Math.min(starts.length - 1, index + MOST_STATEMENTS_JOINED);
      if (error)
        do next++;
        while (next <= last && errorIn(next));
      if (error && next > last) {
        next = index + 1;
        const end = starts[next] as number;
        broken.push({
          start,
          end,
          error: { ...error, offset: Math.min(start + error.offset, start + text.slice(start, end).trimEnd().length) },
        });
      }
      index = next;
    }
    return broken;
  }
}

const isFatal = (result: ParseResult): boolean => result.errors.length > 0 && result.program.body.length === 0;

const errorsOf = (result: ParseResult): ParsedScript["errors"] =>
  result.errors.map(({ labels, message }) => ({ offset: labels[0]?.start ?? 0, message }));

const parsed = (result: ParseResult, earlier: ParsedScript["errors"], unread: Span[] = []): ParsedScript => ({
  unread,
  program: result.program,
  comments: result.comments,
  errors: [...earlier, ...errorsOf(result).filter((error) => isFatal(result) || !HARMLESS.test(error.message))],
});
