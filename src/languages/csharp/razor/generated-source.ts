import type { Span } from "../../shared/facts-builder.ts";
import { firstEndingAfter } from "../../shared/source-code.ts";
import type { SyntaxTree } from "../../shared/syntax.ts";

/** A piece of the source, by its span in the generated text. */
interface Copy extends Span {
  from: number;
}

/** C# that is put together from pieces of a Razor file, and from text that is added between them. */
export class GeneratedSource {
  text = "";
  private readonly copies: Copy[] = [];

  constructor(private readonly source: string) {}

  /** Adds texts as they are, and spans from the source. */
  add(...parts: (string | Span)[]): this {
    for (const part of parts) {
      const start = this.text.length;
      this.text += typeof part === "string" ? part : this.source.slice(part.start, part.end);
      if (typeof part !== "string" && part.end > part.start)
        this.copies.push({ start, end: this.text.length, from: part.start });
    }
    return this;
  }

  append(other: GeneratedSource): this {
    const shift = this.text.length;
    for (const { start, end, from } of other.copies) this.copies.push({ start: start + shift, end: end + shift, from });
    this.text += other.text;
    return this;
  }

  /** The pieces of the source that it holds. */
  get spans(): Span[] {
    return this.copies.map(({ start, end, from }) => ({ start: from, end: from + end - start }));
  }

  /** A span as far as it is the source's. What was only added has no length, and stands after the piece before it. */
  private inSource({ start, end }: Span): Span {
    const { copies } = this;
    const first = copies[firstEndingAfter(copies, start)];
    const next = firstEndingAfter(copies, end - 1);
    const last = copies[(copies[next]?.start ?? end) < end ? next : next - 1];
    const to = last ? last.from + Math.min(end, last.end) - last.start : (first?.from ?? 0);
    const from = first && first.start < end ? first.from + Math.max(start - first.start, 0) : to;
    return { start: Math.min(from, to), end: to };
  }

  /** Moves the tree of the generated text to the places in the source. */
  placed(tree: SyntaxTree): SyntaxTree {
    for (const node of [...tree.nodes, ...tree.comments]) Object.assign(node, this.inSource(node));
    return { ...tree, errors: tree.errors.map((start) => this.inSource({ start, end: start + 1 }).start) };
  }
}
