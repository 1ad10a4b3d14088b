import type { WrittenName } from "../../model/linked.ts";
import type { Facts } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { LineIndex } from "../shared/lines.ts";
import { words } from "../shared/tables.ts";
import { closerIn, type TemplateReading, templateFacts } from "../shared/templates/facts.ts";
import { isWord, type TemplateToken, tokensIn } from "../shared/templates/tokens.ts";

const MARK = /<!--|\{\{|<[a-zA-Z][\w:.-]*|@(?:if|else if|for|switch|case|defer)\s*\(|@let\s/g;
const ATTRIBUTE = /\s*([^\s"'<>/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))?/y;
const KEYWORDS = new Set(words("true false null undefined typeof void in let as"));
/** What follows an expression in a structural directive or a block, as `track` does, is a key and no member. */
const isKey = (before: TemplateToken | undefined, after: TemplateToken | undefined): boolean =>
  isWord(before) ||
  /^[)\]"'\d]/.test(before?.text ?? "") ||
  (before?.text === ";" && /^[\w$:]/.test(after?.text ?? ""));

/**
 * Reads an Angular template. An `element` has its attributes' names as its texts. A `call` or a `read` is of a member
 * of the component, or of what the members in its `within` lead to.
 */
class MarkupReader implements TemplateReading {
  readonly comments: Span[] = [];
  readonly tokens: TemplateToken[] = [];
  private readonly found: WrittenName[] = [];
  /** Template variables, which hide the component's members. */
  private readonly locals = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly lines: LineIndex,
    { start, end }: Span,
  ) {
    const closerAfter = closerIn(text);
    const marks = new RegExp(MARK);
    marks.lastIndex = start;
    for (let found = marks.exec(text); found && found.index < end; found = marks.exec(text)) {
      const [mark, after] = [found[0], marks.lastIndex];
      const upTo = (closer: string): number => Math.min(closerAfter(closer, after) ?? after, end);
      if (mark === "<!--") {
        marks.lastIndex = upTo("-->");
        this.comments.push({ start: found.index, end: marks.lastIndex + 3 });
      } else if (mark.startsWith("<")) marks.lastIndex = this.readElement(mark.slice(1), after);
      else if (mark === "{{") marks.lastIndex = this.readExpression({ start: after, end: upTo("}}") });
      else if (mark.startsWith("@let"))
        marks.lastIndex = this.readExpression({ start: found.index + 1, end: upTo(";") });
      else marks.lastIndex = this.readExpression({ start: after, end: this.endOfBlockHead(after, end) }, mark);
    }
  }

  get names(): WrittenName[] {
    const isLocal = ({ kind, name, within = [] }: WrittenName): boolean =>
      (kind === "call" || kind === "read") && this.locals.has(within[0] ?? name);
    return this.found.filter((each) => !isLocal(each));
  }

  private add(kind: string, name: string, at: number, more?: Partial<WrittenName>): void {
    this.found.push({ kind, name, line: this.lines.line(at), ...more });
  }

  private endOfBlockHead(start: number, end: number): number {
    const head = /\)\s*\{/g;
    head.lastIndex = start;
    return Math.min(head.exec(this.text)?.index ?? end, end);
  }

  private readElement(name: string, after: number): number {
    const attributes: string[] = [];
    let end = after;
    for (let found = this.attributeAt(end); found; found = this.attributeAt(end)) {
      const [whole, written = "", double, single, bare] = found;
      const value = double ?? single ?? bare ?? "";
      end += whole.length;
      const start = end - value.length - (value === bare ? 0 : 1);
      const span = { start, end: start + value.length };
      const plain = written.replace(/^[[(*]+|[\])]+$/g, "");
      if (/^(#|ref-|let-)/.test(written)) this.locals.add(written.replace(/^(#|ref-|let-)/, ""));
      else attributes.push(plain === written && value ? `${plain}=${value.slice(0, 40)}` : plain);
      if (plain !== written) this.readExpression(span, written.startsWith("*") ? written : undefined);
      else
        for (const { 0: inside, index } of value.matchAll(/(?<=\{\{).*?(?=\}\})/gs))
          this.readExpression({ start: start + index, end: start + index + inside.length });
    }
    this.add("element", name, after, { texts: attributes });
    return end;
  }

  private attributeAt(offset: number): RegExpExecArray | null {
    ATTRIBUTE.lastIndex = offset;
    return ATTRIBUTE.exec(this.text);
  }

  /** `head` is the structural directive or the block that the expression belongs to. Gives the expression's end. */
  private readExpression(span: Span, head?: string): number {
    const tokens = tokensIn(this.text, span);
    let [path, isDeclaring]: [string[] | undefined, boolean] = [undefined, false];
    for (const [at, token] of tokens.entries()) {
      this.tokens.push(token);
      const [before, after] = [tokens[at - 1], tokens[at + 1]];
      const { text, start } = token;
      if (text === "let" || text === ";") isDeclaring = text === "let";
      const isDeclared =
        /^(let|as)$/.test(before?.text ?? "") ||
        (head !== undefined && isDeclaring && before?.text === "," && after?.text === "=") ||
        (at === 0 && head?.startsWith("@for"));
      const isMember = /^\??\.$/.test(before?.text ?? "");
      // A path goes on through a call without arguments, which is how a signal is read.
      if (!isWord(token))
        path = /^(\??\.|[!(])$/.test(text) || (text === ")" && before?.text === "(") ? path : undefined;
      else if (isDeclared) this.locals.add(text);
      else if (before?.text === "|") this.add("pipe", text, start);
      else if (text === "this") path = [];
      else if (isMember ? path : this.isRoot(tokens, at, head)) {
        const within: string[] = isMember ? (path ?? []) : [];
        this.add(after?.text === "(" ? "call" : "read", text, start, { within });
        path = [...within, text];
      } else path = undefined;
    }
    return span.end;
  }

  private isRoot(tokens: TemplateToken[], at: number, head: string | undefined): boolean {
    const [before, token, after] = [tokens[at - 1], tokens[at] as TemplateToken, tokens[at + 1]];
    const isProperty = after?.text === ":" && /^[{,]$/.test(before?.text ?? "");
    const followsKey = head !== undefined && /^(of|track|else|then|when|in|typeof)$/.test(before?.text ?? "");
    return !KEYWORDS.has(token.text) && !isProperty && (head === undefined || followsKey || !isKey(before, after));
  }
}

export const extractAngularTemplate = async (text: string): Promise<Facts> =>
  templateFacts(text, new MarkupReader(text, new LineIndex(text), { start: 0, end: text.length }));

const INLINE = /\btemplate\s*:\s*(`(?:\\[\s\S]|[^`\\])*`|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*")/g;

/** The names in the templates that a script's components hold. `code` has its comments blanked. */
export function inlineTemplateNames(code: string, lines: LineIndex): WrittenName[] | undefined {
  if (!code.includes("@angular/core")) return undefined;
  return [...code.matchAll(INLINE)].flatMap(({ 0: whole, 1: literal = "", index }) => {
    const end = index + whole.length;
    return new MarkupReader(code, lines, { start: end - literal.length + 1, end: end - 1 }).names;
  });
}
