import type { Node } from "oxc-parser";
import type { Expr } from "../../contract/facts.ts";
import { type Span, UNKNOWN } from "../../shared/facts-builder.ts";
import { Fingerprint } from "../../shared/fingerprint.ts";
import { blank } from "../../shared/lines.ts";
import { callUnseen } from "../calls.ts";
import { hashSyntax } from "../hash.ts";
import { bindPattern } from "../patterns.ts";
import { dottedName, type Walker } from "../walker.ts";
import type { Attribute, Element, EmbeddedCode, MarkupBranch, MarkupNode, MarkupProblem } from "./tree.ts";

/** What one framework's markup means. Each part walks what lies within it. */
export interface MarkupRules {
  element(reader: MarkupReader, element: Element): void;
  code?(reader: MarkupReader, code: EmbeddedCode): void;
  branch?(reader: MarkupReader, branch: MarkupBranch): void;
}

/** Where tags are names of the script, a capital or a dot tells a component from an element. */
export const isComponent = (tag: string): boolean =>
  /^(\p{Lu}[\p{L}\p{N}_$]*|[\p{L}\p{N}_$]+(\.[\p{L}\p{N}_$]+)+)$/u.test(tag);

/** What makes a whole program of a piece of script. */
const WRAPPERS = {
  expression: ["(", "\n)"],
  items: ["[", "\n]"],
  parameters: ["(", "\n)=>0"],
  statements: ["", ""],
} as const;

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'" };

/** Padding keeps the offsets of what follows. */
const decoded = (text: string): string =>
  text.replace(/(?:&(?:amp|lt|gt|quot|apos|#39);)+/g, (run) =>
    run.replace(/&([^;]+);/g, (_, name: string) => ENTITIES[name] ?? "").padEnd(run.length),
  );

/** Walks markup, and hands the script in it to the file's walker, at its true offsets. */
export class MarkupReader {
  readonly flaws: MarkupProblem[] = [];
  /** Of all that was walked. It ignores layout and comments. */
  readonly hash = new Fingerprint();

  constructor(
    readonly w: Walker,
    readonly text: string,
    private readonly rules: MarkupRules,
  ) {}

  source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  walk(nodes: MarkupNode[]): void {
    for (const node of nodes) {
      if (node.is === "text") this.hashWords(node);
      else if (node.is === "code") this.rules.code ? this.rules.code(this, node.code) : this.value(node.code);
      else {
        if (node.is === "branch") this.rules.branch?.(this, node);
        else {
          this.hash.add(`<${node.name} ${node.attributes.map(({ name }) => name)}`);
          this.rules.element(this, node);
        }
        this.hash.add(">");
      }
    }
  }

  /** Counts markup that runs nothing towards the hash alone. */
  passOver(nodes: MarkupNode[]): void {
    for (const node of nodes) {
      if (node.is !== "element") this.hashWords(node.is === "text" ? node : node.code);
      else {
        this.hash.add(node.name);
        for (const { at, name, value } of node.attributes)
          this.hashWords({ start: at, end: value?.end ?? at + name.length });
        this.passOver(node.children);
      }
    }
  }

  hashWords(span: Span): void {
    for (const word of this.source(span).match(/\S+/g) ?? []) this.hash.add(word);
  }

  /** Gives each piece of script in an attribute to `read`, and hashes the text around them. */
  attribute({ value, codes }: Attribute, read: (code: EmbeddedCode) => void = (code) => void this.value(code)): void {
    let start = value?.start ?? 0;
    for (const code of codes) {
      if (value) this.hashWords({ start, end: code.start - 1 });
      read(code);
      start = code.end + 1;
    }
    if (value) this.hashWords({ start, end: value.end });
  }

  /** The syntax of a piece of script, or nothing if it is not of that form. */
  parse(code: EmbeddedCode, form: keyof typeof WRAPPERS): Node[] | undefined {
    const [before, after] = WRAPPERS[form];
    let [source, done] = ["", code.start];
    for (const { start, end } of code.nested ?? []) {
      source += `${this.text.slice(done, start)}0${blank(this.text.slice(start + 1, end))}`;
      done = end;
    }
    source += this.text.slice(done, code.end);
    const { program } = this.w.script.parser.attempt(before + decoded(source) + after, "ts");
    const [first, ...others] = program.body;
    if (!first) return undefined;
    this.place(program, code.start - before.length, new Map(code.nested?.map(({ start, nodes }) => [start, nodes])));
    if (form === "statements") return program.body;
    if (first.type !== "ExpressionStatement" || others.length > 0) return undefined;
    const { expression } = first;
    if (form === "parameters") return expression.type === "ArrowFunctionExpression" ? expression.params : undefined;
    return [expression];
  }

  /** Moves a tree to where its text stands in the file, and puts nested markup in place of its stand-ins. */
  private place(root: Node, shift: number, nested: Map<number, MarkupNode[]>): void {
    const all = new Set([root]);
    for (const node of all) {
      node.start += shift;
      node.end += shift;
      const nodes = node.type === "Literal" ? nested.get(node.start) : undefined;
      if (nodes) this.w.standIn(node, () => this.walk(nodes));
      for (const key of this.w.childKeys[node.type] ?? [])
        for (const child of [(node as unknown as Record<string, Node | Node[] | null>)[key]].flat())
          if (child) all.add(child);
    }
  }

  /** The same for the first form that fits. Script that fits none is a flaw. */
  read(code: EmbeddedCode, ...forms: (keyof typeof WRAPPERS)[]): Node[] {
    for (const form of forms) {
      const nodes = this.parse(code, form);
      if (!nodes) continue;
      this.hash.add(hashSyntax(nodes));
      return nodes;
    }
    if (!/^(\s|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/|\/\/.*(?:\n|$))*$/.test(this.source(code))) {
      this.hashWords(code);
      this.flaws.push({ offset: code.start, message: "This is no expression" });
    }
    return [];
  }

  value(code: EmbeddedCode): Expr {
    return this.w.visit(this.read(code, "expression", "items")[0]);
  }

  /** An event calls the function that its handler names. Any other handler is code that runs as it stands. */
  handler(code: EmbeddedCode): void {
    for (const node of this.read(code, "expression", "statements"))
      if (dottedName(node) && dottedName(node) !== "undefined") callUnseen(this.w, node);
      else this.w.visit(node);
  }

  /** Declares the names of some patterns in the current scope. The first takes `value`. */
  declare(code: EmbeddedCode, value: Expr = UNKNOWN): void {
    for (const [position, pattern] of this.read(code, "parameters").entries())
      bindPattern(this.w, pattern, position === 0 ? value : UNKNOWN, this.w.context.scope);
  }

  /** A tag or a directive that is a plain or dotted name calls what that names. */
  callNamed(name: string, at: number): void {
    const [node] = this.read({ start: at, end: at + name.length }, "expression");
    if (node) callUnseen(this.w, node);
  }

  /** The two sides of each place at which a separator stands in a piece of script. */
  splits({ start, end }: Span, separator: RegExp): [before: Span, after: Span][] {
    return [...this.source({ start, end }).matchAll(separator)].map((match) => [
      { start, end: start + match.index },
      { start: start + match.index + match[0].length, end },
    ]);
  }
}
