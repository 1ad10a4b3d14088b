import { Limit } from "../../../model/limits.ts";
import type { EdgeRule } from "../../../model/rules.ts";
import type { CobolProcedure, CobolProgram, Name, StatementAction } from "../syntax/tree.ts";
import type { Token } from "../text/tokens.ts";
import { type FlowBlock, type FlowStep, fallingThrough, fromTheTop, type Range } from "./flow.ts";
import type { Names } from "./names.ts";
import type { Output, OwnerNames } from "./output.ts";

const RANGE = new Limit(200, "paragraphs in a PERFORM's range", "the later ones have no call from it");

export const ownersOf = (program: CobolProgram, { name, section }: CobolProcedure): OwnerNames => [
  name,
  section?.name,
  program.name,
];

/** How control passes between the paragraphs and sections of one program. */
export class ProcedureLinker {
  private readonly positions: Map<CobolProcedure, number>;
  /** For each procedure, the last one of its section. */
  private readonly sectionEnds: number[] = [];
  private readonly blocks: FlowBlock[];

  constructor(
    private readonly program: CobolProgram,
    private readonly names: Names,
    private readonly out: Output,
    private readonly isComplete: boolean,
  ) {
    const { procedures } = program;
    this.positions = new Map(procedures.map((each, at) => [each, at]));
    for (let at = procedures.length - 1; at >= 0; at--)
      this.sectionEnds[at] = procedures[at + 1]?.kind === "paragraph" ? (this.sectionEnds[at + 1] as number) : at;
    this.blocks = this.sectionEnds.map((sectionEnd) => ({ steps: [], sectionEnd }));
  }

  private positionOf(procedure: CobolProcedure): number {
    return this.positions.get(procedure) as number;
  }

  private lastOf(procedure: CobolProcedure): number {
    const at = this.positionOf(procedure);
    return procedure.kind === "section" ? (this.sectionEnds[at] as number) : at;
  }

  private edge(
    kind: "call" | "flow",
    from: CobolProcedure,
    at: Token,
    to: CobolProcedure,
    name: string,
    rule: EdgeRule,
  ): void {
    const target = this.out.symbolOf(to.name);
    if (target) this.out.use(ownersOf(this.program, from), at, { kind, name, to: target, rule }, to.name);
  }

  /** Draws the call, and gives what it may reach. */
  private call(from: CobolProcedure, name: Name, rule: EdgeRule = "scope"): CobolProcedure[] {
    const { token } = name;
    const found = this.names.procedures(this.program, from, name);
    for (const each of found)
      this.edge("call", from, token, each, token.written, found.length > 1 ? "several-bindings" : rule);
    const to = { unresolved: token.written, absent: this.isComplete };
    if (found.length === 0)
      this.out.use(ownersOf(this.program, from), token, {
        kind: "call",
        name: token.written,
        to,
        rule: "unknown-name",
      });
    return found;
  }

  private perform(from: CobolProcedure, action: Extract<StatementAction, { is: "perform" }>): FlowStep[] {
    const starts = this.call(from, action.first);
    const ends = action.last ? this.call(from, action.last, "perform-range") : starts;
    const [start, end] = [starts[0], ends[0]];
    if (!start) return [];
    const [first, last] = [this.positionOf(start), this.lastOf(end ?? start)];
    const rule = starts.length > 1 || ends.length > 1 ? "several-bindings" : "perform-range";
    const before = end ? this.positionOf(end) : first;
    const between = this.program.procedures.slice(first + 1, Math.min(before, first + RANGE.most + 2));
    // A section stands for its paragraphs, if the range holds all of it.
    const isWithin = ({ section }: CobolProcedure): boolean =>
      section !== undefined && this.positionOf(section) >= first && this.lastOf(section) <= last;
    for (const each of RANGE.cut(between))
      if (!isWithin(each))
        this.edge("call", from, { ...action.first.token, replaced: true }, each, each.name?.written ?? "", rule);
    return [{ is: "perform", first, last }];
  }

  private alter(from: CobolProcedure, { paragraph, to }: Extract<StatementAction, { is: "alter" }>): void {
    const targets = this.call(from, to, "diverted");
    for (const altered of this.names.procedures(this.program, from, paragraph)) {
      for (const target of targets) {
        this.edge("flow", altered, altered.name as Token, target, "ALTER", "diverted");
        this.blocks[this.positionOf(altered)]?.steps.unshift({ is: "jump", to: this.positionOf(target) });
      }
    }
  }

  /** Handles an action if it transfers control. */
  add(from: CobolProcedure, action: StatementAction): void {
    const { steps } = this.blocks[this.positionOf(from)] as FlowBlock;
    if (action.is === "perform") steps.push(...this.perform(from, action));
    else if (action.is === "alter") this.alter(from, action);
    else if (action.is === "jump") {
      for (const each of this.call(from, action.to, action.isHandler ? "diverted" : "scope"))
        steps.push({ is: "jump", to: this.positionOf(each) });
    } else if (!("name" in action || "operand" in action || "tokens" in action)) steps.push(action);
  }

  /** Only a program has a start to follow. */
  addFallingThrough(): void {
    const { procedures } = this.program;
    const [own] = procedures;
    if (!own.name) return;
    const body = procedures.findIndex((each, at) => at > 0 && !each.isDeclarative);
    const handlers = procedures.filter(({ kind, isDeclarative }) => kind === "section" && isDeclarative);
    const starts: Range[] = [
      fromTheTop(handlers.length > 0 && body > 0 ? body : 0),
      ...procedures.flatMap(({ actions }, at) => (actions.some(({ is }) => is === "entry") ? fromTheTop(at) : [])),
      ...handlers.map((each) => ({ first: this.positionOf(each), last: this.lastOf(each) })),
    ];
    for (const each of handlers) this.edge("flow", own, own.name, each, "USE", "diverted");
    for (const { first } of starts.slice(0, starts.length - handlers.length))
      if (first > 0) this.edge("flow", own, own.name, procedures[first] as CobolProcedure, "ENTRY", "fall-through");
    for (const at of [...fallingThrough(this.blocks, starts)].sort((a, b) => a - b)) {
      const [from, to] = [procedures[at] as CobolProcedure, procedures[at + 1] as CobolProcedure];
      const [header, next] = [from.name as Token, to.name as Token];
      const place = next.origin === header.origin ? next : header;
      this.edge("flow", from, place, to, "fall-through", from.hasGap ? "unread-text" : "fall-through");
    }
  }
}
