import type { Span } from "../shared/facts-builder.ts";
import { Fingerprint } from "../shared/fingerprint.ts";
import type { LineIndex } from "../shared/lines.ts";
import { firstEndingAfter } from "../shared/source-code.ts";
import { blockCommentText, dedent, isBoilerplate } from "../shared/text.ts";
import type { Prepared } from "./source/prepare.ts";
import type { Token } from "./source/tokens.ts";

const LICENCE_TEXT =
  /permission is hereby granted|permission to use|redistribution and use in|free software|licensed under|warrant(y|ies)\b/i;

/** What a file's tokens and comments say of a span. Unlike the syntax tree, they hold the macros too. */
export class TokenIndex {
  private readonly annotations: Set<number>;

  constructor(
    private readonly file: Prepared,
    private readonly lines: LineIndex,
  ) {
    this.annotations = new Set(
      file.skipped.flatMap(({ role, tokens }) => (role === "annotation" ? tokens.map(({ start }) => start) : [])),
    );
  }

  in({ start, end }: Span): Token[] {
    const { all } = this.file;
    return all.slice(firstEndingAfter(all, start), firstEndingAfter(all, end));
  }

  isAnnotation({ start }: Token): boolean {
    return this.annotations.has(start);
  }

  isConditional(offset: number): boolean {
    const { runs } = this.file.conditions;
    return (runs[firstEndingAfter(runs, offset)]?.start ?? Infinity) <= offset;
  }

  /** Moves the start of a declaration back over the macros and attributes before it. */
  withAnnotations(start: number): number {
    const { all } = this.file;
    let at = firstEndingAfter(all, start);
    while (at > 0 && this.isAnnotation(all[at - 1] as Token)) at--;
    return Math.min(start, all[at]?.start ?? start);
  }

  /** The tokens of a span, less those of some others. */
  outside(span: Span, holes: readonly (Span | undefined)[]): Token[] {
    const parts: Token[][] = [];
    let start = span.start;
    for (const hole of holes.filter((each) => each !== undefined).sort((a, b) => a.start - b.start)) {
      if (hole.start >= span.end) break;
      if (hole.start > start) parts.push(this.in({ start, end: hole.start }));
      start = Math.max(start, hole.end);
    }
    return [...parts, this.in({ start, end: span.end })].flat();
  }

  /** It ignores layout and comments, and a list's last comma. */
  hash(tokens: readonly Pick<Token, "text">[]): string {
    const hash = new Fingerprint();
    for (const [at, { text }] of tokens.entries()) if (text !== "," || tokens[at + 1]?.text !== "}") hash.add(text);
    return hash.digest();
  }

  /** The comments directly above a declaration, or else the one that ends its line. */
  docOf({ start, end }: Span): string | undefined {
    const { comments, text } = this.file;
    const isBlank = (from: number, to: number): boolean => to - from < 400 && !text.slice(from, to).trim();
    const above: Span[] = [];
    for (let [at, next] = [firstEndingAfter(comments, start) - 1, start]; at >= 0; at--) {
      const comment = comments[at] as Span;
      const { column } = this.lines.position(comment.start);
      const touches = isBlank(comment.end, next) && this.lines.line(next) - this.lines.line(comment.end) <= 1;
      if (!touches || !isBlank(comment.start - column, comment.start)) break;
      above.push(comment);
      next = comment.start;
    }
    const after = comments[firstEndingAfter(comments, end)];
    const trails = after && after.start - end < 200 && /^[ \t;,]*$/.test(text.slice(end, after.start));
    return this.prose(above.length > 0 ? above.reverse() : trails ? [after] : []);
  }

  /** The first comment that describes the file, of those before its first token. */
  fileDoc(): string | undefined {
    const first = this.file.all[0]?.start ?? Infinity;
    const blocks: Span[][] = [];
    for (const comment of this.file.comments) {
      if (comment.start > first) break;
      const last = blocks.at(-1);
      if (last && this.lines.line(comment.start) - this.lines.line(last.at(-1)?.end ?? 0) <= 1) last.push(comment);
      else blocks.push([comment]);
    }
    const isOwn =
      this.file.all[0]?.text !== "#" && this.lines.line(first) - this.lines.line(blocks.at(-1)?.at(-1)?.end ?? 0) <= 1;
    return blocks
      .slice(0, isOwn ? -1 : undefined)
      .map((block) => this.prose(block, true))
      .find(Boolean);
  }

  private prose(comments: Span[], mayHaveNotice = false): string | undefined {
    const texts = comments.map(({ start, end }) => {
      const written = this.file.source.slice(start, end);
      return written.startsWith("//")
        ? written.replace(/^\/\/+!?<?/, "")
        : ` ${blockCommentText(written.slice(2, -2).replace(/^[*!]<|^!/, "")) ?? ""}`;
    });
    // A rule of stars or dashes says nothing.
    const doc = dedent(`\n${texts.filter((line) => !/^\s*[-=*/#~_]{4,}\s*$/.test(line)).join("\n")}`);
    if (!doc || LICENCE_TEXT.test(doc)) return undefined;
    // A file's description often follows its copyright notice in one comment.
    if (!mayHaveNotice) return isBoilerplate(doc) ? undefined : doc;
    const paragraphs = doc
      .split(/\n\s*\n/)
      .filter((each) => !isBoilerplate(each) && !/licen[cs]e|public domain|-\*-/i.test(each));
    return dedent(`\n${paragraphs.join("\n\n")}`);
  }
}
