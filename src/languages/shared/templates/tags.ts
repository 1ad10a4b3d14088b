import type { WrittenName } from "../../../model/linked.ts";
import type { Facts } from "../../contract/facts.ts";
import { LineIndex } from "../lines.ts";
import { words } from "../tables.ts";
import { closerIn, type TemplateReading, templateFacts } from "./facts.ts";
import { argumentAt, isWord, type TemplateToken, textsOf, tokensIn } from "./tokens.ts";

// Django, Jinja and Twig share their marks: `{% tag %}`, `{{ expression|filter }}` and `{# comment #}`.

const CLOSERS: Record<string, string> = { "{%": "%}", "{{": "}}", "{#": "#}" };
const JOINS = ["~", "+"];
/** They name nothing outside the template. */
const CONTROL = new Set(words("if elif elseif else for empty block with set macro call filter apply do load"));
/** What stands between one of these and its end is not run. */
const INERT = /^(comment|verbatim|raw)$/;
/** The words that may stand before a bracket, and are no function's name. */
const KEYWORDS = new Set(words("if else and or not in is with"));

class TagReader implements TemplateReading {
  readonly names: WrittenName[] = [];
  readonly comments: TemplateReading["comments"] = [];
  readonly tokens: TemplateToken[] = [];
  private readonly lines: LineIndex;
  /** Macros, which hide any function of their name. */
  private readonly locals = new Set<string>();
  private readonly attributes = new Set<string>();

  constructor(private readonly text: string) {
    this.lines = new LineIndex(text);
    const closerAfter = closerIn(text);
    const opener = /\{[%{#]|<twig:[\w:]+/g;
    let inert: { name: string; start: number } | undefined;
    for (let found = opener.exec(text); found; found = opener.exec(text)) {
      const [mark, start] = [found[0], found.index];
      if (mark.startsWith("<")) {
        if (!inert) this.add("component", { text: mark.slice("<twig:".length), start, end: opener.lastIndex });
        continue;
      }
      const end = closerAfter(CLOSERS[mark] as string, start + 2);
      // A script's own braces look like a mark that was left open.
      const isOpen = end === undefined || (mark !== "{#" && (closerAfter("{%", start + 2) ?? end) < end);
      if (isOpen || (inert && mark !== "{%")) continue;
      opener.lastIndex = end + 2;
      if (mark === "{#") {
        this.comments.push({ start, end: end + 2 });
        continue;
      }
      const tokens = tokensIn(text, { start: start + 2 + Number(/[-+~]/.test(text[start + 2] ?? "")), end });
      const name = mark === "{%" ? (tokens[0]?.text ?? "") : "";
      if (inert && name === `end${inert.name}`) {
        if (inert.name === "comment") this.comments.push({ start: inert.start, end: end + 2 });
        inert = undefined;
      } else if (!inert && INERT.test(name)) inert = { name, start };
      else if (!inert) this.read(tokens, name);
    }
  }

  private add(kind: string, { text, start }: TemplateToken, more: Partial<WrittenName> = {}): void {
    this.names.push({ kind, name: text, line: this.lines.line(start), ...more });
  }

  private read(tokens: TemplateToken[], tag: string): void {
    for (const token of tokens) {
      this.tokens.push(token);
      if (/\.twig["']$/.test(token.text)) this.add("string", { ...token, text: token.text.slice(1, -1) });
    }
    const [first, second] = tokens;
    if (!first || tag.startsWith("end")) return;
    if (tag === "load") this.readLoad(tokens.slice(1));
    if (tag === "macro" && second) this.locals.add(second.text);
    if (tag === "from") for (const { text } of tokens.filter(isWord)) this.locals.add(text);
    if ((tag === "filter" || tag === "apply") && second) this.add("filter", second);
    if (tag && !CONTROL.has(tag)) this.add("tag", first, { texts: textsOf(argumentAt(tokens, 1), JOINS) });
    for (let at = /^(macro|filter|apply)$/.test(tag) ? 2 : tag ? 1 : 0; at < tokens.length; at++)
      if (isWord(tokens[at])) this.readWord(tokens, at);
  }

  /** `{% load a b.c %}`, or `{% load x y from a %}`, which takes only those names. */
  private readLoad(tokens: TemplateToken[]): void {
    const [first, last] = [tokens[0], tokens.at(-1)];
    if (!first || !last) return;
    const written = words(this.text.slice(first.start, last.end));
    const texts = written.at(-2) === "from" ? written.slice(0, -2) : undefined;
    for (const text of texts ? written.slice(-1) : written) this.add("library", { ...first, text }, { texts });
  }

  private readWord(tokens: TemplateToken[], at: number): void {
    const token = tokens[at] as TemplateToken;
    const before = tokens[at - 1]?.text;
    if (before === "|") this.add("filter", token);
    else if (before === "." || before === "?.") {
      const owner = tokens[at - 2]?.text ?? "";
      const texts = tokens[at + 1]?.text === "(" ? textsOf(argumentAt(tokens, at + 2), JOINS) : undefined;
      // One use of an attribute says all that can be known of the others.
      const key = `${owner}.${token.text} ${texts}`;
      if (!this.attributes.has(key)) this.add("attribute", token, { within: [owner], texts });
      this.attributes.add(key);
    } else if (KEYWORDS.has(token.text) || this.locals.has(token.text)) return;
    else if (before === "is" || (before === "not" && tokens[at - 2]?.text === "is")) this.add("test", token);
    else if (tokens[at + 1]?.text === "(")
      this.add("function", token, { texts: textsOf(argumentAt(tokens, at + 2), JOINS) });
  }
}

export const extractTags = async (text: string): Promise<Facts> => templateFacts(text, new TagReader(text));
