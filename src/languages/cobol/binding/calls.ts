import { groupBy, memoize, once } from "../../../model/collections.ts";
import type { Mismatch } from "../../../model/graph.ts";
import { functionOffer, OPTIONAL, transactionOffer } from "../offers.ts";
import { nameKey } from "../syntax/parser.ts";
import type { CobolProgram, StatementAction } from "../syntax/tree.ts";
import { textOf } from "../text/tokens.ts";
import type { Output, OwnerNames } from "./output.ts";
import { type CalledProgram, offeredTo, programsNamed } from "./targets.ts";
import type { Values } from "./values.ts";

function mismatchOf(count: number | undefined, parameters: string[] | undefined): Mismatch | undefined {
  if (count === undefined || !parameters) return undefined;
  const missing = parameters.slice(count).find((name) => !name.endsWith(OPTIONAL));
  return missing ? { is: "missing", name: missing } : count > parameters.length ? { is: "surplus" } : undefined;
}

/** The calls from the programs of one file to other programs. */
export class CallLinker {
  private readonly nested = once(() =>
    groupBy(
      this.programs.filter(({ parent }) => parent),
      ({ name }) => nameKey(name),
    ),
  );

  private readonly outermost = memoize((name: string) => programsNamed(this.out.source, this.out.context, name));

  constructor(
    private readonly programs: CobolProgram[],
    private readonly values: Values,
    private readonly out: Output,
  ) {}

  /** A program sees those directly in it, and the `COMMON` ones directly in any around it. */
  private programsNamed(from: CobolProgram, name: string): CalledProgram[] {
    const namesakes = this.nested().get(name) ?? [];
    for (let outer: CobolProgram | undefined = from; outer && namesakes.length > 0; outer = outer.parent) {
      const found = namesakes.find((each) => each.parent === outer && (outer === from || each.isCommon));
      const to = this.out.symbolOf(found?.name);
      if (found && to)
        return [
          {
            to,
            rule: "scope",
            parameters: found.parameters.map((each) => each.name.word + (each.optional ? OPTIONAL : "")),
          },
        ];
    }
    return this.outermost(name);
  }

  private startedBy(transaction: string): CalledProgram[] {
    const { source, context } = this.out;
    const defined = offeredTo(source, context, transactionOffer(transaction));
    if (defined.length === 0) return [{ to: { unresolved: `transaction ${transaction}` }, rule: "unknown-name" }];
    return defined.flatMap(({ parameters: [program = ""] = [], rule }) =>
      this.outermost(program).map(
        (each): CalledProgram => ({
          to: "unresolved" in each.to ? { unresolved: each.to.unresolved } : each.to,
          rule: each.rule !== "program-name" ? each.rule : rule === "program-name" ? "transaction" : rule,
        }),
      ),
    );
  }

  add(
    program: CobolProgram,
    owners: OwnerNames,
    { of, operand, argumentCount }: Extract<StatementAction, { is: "call" }>,
  ): void {
    const { out } = this;
    const { token } = operand;
    if (of === "function") {
      // A function that the repository lacks is one of COBOL's intrinsic ones.
      for (const { to, rule } of offeredTo(out.source, out.context, functionOffer(token.word)))
        out.use(owners, token, { kind: "call", name: token.written, to, rule });
      return;
    }
    // To take a program's address is to hand it on, for a call through a pointer.
    const kind = of === "address" ? "reference" : "call";
    const isLiteral = token.kind === "literal";
    const name = isLiteral ? textOf(token) : token.written;
    const { texts, isOpen } = this.values.of(program, operand);
    const own = out.symbolOf(program.name)?.id;
    for (const text of texts) {
      const key = text.toUpperCase();
      for (const { to, rule, parameters } of of !== "transaction"
        ? this.programsNamed(program, key)
        : this.startedBy(key)) {
        // A program keeps its own name in an item, to tell the next where it came from, or to be started again.
        if ("id" in to && to.id === own && (of === "transaction" || (!isLiteral && texts.length > 1))) continue;
        if (isLiteral)
          out.use(owners, token, { kind, name, to, rule, mismatch: mismatchOf(argumentCount, parameters) });
        else if ("unresolved" in to) out.use(owners, token, { kind, name, to: { unresolved: to.unresolved }, rule });
        else out.use(owners, { ...token, replaced: true }, { kind, name, to, rule: "held-function" });
      }
    }
    if (isOpen) out.use(owners, token, { kind, name, to: { unresolved: name }, rule: "value-call" });
  }
}
