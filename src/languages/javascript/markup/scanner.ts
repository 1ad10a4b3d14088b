import { VOID_ELEMENTS, words } from "../../shared/tables.ts";
import type { Attribute, Element, EmbeddedCode, Flavour, MarkupBranch, MarkupNode, MarkupProblem } from "./tree.ts";

/** One of these ends where the next of its name starts. */
const ENDS_UNASKED = new Set(words("li p td th tr dt dd option"));

const TAG_NAME = /<([\p{L}_$][^\s/>{]*|(?=>))/uy;
const END_TAG = /<\/([^\s>]*)\s*>/y;
const SPACE = /\s*/y;
const BETWEEN_ATTRIBUTES = /(?:\s|\/(?!>))*/y;
const ATTRIBUTE_NAME = /[^\s>/][^\s=>/]*/y;
const EQUALS = /\s*=\s*/y;
const TEXT = /[\s\S][^<{]*/y;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const PATTERN = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
const WORD = /[\p{L}\p{N}_$]+/uy;
const TEMPLATE_TEXT = /(?:[^`\\$]|\\[\s\S]|\$(?!\{))*/y;
const NEXT_ELEMENT = /\s*(?=<[\p{L}>!])/uy;

/** Reads markup as forgivingly as a browser does, and finds where the script in it starts and ends. */
export class MarkupScanner {
  readonly flaws: MarkupProblem[] = [];
  /** Every piece of script between braces. */
  readonly codes: EmbeddedCode[] = [];
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly flavour: Flavour,
  ) {}

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private sees(piece: string): boolean {
    return this.text.startsWith(piece, this.at);
  }

  private get isAtEnd(): boolean {
    return this.at >= this.text.length;
  }

  /** Moves past a closing piece, and gives where that starts. */
  private skipPast(closer: string): number {
    const found = this.text.indexOf(closer, this.at);
    if (found < 0) this.flaws.push({ offset: this.at, message: `Expected \`${closer}\`` });
    this.at = found < 0 ? this.text.length : found + closer.length;
    return found < 0 ? this.text.length : found;
  }

  /** Reads to the end of the text, or with `once` only one element. */
  nodes(once = false): MarkupNode[] {
    const roots: MarkupNode[] = [];
    const open: (Element | MarkupBranch)[] = [];
    const add = (node: MarkupNode): unknown => (open.at(-1)?.children ?? roots).push(node);
    const closeUpTo = (fits: (node: Element | MarkupBranch) => boolean): void => {
      const depth = open.findLastIndex(fits);
      if (depth >= 0) open.length = depth;
    };
    do {
      const start = this.at;
      const [ending, opening] = [this.take(END_TAG), this.at === start && this.take(TAG_NAME)];
      if (ending) closeUpTo((node) => node.is === "element" && node.name === ending[1]);
      else if (opening) {
        const element = this.element(opening[1] ?? "", start + 1);
        const last = open.at(-1);
        if (last?.is === "element" && last.name === element.name && ENDS_UNASKED.has(last.name)) open.pop();
        add(element);
        if (this.opens(element, open.length === 0)) open.push(element);
      } else if (this.sees("<!--")) this.skipPast("-->");
      else if (this.flavour === "svelte" && this.take(/\{\s*\/[a-z]+\s*\}/y)) closeUpTo(({ is }) => is === "branch");
      else if (this.sees(this.flavour === "vue" ? "{{" : "{")) {
        const code = this.flavour === "vue" ? this.interpolation() : this.braces();
        const mark = this.flavour === "svelte" ? this.text.slice(code.start, code.end).trimStart()[0] : undefined;
        if (mark === ":") closeUpTo(({ is }) => is === "branch");
        const node: MarkupNode =
          mark === "#" || mark === ":" ? { is: "branch", code, children: [] } : { is: "code", code };
        add(node);
        if (node.is === "branch") open.push(node);
      } else if (this.take(TEXT)) add({ is: "text", start, end: this.at });
    } while (!this.isAtEnd && (!once || open.length > 0));
    return roots;
  }

  private element(name: string, at: number): Element {
    const attributes: Attribute[] = [];
    for (this.take(BETWEEN_ATTRIBUTES); !this.isAtEnd && !this.sees(">") && !this.sees("/>"); ) {
      attributes.push(this.attribute());
      this.take(BETWEEN_ATTRIBUTES);
    }
    return { is: "element", name, at, attributes, children: [] };
  }

  /** Ends a start tag, and says whether markup follows that belongs to it. What is no markup becomes its text. */
  private opens(element: Element, isRoot: boolean): boolean {
    const { name, attributes, children } = element;
    const closesItself = this.sees("/>");
    this.skipPast(">");
    if (closesItself || VOID_ELEMENTS.has(name)) return false;
    const isOtherBlock =
      this.flavour === "vue" && isRoot && (name !== "template" || templateLanguage(element, this.text) !== "html");
    if (!isOtherBlock && !/^(script|style)$/.test(name) && !attributes.some((each) => each.name === "is:raw"))
      return true;
    children.push({ is: "text", start: this.at, end: this.skipPast(`</${name}`) });
    this.take(/\s*>/y);
    return false;
  }

  private attribute(): Attribute {
    const { at, flavour } = this;
    const hasBraces = flavour !== "vue";
    if (hasBraces && this.sees("{")) return { name: "", at, codes: [this.braces()] };
    const name = this.take(ATTRIBUTE_NAME)?.[0] ?? "";
    if (!this.take(EQUALS)) return { name, at, codes: [] };
    if (flavour === "astro" && this.sees("`")) {
      const code: EmbeddedCode = { start: this.at, end: this.skipTemplate([]) };
      this.codes.push(code);
      return { name, at, codes: [code] };
    }
    const quote = this.take(/["']/y)?.[0];
    const [start, codes] = [this.at, [] as EmbeddedCode[]];
    const takesCode = quote ? flavour === "svelte" : hasBraces;
    const isOver = (): boolean =>
      quote ? this.sees(quote) : /^([\s>]|\/>)/.test(this.text.slice(this.at, this.at + 2));
    while (!this.isAtEnd && !isOver())
      if (takesCode && this.sees("{")) codes.push(this.braces());
      else this.at++;
    const value = { start, end: this.at };
    if (quote) this.at++;
    return { name, at, value, codes };
  }

  private interpolation(): EmbeddedCode {
    this.at += 2;
    const code = { start: this.at, end: this.skipPast("}}") };
    this.codes.push(code);
    return code;
  }

  private braces(): EmbeddedCode {
    const [start, nested] = [++this.at, [] as NonNullable<EmbeddedCode["nested"]>];
    const code = { start, end: this.skipScript(nested), nested };
    this.codes.push(code);
    return code;
  }

  /** Moves past the brace that ends a piece of script, and gives where that stands. */
  private skipScript(nested: NonNullable<EmbeddedCode["nested"]>): number {
    const start = this.at;
    // Only where a value may start does `/` open a pattern, or `<` an element.
    let expectsValue = true;
    for (let depth = 0; this.take(SPACE) && !this.isAtEnd; ) {
      const from = this.at;
      const skipped = (this.take(STRING_OR_COMMENT) ?? this.take(WORD))?.[0];
      if (skipped) expectsValue = skipped.startsWith("/") ? expectsValue : skipped === "return";
      else if (this.sees("`")) {
        this.skipTemplate(nested);
        expectsValue = false;
      } else if (expectsValue && this.take(PATTERN)) expectsValue = false;
      else if (expectsValue && this.flavour === "astro" && this.take(NEXT_ELEMENT)) {
        const nodes = this.nodes(true);
        while (this.take(NEXT_ELEMENT)) nodes.push(...this.nodes(true));
        nested.push({ start: from, end: this.at, nodes });
        expectsValue = false;
      } else {
        const character = this.text[this.at++] as string;
        if (character === "{") depth++;
        else if (character === "}" && depth-- === 0) return from;
        // A `!` leaves things as they were, whether it negates or asserts.
        if (character !== "!") expectsValue = !")]}".includes(character);
      }
    }
    this.flaws.push({ offset: start, message: "Expected `}`" });
    return this.text.length;
  }

  private skipTemplate(nested: NonNullable<EmbeddedCode["nested"]>): number {
    this.at++;
    while (this.take(TEMPLATE_TEXT) && this.take(/\$\{/y)) this.skipScript(nested);
    return ++this.at;
  }
}

export function attributeText({ attributes }: Element, name: string, text: string): string | undefined {
  const value = attributes.find((each) => each.name === name)?.value;
  return value && text.slice(value.start, value.end);
}

export const templateLanguage = (template: Element, text: string): string =>
  attributeText(template, "lang", text) || "html";
