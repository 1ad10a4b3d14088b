import type { Statement } from "../../../model/linked.ts";
import type { EdgeRule } from "../../../model/rules.ts";
import type { BindingContext, BindingSource, Bound, BoundUse, SymbolAddress } from "../../contract/binder.ts";
import type { CopyOrigin, Token } from "../text/tokens.ts";

/** A symbol is known by the place of its name, which no replacement changes. */
const symbolsByPlace = ({ facts, ids }: BindingSource): Map<string, string | undefined> =>
  new Map(facts.declarations.map(({ listing }, index) => [`${listing?.line} ${listing?.column}`, ids[index]]));

/** The names of the declarations around some code, innermost first. */
export type OwnerNames = (Token | undefined)[];

export type UnplacedUse = Omit<BoundUse, "from" | "line" | "column">;

const CERTAIN = new Set<EdgeRule>(["scope", "program-name", "perform-range", "fall-through", "transaction"]);

/** Takes the places of a program's whole text back to the files that they came from. */
export class Output {
  readonly bound: Bound = { uses: [], copied: [], statements: [], entries: [] };

  constructor(
    readonly source: BindingSource,
    readonly context: BindingContext,
  ) {}

  private readonly symbols = new Map<string, Map<string, string | undefined> | undefined>();

  symbolOf(name: Token | undefined): SymbolAddress | undefined {
    const file = name?.origin?.file;
    if (!name || file === undefined) return undefined;
    if (!this.symbols.has(file)) {
      const source = this.context.source(file);
      this.symbols.set(file, source && this.context.perFile(symbolsByPlace, source));
    }
    const id = this.symbols.get(file)?.get(`${name.line} ${name.column}`);
    return id === undefined ? undefined : { id, file };
  }

  /** Copied statements belong to the paragraph that copies them, at the line of its `COPY`. */
  place(owners: OwnerNames, token: Token): { from: SymbolAddress; line: number } {
    const root = { id: this.source.path, file: this.source.path };
    for (const from of [...owners.map((name) => this.symbolOf(name)), root]) {
      let at: { origin?: CopyOrigin; line: number } | undefined = token;
      while (at && at.origin?.file !== from?.file) at = at.origin?.host;
      if (at && from) return { from, line: at.line };
    }
    return { from: root, line: 1 };
  }

  /** `declared` is the name of what it leads to. The use is uncertain if either name came from a guessed copybook. */
  use(owners: OwnerNames, token: Token, use: UnplacedUse, declared?: Token): void {
    const isGuessed = token.origin?.guessed || declared?.origin?.guessed;
    const doubt = isGuessed
      ? "guessed-path"
      : token.conditional || declared?.conditional
        ? "conditional-build"
        : undefined;
    const rule = doubt && CERTAIN.has(use.rule) ? doubt : use.rule;
    const { from, line } = this.place(owners, token);
    const file = token.origin?.file ?? from.file;
    const quoted = Number(token.kind === "literal");
    const isWritten = !token.replaced && use.name !== undefined && token.written.startsWith(use.name, quoted);
    const column = isWritten ? token.column + quoted : undefined;
    this.bound.uses.push({ ...use, rule, from, line, column: from.file === file ? column : undefined });
    // The copybook calls it too, as its own top-level code.
    if (from.file !== file && use.kind === "call" && isWritten)
      this.bound.uses.push({ ...use, rule, from: { id: file, file }, line: token.line, column });
  }

  statement(owners: OwnerNames, token: Token, statement: Omit<Statement<SymbolAddress>, "by" | "at">): void {
    const { from, line } = this.place(owners, token);
    const doubt = statement.doubt ?? (token.origin?.guessed || token.conditional ? "possible-link" : undefined);
    this.bound.statements.push({ ...statement, doubt, by: from, at: { file: from.file, line } });
  }
}
