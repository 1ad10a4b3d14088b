import type { Span } from "../../shared/facts-builder.ts";
import { readElement } from "./elements.ts";
import { GeneratedSource } from "./generated-source.ts";
import { type ClassDirectives, readDirective } from "./head.ts";

/** What C# holds whole, so that no bracket or `@` inside it counts. */
const OPAQUE =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|("{3,})[\s\S]*?(?:\1|$)|(?:@\$?)"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\[^'\n]{0,8}'?)'/y;

const STATEMENT = /(?:if|for|foreach|while|switch|lock|using|do|try)\b(?=\s*[({])/y;
const SEQUEL = /\s*(?:else|catch|finally)\b/y;
const COMMENT = /@\*[\s\S]*?(?:\*@|$)/y;
const NAME = /[\p{L}_][\p{L}\d_]*/uy;
const MEMBER = /[?!]?\.[\p{L}_][\p{L}\d_]*/uy;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** The texts around an expression that make it valid where it is put. */
export type Wrapping = [before: string, after: string];
const IN_CONTENT: Wrapping = ["return(", ");"];

/** Turns a Razor file into C#: the members of its class, and the statements that render it. */
export class RazorScanner {
  at = 0;
  readonly members: GeneratedSource;
  readonly render: GeneratedSource;
  /** Where code goes now. */
  out: GeneratedSource;
  readonly head: ClassDirectives;
  /** Comments, and the blocks of members: all that is not markup. */
  readonly apart: Span[] = [];
  /** The names that `<partial>` tags give. */
  readonly partials: Span[] = [];
  /** Where a bracket, a tag or a block was opened and never closed. */
  readonly unclosed: number[] = [];

  constructor(
    readonly text: string,
    /** Tags with a capital are components, as they are only in `.razor` files. */
    readonly hasComponents: boolean,
  ) {
    [this.members, this.render] = [new GeneratedSource(text), new GeneratedSource(text)];
    this.out = this.render;
    this.head = { usings: [], attributes: [], typeParameters: [], bases: [], pages: [] };
  }

  /** Moves past a sticky pattern, if it stands here. */
  take(pattern: RegExp): Span | undefined {
    const start = this.at;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.at = pattern.lastIndex;
    return { start, end: this.at };
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  written({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  private copy(pattern: RegExp): boolean {
    const span = this.take(pattern);
    if (span) this.out.add(span);
    return span !== undefined;
  }

  skipComment(): boolean {
    const comment = this.take(COMMENT);
    if (comment) this.apart.push(comment);
    return comment !== undefined;
  }

  /** Reads text up to where `isOver` says, or to the end. `other` may read what is no transition. */
  private content(isOver: () => boolean, frame: Wrapping, other?: () => boolean): void {
    while (this.at < this.text.length && !isOver()) {
      if (this.text[this.at] === "@") this.transition(frame);
      else if (!other?.()) this.at++;
    }
  }

  /** Reads text in which there are no tags. */
  plain(end: RegExp, frame = IN_CONTENT): void {
    this.content(() => this.sees(end), frame);
  }

  /** Reads markup, up to the closing tag of the element that it is the content of. */
  markup(element?: { name: string; closing: RegExp }): void {
    const isOver = (): boolean => element !== undefined && this.sees(element.closing);
    this.content(isOver, IN_CONTENT, () => this.text[this.at] === "<" && readElement(this, { parent: element?.name }));
  }

  private transition(frame: Wrapping): void {
    if (this.skipComment() || this.take(/@@/y)) return;
    const isAddress = /[\p{L}\d]/u.test(this.text[this.at - 1] ?? "") && this.text[this.at + 1] !== "(";
    this.at++;
    if (isAddress || (frame === IN_CONTENT && (this.statement() || readDirective(this)))) return;
    this.expression(frame);
  }

  /** Reads what follows an `@`: code in brackets, or a name with its members, calls and indexes. */
  expression([before, after]: Wrapping): void {
    if (!this.sees(/[\p{L}_(]/uy)) return;
    this.out.add(before);
    if (this.sees(/\(/y)) this.brackets();
    else {
      this.copy(/await[ \t]+(?=[\p{L}_])/uy);
      this.copy(NAME);
      for (;;) {
        if (this.copy(/[?!](?=\[)/y) || this.sees(/[([]/y)) this.brackets();
        else if (!this.copy(MEMBER)) break;
      }
    }
    this.out.add(after);
  }

  private statement(): boolean {
    if (this.sees(/\{/y)) {
      // What such a block declares is in scope after it.
      this.inside(this.at++, "}");
      return true;
    }
    const isLoop = this.sees(/do\b/y);
    if (!this.copy(STATEMENT)) return false;
    do {
      this.code(/\{/y);
      this.brackets();
    } while (this.copy(SEQUEL));
    if (isLoop && this.copy(/\s*while\s*(?=\()/y)) {
      this.brackets();
      this.out.add(";");
    }
    return true;
  }

  /** Copies the code up to a closing bracket, and moves past that. */
  inside(opening: number, closer: string): void {
    this.code(/[)\]}]/y, closer === "}");
    if (this.text[this.at] === closer) this.at++;
    else this.unclosed.push(opening);
  }

  private brackets(): void {
    const start = this.at;
    const closer = CLOSERS[this.text[start] ?? ""];
    if (!closer) return;
    this.out.add({ start, end: ++this.at });
    this.inside(start, closer);
    this.out.add(this.text[this.at - 1] === closer ? { start: this.at - 1, end: this.at } : closer);
  }

  /** Reads the markup or the transition that stands where a statement could. */
  private inPlaceOfStatement(): boolean {
    if (this.sees(/<[\p{L}!]/uy)) return readElement(this, { whole: true });
    if (this.take(/@:/y)) this.plain(/\n/y);
    else if (this.take(/@(?=[\p{L}_({])/uy)) {
      if (!this.statement()) this.expression(IN_CONTENT);
    } else return false;
    return true;
  }

  /** Copies C# up to a pattern that stands outside any brackets. */
  code(end: RegExp, isBlock = false): void {
    let atStatement = isBlock;
    while (this.at < this.text.length && !this.sees(end)) {
      const start = this.at;
      if (this.copy(/\s+/y) || this.skipComment() || (atStatement && this.inPlaceOfStatement())) continue;
      if (this.sees(/\/[/*]/y) ? this.copy(OPAQUE) : this.copy(/#.*/y)) continue;
      if (this.take(/@(?=<)/y)) {
        this.out.add("()=>{");
        readElement(this, { whole: true });
        this.out.add("}");
      } else if (this.sees(/[([{]/y)) this.brackets();
      else if (!this.copy(OPAQUE) && !this.copy(NAME)) this.out.add({ start, end: ++this.at });
      atStatement = isBlock && /[;:}]/.test(this.text[this.at - 1] ?? "");
    }
  }
}
