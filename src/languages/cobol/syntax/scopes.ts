import type { StatementAction } from "./tree.ts";

interface Scope {
  verb: string;
  exhaustive: boolean;
  /** The phrase that the branch under way belongs to, such as `NOT END`. */
  phrase: string;
}

/** The verbs that each conditional phrase can belong to. */
const TAKERS: Record<string, RegExp> = {
  END: /^(READ|RETURN|SEARCH)$/,
  INVALID: /^(READ|WRITE|REWRITE|DELETE|START)$/,
  SIZE: /^(ADD|SUBTRACT|MULTIPLY|DIVIDE|COMPUTE)$/,
  OVERFLOW: /^(STRING|UNSTRING|CALL)$/,
  EXCEPTION: /^(CALL|ACCEPT|DISPLAY|INVOKE|XML|JSON)$/,
  EOP: /^WRITE$/,
};

/** Compilers allow far less. Deeper statements count as the innermost's, which bounds each search of the stack. */
const DEEPEST = 500;

/** The statements that are open within a sentence. Closing one closes all that stand in it. */
export class Scopes {
  private readonly stack: Scope[] = [];
  /** The verb of the statement just read, which a phrase or a terminator may still belong to. */
  private pending = "";

  constructor(private readonly emit: (action: StatementAction) => void) {}

  statement(verb: string): void {
    this.pending = verb;
  }

  open(verb: string, phrase = ""): void {
    this.pending = "";
    if (this.stack.length === DEEPEST) return;
    this.stack.push({ verb, exhaustive: false, phrase });
    this.emit({ is: "open", loops: verb === "PERFORM" });
  }

  private closeDownTo(depth: number): void {
    this.pending = "";
    while (this.stack.length > depth) this.emit({ is: "close", exhaustive: this.stack.pop()?.exhaustive ?? false });
  }

  private innermost(fits: (scope: Scope) => boolean): Scope | undefined {
    const at = this.stack.findLastIndex(fits);
    if (at >= 0) this.closeDownTo(at + 1);
    return this.stack[at];
  }

  otherwise(): void {
    const scope = this.innermost(({ verb, exhaustive }) => verb === "IF" && !exhaustive);
    if (!scope) return;
    scope.exhaustive = true;
    this.emit({ is: "branch" });
  }

  /** Several `WHEN`s in a row share one branch. */
  when(isOther: boolean, followsStatement: boolean): void {
    const scope = this.innermost(({ verb, exhaustive }) => /^(EVALUATE|SEARCH)$/.test(verb) && !exhaustive);
    if (!scope) return;
    scope.exhaustive = isOther;
    if (followsStatement) this.emit({ is: "branch" });
  }

  phrase(name: string, isNegated: boolean): void {
    const [takers, phrase] = [TAKERS[name], isNegated ? `NOT ${name}` : name];
    if (takers?.test(this.pending)) {
      this.open(this.pending, phrase);
      return;
    }
    const scope = this.innermost(({ verb }) => takers?.test(verb) ?? false);
    if (!scope || scope.verb === "SEARCH") return;
    scope.exhaustive = phrase === `NOT ${scope.phrase}`;
    scope.phrase = phrase;
    this.emit({ is: "branch" });
  }

  end(verb: string): void {
    const at =
      this.pending === verb && verb !== "PERFORM" ? -1 : this.stack.findLastIndex((each) => each.verb === verb);
    this.closeDownTo(at < 0 ? this.stack.length : at);
  }

  period(): void {
    this.closeDownTo(0);
    this.emit({ is: "period" });
  }
}
