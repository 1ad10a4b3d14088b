import type { WrittenName } from "../../model/linked.ts";
import type { Facts } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { blank, LineIndex } from "../shared/lines.ts";
import { words } from "../shared/tables.ts";
import { closerIn, hashOfTemplate } from "../shared/templates/facts.ts";
import { argumentAt, textsOf, tokensIn } from "../shared/templates/tokens.ts";
import { extractPhp } from "./extract.ts";

const OPENING = "<?php ";
const MARK = /@?\{\{(?:--)?|@?\{!!|<\?(?:php\b|=)|\B@@?\w+|<(?:x[-:]|livewire:)[\w:.-]+/g;
const ATTRIBUTE = /\s+([\w:.@$-]+)(?:=(?:"([^"]*)"|'([^']*)'))?/y;

/** The directives whose brackets hold PHP. Those of any other may be a style sheet's or a script's. */
const WITH_ARGUMENTS = new Set(
  words(`if elseif unless isset empty switch case while break continue include includeIf includeWhen includeUnless
    includeFirst each extends extendsFirst component componentFirst slot section yield push pushIf pushOnce prepend can
    cannot canany elsecan auth guest env session error class style checked selected disabled readonly required json js
    lang choice props aware php method vite livewire inject dump dd`),
);
const LOOPS: Record<string, string> = { foreach: "foreach", forelse: "foreach", for: "for" };
/** Where the view's name is not the first argument, or is not the only one. */
const NAMING_ARGUMENTS: Record<string, number[]> = { includeWhen: [1], includeUnless: [1], each: [0, 3], inject: [1] };
const LONGEST_ARGUMENTS = 20_000;

/** Writes a view as PHP in which every name keeps its place. Each piece starts with the `;` that ends the one before. */
class BladeReader {
  code = "";
  readonly names: WrittenName[] = [];
  readonly comments: Span[] = [];
  private readonly lines: LineIndex;
  private readonly closerAfter: ReturnType<typeof closerIn>;

  constructor(private readonly text: string) {
    this.lines = new LineIndex(text);
    this.closerAfter = closerIn(text);
    const marks = new RegExp(MARK);
    for (let found = marks.exec(text); found; found = marks.exec(text))
      marks.lastIndex = Math.max(this.read(found[0], found.index, marks.lastIndex), marks.lastIndex);
    this.code += blank(text.slice(this.code.length));
  }

  private put(start: number, code: string): void {
    this.code += `${blank(this.text.slice(this.code.length, start - 1))};${code}`;
  }

  private add(kind: string, name: string, at: number, texts?: string[]): void {
    this.names.push({ kind, name, line: this.lines.line(at), texts });
  }

  /** Reads what a mark opens, and gives the offset at which the markup goes on. */
  private read(mark: string, start: number, after: number): number {
    const upTo = (closer: string): number => this.closerAfter(closer, after) ?? after;
    if (mark === "{{--") {
      const end = upTo("--}}") + 4;
      this.comments.push({ start, end });
      return end;
    }
    if (mark.startsWith("@{")) return upTo("}");
    if (mark.startsWith("@@")) return after;
    if (mark === "@verbatim") return upTo("@endverbatim");
    if (mark.startsWith("{")) return this.copy(after, upTo(mark === "{{" ? "}}" : "!!}"));
    if (mark.startsWith("<?")) return this.copy(after, this.closerAfter("?>", after) ?? this.text.length);
    if (mark.startsWith("<")) return this.readComponent(mark, start, after);
    const brackets = this.bracketsAt(after);
    if (mark === "@php" && !brackets) return this.copy(after, upTo("@endphp"));
    return this.readDirective(mark.slice(1), start, brackets) ?? after;
  }

  /** A last comment would hide the next piece on its line. */
  private copy(start: number, end: number): number {
    this.put(start, this.text.slice(start, end).replace(/(?<=^|\s)\/\/[^\n"']*$/, blank));
    return end;
  }

  /** What stands in the brackets after a directive. */
  private bracketsAt(offset: number): Span | undefined {
    const start = offset + (/^[ \t]*\(/.exec(this.text.slice(offset, offset + 10))?.[0].length ?? 0);
    if (start === offset) return undefined;
    let depth = 1;
    const marks = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]/gs;
    for (const { 0: mark, index } of this.text.slice(start, start + LONGEST_ARGUMENTS).matchAll(marks)) {
      depth += mark === "(" ? 1 : mark === ")" ? -1 : 0;
      if (depth === 0) return { start, end: start + index };
    }
    return undefined;
  }

  private readDirective(name: string, start: number, brackets: Span | undefined): number | undefined {
    const tokens = brackets ? tokensIn(this.text, brackets) : [];
    const textsAt = (position: number): string[] => {
      let at = 0;
      for (let passed = 0; passed < position; passed++) at += argumentAt(tokens, at).length + 1;
      return textsOf(argumentAt(tokens, at), ["."]);
    };
    const loop = Object.hasOwn(LOOPS, name) ? LOOPS[name] : undefined;
    const positions = Object.hasOwn(NAMING_ARGUMENTS, name) ? (NAMING_ARGUMENTS[name] as number[]) : [0];
    if (!loop && !/^(end|else|if$)/.test(name)) this.add("directive", name, start, positions.flatMap(textsAt));
    if (!brackets) return undefined;
    const inside = this.text.slice(brackets.start, brackets.end);
    if (loop) this.put(start + 1, `${loop.padEnd(brackets.start - start - 2)}(${inside})`);
    else if (WITH_ARGUMENTS.has(name)) this.put(brackets.start - 1, `[${inside}]`);
    else return undefined;
    return brackets.end + 1;
  }

  /** `<x-alert :level="$level">`. An attribute with one colon holds PHP. */
  private readComponent(mark: string, start: number, after: number): number {
    const isLivewire = mark.startsWith("<livewire");
    this.add(isLivewire ? "livewire" : "component", mark.slice(isLivewire ? "<livewire:".length : "<x-".length), start);
    let end = after;
    for (let found = this.attributeAt(end); found; found = this.attributeAt(end)) {
      const [whole, name = "", double, single] = found;
      const value = double ?? single ?? "";
      if (name.startsWith("@") && !value) break;
      end += whole.length;
      const inside = end - 1 - value.length;
      if (/^:\w/.test(name) && value) this.copy(inside, end - 1);
      else for (const echo of value.matchAll(/(?<=\{\{)(?!--).*?(?=\}\})/g)) this.put(inside + echo.index, echo[0]);
    }
    return end;
  }

  private attributeAt(offset: number): RegExpExecArray | null {
    ATTRIBUTE.lastIndex = offset;
    return ATTRIBUTE.exec(this.text);
  }
}

export async function extractBlade(text: string): Promise<Facts> {
  const { code, names, comments } = new BladeReader(text);
  const facts = await extractPhp(`${OPENING}${code};`);
  for (const place of [...facts.uses, ...facts.imports.flatMap(({ span }) => span ?? [])])
    if (place.line === 1) place.column -= OPENING.length;
  return Object.assign(facts, { writtenNames: names, codeHash: hashOfTemplate(text, comments), doc: undefined });
}
