import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, once } from "../../model/collections.ts";
import type { Place } from "../../model/services.ts";
import type { Comparison, DiffSide } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";

/** A line of the code of `from`, which is a symbol or a file. */
export type CodeLine = Place & { from: string };

/** Finds a line of one state in the other, by its text. */
export class LineTracker {
  private readonly linesBefore = memoize((path: string) => trimmedLines(this.comparison.base, path));
  private readonly linesAfter = memoize((path: string) => trimmedLines(this.comparison.head, path));
  private readonly placesAfter = memoize((path: string) => {
    const lines = this.linesAfter(path);
    return groupBy(lines.keys(), (at) => lines[at]);
  });

  /** The words of all the lines that the change wrote. */
  readonly wordsWritten = once(() => {
    const { base, head, changedFiles } = this.comparison;
    const written = changedFiles.flatMap(({ path }) => {
      if (!indexed(head.graph).file(path)) return [];
      const old = new Set(indexed(base.graph).file(path) ? this.linesBefore(path) : []);
      return this.linesAfter(path).filter((line) => !old.has(line));
    });
    return new Set(written.flatMap((line) => line.match(/[\p{L}\p{N}_$]+/gu) ?? []));
  });

  constructor(private readonly comparison: Comparison) {}

  /** Where a line of the base stands in the head, if the code around it still has it as it was. */
  inHead({ from, file, line }: CodeLine): CodeLine | undefined {
    const { base, head, inHead } = this.comparison;
    const [old, now] = [indexed(base.graph).symbol(from), indexed(head.graph).symbol(inHead(from))];
    if (old && !now) return undefined;
    const around = old?.file === file ? now : undefined;
    const path = around?.file ?? inHead(file);
    const expected = old && around ? line + around.line - old.line : line;
    const text = this.linesBefore(file)[line - 1];
    const found = (): number | undefined =>
      this.placesAfter(path)
        .get(text)
        ?.map((at) => at + 1)
        .filter((each) => !around || (each >= around.startLine && each <= around.endLine))
        .sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected))[0];
    const at = this.linesAfter(path)[expected - 1] === text ? expected : found();
    return text && at ? { from: inHead(from), file: path, line: at } : undefined;
  }
}

const trimmedLines = (side: DiffSide, path: string): string[] =>
  side
    .textOf(path)
    .split("\n")
    .map((line) => line.trim());

/** Merges the drafts of one identity into one, which stands at the surest of them. */
export const oncePerFile = (drafts: FindingDraft[]): FindingDraft[] =>
  [...groupBy(drafts, (each) => each.identity).values()].map((group) => {
    const first = group.find(({ doubtful }) => !doubtful) ?? (group[0] as FindingDraft);
    return group.length > 1
      ? { ...first, message: `${first.message} It stands ${group.length} times in this file.` }
      : first;
  });
