import { firstSideOf } from "./conflicts.ts";
import type { Graph } from "./graph.ts";
import type { SyntaxCheck, SyntaxProblem } from "./syntax-checks.ts";
import type { Tree } from "./tree.ts";

/** Files here are often broken on purpose, or whole only once a generator has filled them in. */
const FIXTURE =
  /(^|\/)(testdata|test[-_]data|(test[-_]?)?fixtures?|__fixtures__|test\/resources|src\/it|archetype-resources|templates?)\/|\{\{/i;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

/** Why a file cannot be read in full. */
export interface DocumentProblem {
  file: string;
  cause: string;
  line?: number;
}

/** Reads the files that are not source code, and keeps one warning for each that cannot be read in full. */
export class DocumentReader {
  readonly warnings: Graph["warnings"] = [];
  /** What the warnings were made from, for another reader to repeat. */
  readonly complaints: DocumentProblem[] = [];
  private readonly warned = new Set<string>();
  private fixtures?: { warning: Graph["warnings"][number]; message: string; others: number };

  /** `loss` ends the sentence "It is broken, so …". */
  constructor(
    readonly tree: Tree,
    private readonly loss: string,
  ) {}

  /** A file's text, less the other sides of any conflict. Empty if there is no such file, or it cannot be read. */
  text(file: string, check?: SyntaxCheck): string {
    const written = this.tree.text(file);
    if (written === undefined) {
      if (this.tree.file(file)) this.warn(file, "It is unreadable or over 8 MB");
      return "";
    }
    const side = firstSideOf(written);
    if (side) this.warn(file, "It has conflict markers, and only the first side is read", lineAt(written, side.offset));
    const text = side?.text ?? written;
    const flaw = check?.(text);
    if (flaw) this.warnAt(file, text, flaw);
    return text;
  }

  warnAt(file: string, text: string, { cause, offset }: SyntaxProblem): void {
    this.warn(file, cause, lineAt(text, offset));
  }

  repeat(complaints: DocumentProblem[]): void {
    for (const { file, cause, line } of complaints) this.warn(file, cause, line);
  }

  /** Only a file's first cause is kept, since the others mostly follow from it. Fixtures share one warning. */
  warn(file: string, cause: string, line?: number): void {
    if (this.warned.has(file)) return;
    this.warned.add(file);
    this.complaints.push({ file, cause, line });
    const message = `${cause}, so ${this.loss}.`;
    const isFixture = FIXTURE.test(file);
    if (isFixture && this.fixtures) {
      const { warning, message: first } = this.fixtures;
      warning.message = `${first} Other broken fixtures and templates: ${++this.fixtures.others}.`;
      return;
    }
    const warning = { file, ...(line !== undefined && { line }), message };
    this.warnings.push(warning);
    if (isFixture) this.fixtures = { warning, message, others: 0 };
  }
}
