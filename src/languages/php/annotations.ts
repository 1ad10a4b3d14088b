import type { Argument, Expr } from "../contract/facts.ts";
import { LITERAL, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { constantKey } from "./names.ts";
import type { Walker } from "./walker.ts";

const ANNOTATION = /(?<=[\s*])@(\\?[A-Z][\w\\]*)/g;
const DEEPEST = 8;

/** Reads the arguments of a doc-block annotation, in the syntax that Doctrine gave them. */
class ArgumentReader {
  private readonly token = /[\s*]*("(?:[^"]|"")*"|@?[\w\\.-]+(?:::\w+)?|\S)/y;

  constructor(
    private readonly w: Walker,
    private readonly doc: string,
    private readonly at: number,
    public position: number,
  ) {}

  private take(wanted?: RegExp): string | undefined {
    this.token.lastIndex = this.position;
    const text = this.token.exec(this.doc)?.[1];
    if (text === undefined || (wanted && !wanted.test(text))) return undefined;
    this.position = this.token.lastIndex;
    return text;
  }

  /** Up to the closing bracket. */
  private entries(depth: number): Argument[] {
    const entries: Argument[] = [];
    for (let word = this.take(); word !== undefined && !/^[)}]$/.test(word); word = this.take()) {
      if (word === ",") continue;
      const keyword = this.take(/^[=:]$/) && word.replaceAll('"', "");
      entries.push({ keyword, value: this.value(keyword === undefined ? word : (this.take() ?? ""), depth) });
    }
    return entries;
  }

  private mayEnter(depth: number): boolean {
    if (depth >= DEEPEST) this.w.out.cutAt(this.at, `Annotations nested over ${DEEPEST} deep are not read.`);
    return depth < DEEPEST;
  }

  arguments(depth = 0): Argument[] {
    return this.take(/^\($/) && this.mayEnter(depth) ? this.entries(depth + 1) : [];
  }

  private value(word: string, depth: number): Expr {
    if (word.startsWith('"')) return stringLiteral(word.slice(1, -1).replaceAll('""', '"'));
    if (word.startsWith("@")) this.arguments(depth);
    if (word === "{" && this.mayEnter(depth)) {
      const entries = this.entries(depth + 1);
      const items = sample(entries.map(({ value }) => value));
      if (entries.every(({ keyword }) => keyword === undefined)) return { is: "list", items };
      return {
        is: "map",
        keys: sample(entries.map(({ keyword }) => (keyword ? stringLiteral(keyword) : LITERAL))),
        items,
      };
    }
    const [owner = "", name] = word.split("::");
    if (!name) return UNKNOWN;
    const of = this.w.classNamed(owner, this.at);
    return name === "class" ? of : { is: "member", of, name: constantKey(name) };
  }
}

/** PHP ignores them, so they have no name that could make an edge. Only an imported or a full name is one. */
function readAnnotations(w: Walker, node: SyntaxNode): number[] {
  const { text = "", start = 0 } = w.rawDocs.get(node.start) ?? {};
  let readUpTo = 0;
  return [...text.matchAll(ANNOTATION)].flatMap(({ 0: whole, 1: name = "", index }) => {
    if (index < readUpTo || !(name.startsWith("\\") || w.namespace.hasAlias(name))) return [];
    const reader = new ArgumentReader(w, text, start + index, index + whole.length);
    const args = reader.arguments();
    readUpTo = reader.position;
    const target = w.classNamed(name, start + index);
    return w.out.call({ kind: "construct", target, name: "", owner: w.context.owner, args }, start + index).index;
  });
}

/** The uses that stand for a declaration's attributes and annotations. */
export function readDecorators(w: Walker, node: SyntaxNode): number[] | undefined {
  const attributes = (childOfType(node, "attribute_list")?.children ?? []).flatMap((group) => group.children);
  const uses = attributes.map((each) => w.visit(each)).flatMap((made) => (made.is === "result" ? made.use : []));
  const all = [...readAnnotations(w, node), ...uses];
  return all.length > 0 ? all : undefined;
}
