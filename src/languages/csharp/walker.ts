import type { Declaration, Expr } from "../contract/facts.ts";
import { type ClassContext, ClassWalker } from "../shared/class-walker.ts";
import type { Span } from "../shared/facts-builder.ts";
import { commentAbove, type SyntaxNode } from "../shared/syntax.ts";
import { dedent } from "../shared/text.ts";
import type { HandlerTable } from "../shared/tree-walker.ts";
import type { ReadParameter } from "./types.ts";

export interface Context extends ClassContext {
  /** The enclosing namespace, with a dot after it. */
  prefix: string;
  /** What the enclosing extension block extends. */
  extension?: { receiver: ReadParameter; typeParameters: Expr[] };
  /** The component whose content this is. */
  component?: Expr;
  /** The value that a pattern here is held against. */
  matched?: Expr;
}

export type Handlers = HandlerTable<Walker>;

export class Walker extends ClassWalker<Context> {
  context: Context = { scope: 0, prefix: "" };
  /** The `///` comments, by line. */
  readonly docLines = new Map<number, string>();
  /** The `#if` groups that choose between branches. */
  choices: Span[] = [];

  /** Walks a declaration's attributes, and gives their uses. */
  attributes(node: SyntaxNode): number[] | undefined {
    const lists = node.children.filter((each) => each.type === "attribute_list");
    return this.decorators(lists.flatMap(({ children }) => children));
  }

  /** Those of these modifiers that a declaration has. */
  traitsOf(node: SyntaxNode, ...words: string[]): string[] | undefined {
    const traits = words.filter((word) => this.hasModifier(node, word));
    return traits.length > 0 ? traits : undefined;
  }

  hasModifier(node: SyntaxNode, ...words: string[]): boolean {
    return node.children.some((each) => each.type === "modifier" && words.includes(this.text(each)));
  }

  /** Only what says that it can be overridden can be. */
  isSealed(member: SyntaxNode): true | undefined {
    const isOpen = this.inInterface || this.hasModifier(member, "virtual", "abstract", "override");
    return !isOpen || this.hasModifier(member, "sealed", "static", "const") || undefined;
  }

  accessOf(member: SyntaxNode): Declaration["access"] {
    if (this.context.members === undefined || this.hasModifier(member, "public", "internal")) return undefined;
    if (this.hasModifier(member, "protected")) return "subclasses";
    return this.inInterface && !this.hasModifier(member, "private") ? undefined : "type";
  }

  /** A declaration's head, from after its attributes up to `end`. */
  headOf(node: SyntaxNode, end: number | undefined): Span {
    return {
      start: node.children.findLast((each) => each.type === "attribute_list")?.end ?? node.start,
      end: end ?? node.end,
    };
  }

  protected docOf(node: SyntaxNode): string | undefined {
    const xml = commentAbove(this.docLines, this.out.lines.line(node.start));
    const summary = /<summary>([\s\S]*?)<\/summary>/.exec(xml)?.[1] ?? xml;
    return dedent(
      summary
        .replace(/<(?:see|paramref|typeparamref)\s+\w+="(?:\w:)?([^"]*)"\s*\/>/g, "`$1`")
        .replace(/<\/?c>/g, "`")
        .replace(/<\/?\w+[^>]*>/g, ""),
    );
  }

  protected isPublic(whole: SyntaxNode): boolean {
    return this.hasModifier(whole, "public", "protected") || this.inInterface;
  }
}
