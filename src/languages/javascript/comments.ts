import type { Comment } from "oxc-parser";
import { blockCommentText, dedent, isBoilerplate } from "../shared/text.ts";

const isJsDoc = (comment: Comment): boolean => comment.type === "Block" && comment.value.startsWith("*");

const blockText = (comment: Comment): string | undefined => blockCommentText(comment.value);

/** Finds the comments that document a file's declarations. */
export class Comments {
  /** By the offset of the code that follows. */
  private readonly before = new Map<number, Comment[]>();

  constructor(
    private readonly text: string,
    readonly all: Comment[],
  ) {
    const space = /\s*/y;
    for (const comment of all) {
      const lineStart = text.lastIndexOf("\n", comment.start) + 1;
      if (comment.type === "Line" && text.slice(lineStart, comment.start).trim()) continue;
      space.lastIndex = comment.end;
      const gap = space.exec(text)?.[0] ?? "";
      const run = this.before.get(comment.start) ?? [];
      this.before.delete(comment.start);
      run.push(comment);
      const detached = gap.indexOf("\n") !== gap.lastIndexOf("\n");
      if (!detached || (isJsDoc(comment) && comment !== all[0])) this.before.set(comment.end + gap.length, run);
    }
  }

  /** The JSDoc block before an offset, or else the line comments directly above it. */
  docAt(offset: number): string | undefined {
    const run = this.before.get(offset);
    if (!run) return undefined;
    const block = run.findLast(isJsDoc);
    const lines = run.filter((comment) => comment.type === "Line" && !isBoilerplate(comment.value));
    const doc = block ? blockText(block) : dedent(lines.map((comment) => comment.value).join("\n"));
    return doc && !isBoilerplate(doc) ? doc : undefined;
  }

  /** The raw JSDoc block before an offset, for its tags. */
  tagsAt(offset: number): string | undefined {
    return this.before.get(offset)?.findLast(isJsDoc)?.value;
  }

  /** The opening comment, unless it belongs to the first declaration. */
  fileDoc(firstStatement: { start: number; declares: boolean } | undefined): string | undefined {
    const end = firstStatement?.start ?? this.text.length;
    const owned = firstStatement?.declares ? (this.before.get(end) ?? []).slice(-1) : [];
    for (const comment of this.all) {
      if (comment.start >= end) break;
      const text = comment.type === "Block" ? blockText(comment) : undefined;
      const marked = text && /@(file|fileoverview|module|packageDocumentation)\b/.test(text);
      // A word or two in a plain comment heads a section, and describes nothing.
      if (
        !text ||
        isBoilerplate(text) ||
        (!isJsDoc(comment) && text.split(/\s+/).length < 4) ||
        (owned.includes(comment) && !marked)
      )
        continue;
      const prose = text.replace(/@(fileoverview|file|packageDocumentation)\b\s*/g, "");
      if (!prose.startsWith("@")) return prose || undefined;
    }
    return firstStatement?.declares ? undefined : this.docAt(end)?.replace(/^@[\s\S]*/, "") || undefined;
  }
}
