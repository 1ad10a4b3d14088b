import type { SyntaxNode } from "../../../shared/syntax.ts";
import { words } from "../../../shared/tables.ts";
import type { Token } from "./tokens.ts";

/** Thrown where the code does not fit the grammar. It is one object, since guesses that fail are routine. */
const MISMATCH = new Error("The code does not fit the grammar.");

const KEYWORDS = new Set(
  words(`as break class continue do else false for fun if in interface is null object package return super this throw
    true try typealias val var when while`),
);

const NONE: readonly never[] = [];

/** Higher rules of the grammar that lower ones call. They are passed in to avoid an import cycle. */
export interface Grammar {
  expression(p: Cursor): SyntaxNode;
  valueArguments(p: Cursor): SyntaxNode;
  block(p: Cursor): SyntaxNode;
  primary(p: Cursor): SyntaxNode;
}

export function field<Node extends SyntaxNode | undefined>(name: string, node: Node): Node {
  if (node) node.field = name;
  return node;
}

/** A place among the tokens, with what every rule of the parser needs. */
export class Cursor {
  index = 0;
  /** Inside round and square brackets, a line break ends nothing. */
  heedsLines = true;
  /** After `by` in a class's head, a brace starts the class's body. */
  takesLambdas = true;
  readonly errors: number[] = [];
  private readonly failed = new Map<object, Set<number>>();

  constructor(
    private readonly text: string,
    private readonly tokens: Token[],
    readonly grammar: Grammar,
  ) {}

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)] as Token;
  }

  get start(): number {
    return this.peek().start;
  }

  get isAtEnd(): boolean {
    return this.peek().kind === "end";
  }

  /** Whether a line break before the next token ends what is being read. */
  get isAfterBreak(): boolean {
    return this.heedsLines && this.peek().startsLine;
  }

  at(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  /** The same, with nothing between it and the token before. */
  atJoined(text: string, ahead = 0): boolean {
    return this.at(text, ahead) && this.peek(ahead).start === this.peek(ahead - 1)?.end;
  }

  atName(ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === "name" || (kind === "word" && !KEYWORDS.has(text));
  }

  /** The text of the token after the bracket that closes the one here. */
  afterBrackets(ahead = 0): string {
    return this.tokens[(this.peek(ahead).closedAt ?? -2) + 1]?.text ?? "";
  }

  /** Moves on by some tokens, and gives their text. */
  take(count = 1): string {
    const { text } = this.peek();
    if (!this.isAtEnd) this.index++;
    return count > 1 ? text + this.take(count - 1) : text;
  }

  eat(text: string): boolean {
    return this.at(text) && this.take() === text;
  }

  expect(text: string): void {
    if (!this.eat(text)) this.fail();
  }

  fail(): never {
    throw MISMATCH;
  }

  /** A node that ends with the last token that was taken. */
  node(type: string, start: number, parts: (SyntaxNode | undefined)[], ...tokens: string[]): SyntaxNode {
    const children = parts.filter((each) => each !== undefined);
    const end = Math.max(start, this.tokens[this.index - 1]?.end ?? start);
    return { type, field: undefined, start, end, children, tokens: tokens.length > 0 ? tokens : NONE };
  }

  leaf(type: string): SyntaxNode {
    const { start, end } = this.peek();
    this.take();
    return { type, field: undefined, start, end, children: NONE, tokens: NONE };
  }

  /** A name in backticks is the same as without them. */
  name(): SyntaxNode {
    if (!this.atName()) this.fail();
    const node = this.leaf("identifier");
    return this.text[node.start] === "`" ? { ...node, start: node.start + 1, end: node.end - 1 } : node;
  }

  inMode<T>(heedsLines: boolean, takesLambdas: boolean, read: () => T): T {
    const [lines, lambdas] = [this.heedsLines, this.takesLambdas];
    this.heedsLines = heedsLines;
    this.takesLambdas = takesLambdas;
    try {
      return read();
    } finally {
      this.heedsLines = lines;
      this.takesLambdas = lambdas;
    }
  }

  between<T>(open: string, close: string, read: () => T): T {
    this.expect(open);
    const result = this.inMode(open === "{", true, read);
    this.expect(close);
    return result;
  }

  /** Items with commas between them, and perhaps one after the last. */
  list(type: string, open: string, close: string, item: (p: Cursor) => SyntaxNode): SyntaxNode {
    const { start } = this;
    const items: SyntaxNode[] = [];
    this.between(open, close, () => {
      while (!this.at(close)) {
        items.push(item(this));
        if (!this.eat(",")) break;
      }
    });
    return this.node(type, start, items, open);
  }

  /** Tries a rule, and goes back if it does not fit. Failures are remembered, or nested guesses would multiply. */
  attempt<T>(rule: (p: Cursor) => T | undefined): T | undefined {
    const [index, errors] = [this.index, this.errors.length];
    if (this.failed.get(rule)?.has(index)) return undefined;
    try {
      const result = rule(this);
      if (result !== undefined) return result;
    } catch (error) {
      if (error !== MISMATCH) throw error;
    }
    if (this.index > index + 1) this.failed.set(rule, (this.failed.get(rule) ?? new Set<number>()).add(index));
    this.index = index;
    this.errors.length = errors;
    return undefined;
  }

  /** Statements or members, up to a closing brace. One that cannot be parsed is skipped, and the rest are kept. */
  sequence(item: (p: Cursor) => SyntaxNode): SyntaxNode[] {
    const items: SyntaxNode[] = [];
    for (;;) {
      while (this.eat(";"));
      if (this.at("}") || this.isAtEnd) return items;
      const first = this.index;
      try {
        items.push(item(this));
      } catch (error) {
        if (error !== MISMATCH) throw error;
        items.push(this.skipBroken(first));
      }
    }
  }

  /** The same between braces. Where the file ends first, what was read is kept. */
  braced(read: () => SyntaxNode[]): SyntaxNode[] {
    const { start } = this;
    this.expect("{");
    const items = this.inMode(true, true, read);
    if (!this.eat("}")) this.errors.push(start);
    return items;
  }

  private columnOf({ start }: Token): number {
    return start - this.text.lastIndexOf("\n", start - 1);
  }

  /** Brackets cannot be trusted in broken code, so it ends at the next line that is indented no deeper. */
  private skipBroken(first: number): SyntaxNode {
    const [opening, failedAt] = [this.tokens[first] as Token, this.index];
    this.errors.push(this.isAtEnd ? opening.start : this.start);
    const column = this.columnOf(opening);
    let depth = 0;
    for (this.index = first; !this.isAtEnd; this.take()) {
      const token = this.peek();
      if (this.index > first && this.index >= failedAt) {
        if (token.text === "}" && depth === 0) break;
        if (token.startsLine && this.columnOf(token) <= column - Number(/^[)\]}]$/.test(token.text))) break;
      }
      depth += Number(token.text === "{") - Number(token.text === "}");
    }
    return this.node("ERROR", opening.start, []);
  }
}
