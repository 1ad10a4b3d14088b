import { groupBy, memoize } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { Statement } from "../../../model/linked.ts";
import type { BindingContext, BindingSource, Bound, SymbolAddress } from "../../contract/binder.ts";
import { type CalledProgram, importedBy, programsNamed } from "../binding/targets.ts";
import { JCL_MEMBER, memberNameOf } from "../workspace.ts";
import { DataSets } from "./data-sets.ts";
import { addTransactions, definitionsIn } from "./definitions.ts";
import { type JobStep, type Members, stepsOf } from "./expansion.ts";
import { type JclStatement, placeOf, readJcl } from "./statements.ts";
import { dataOf, hostedPrograms, programOf, sqlOf } from "./utilities.ts";

const CALLED = new Limit(200, "programs that one job step calls", "what the others do to its data sets is missing");

const statementsOf = (source: BindingSource): JclStatement[] => readJcl(source.text()).statements;

const stepsByLine = ({ facts, ids }: BindingSource): Map<number | undefined, string | undefined> =>
  new Map(facts.declarations.map(({ listing }, index) => [listing?.line, ids[index]]));

function membersIn(context: BindingContext): Members {
  const importsOf = memoize((file: string) => importedBy(context, file));
  return (file, name) => {
    const found = importsOf(file)(name, JCL_MEMBER);
    if (!found || found === "system") return undefined;
    return { file: found.source.path, statements: context.perFile(statementsOf, found.source), guessed: found.guessed };
  };
}

/** Joins the steps of one job to the programs that they run, and to their data sets. */
class JobBinder {
  readonly bound: Bound = { uses: [], copied: [], statements: [], entries: [] };
  private readonly dataSets: DataSets;

  constructor(
    private readonly name: string,
    private readonly source: BindingSource,
    private readonly context: BindingContext,
  ) {
    this.dataSets = new DataSets(name);
  }

  /** The step's symbol, or its file if it has none. */
  private addressOf(file: string, { line }: JclStatement): SymbolAddress {
    const source = this.context.source(file);
    return { id: (source && this.context.perFile(stepsByLine, source).get(line)) ?? file, file };
  }

  /** What a program and those that it calls do to each DD name. */
  private readonly accessesFrom = memoize((start: string): Statement<SymbolAddress>[] => {
    const files = new Set([start]);
    for (const file of files)
      for (const called of this.context.effectsOf(file).called)
        if (files.has(called) || !CALLED.isPassedBy(files.size + 1)) files.add(called);
    return [...files].flatMap((file) =>
      this.context.effectsOf(file).statements.filter(({ kind, isUnknown }) => kind === "file" && !isUnknown),
    );
  });

  addStep(file: string, statement: JclStatement): void {
    const to = this.addressOf(file, statement);
    if (to.id !== file)
      this.bound.uses.push({ kind: "flow", from: { id: file, file }, line: statement.line, to, rule: "job-step" });
  }

  /** The file calls the program, as its top-level code. The step leads there too, so that a change names it. */
  private addCall(
    file: string,
    statement: JclStatement,
    name: string,
    { to, rule }: CalledProgram,
    written?: ReturnType<typeof placeOf>,
  ): void {
    const [step, { uses }] = [this.addressOf(file, statement), this.bound];
    uses.push({ kind: "call", from: { id: file, file }, line: statement.line, ...written, name, to, rule });
    if (step.id !== file && "id" in to) uses.push({ kind: "flow", from: step, line: statement.line, name, to, rule });
  }

  private calleesOf(step: JobStep, name: string): CalledProgram[] {
    if (/^\*|[&%]/.test(name)) return [{ to: { unresolved: name }, rule: "value-call" }];
    return programsNamed(this.source, this.context, name.toUpperCase()).map((each) =>
      step.guessed && each.rule === "program-name" ? { ...each, rule: "guessed-path" } : each,
    );
  }

  add(step: JobStep): void {
    const { file, statement, host } = step;
    const { path } = this.source;
    const own = host ?? statement;
    const [by, at] = [this.addressOf(path, own), { file: path, line: own.line }];
    const accesses: Statement<SymbolAddress>[] = [];
    const control = step.definitions.get("SYSTSIN")?.every((each) => each.file === file) ? dataOf(step, "SYSTSIN") : [];
    if (file !== path) this.addStep(file, statement);
    for (const name of [programOf(step), ...hostedPrograms(step)].filter(Boolean)) {
      const written = placeOf([...statement.pieces, ...control], name);
      for (const callee of this.calleesOf(step, name)) {
        if (file !== path && written) this.addCall(file, statement, name, callee, written);
        this.addCall(path, own, name, callee, host ? undefined : written);
        const { to, rule } = callee;
        if (!("id" in to)) continue;
        this.bound.statements.push({
          kind: "step",
          text: [this.name, ...step.path].filter(Boolean).join("."),
          by: to,
          at,
        });
        for (const each of this.accessesFrom(to.file))
          accesses.push(rule === "program-name" ? each : { ...each, doubt: "possible-link" });
      }
    }
    for (const { name, mode, definition, through, doubt } of this.dataSets.of(
      step,
      groupBy(accesses, ({ text }) => text.toUpperCase()),
    )) {
      const line = definition?.file === path ? definition.statement.line : at.line;
      const isPartial = /(?<!&)&(?!&)/.test(name);
      const doubts = doubt ?? (isPartial ? "partial-text" : step.guessed ? "possible-link" : undefined);
      this.bound.statements.push({
        kind: "data set",
        text: name,
        mode,
        by,
        through,
        at: { file: path, line },
        doubt: doubts,
      });
    }
    const sql = sqlOf(step);
    if (sql.length > 0)
      this.bound.statements.push({ kind: "step sql", text: sql.map(({ text }) => text).join("\n"), by, at });
  }
}

export function bindJob(source: BindingSource, context: BindingContext): Bound {
  const statements = context.perFile(statementsOf, source);
  const head = statements.find(({ operation }) => operation === "JOB" || operation === "PROC");
  const name = head?.name || memberNameOf(source.path);
  const { steps, copied } = stepsOf(source.path, statements, membersIn(context));
  const binder = new JobBinder(name, source, context);
  const { bound } = binder;
  for (const statement of statements) binder.addStep(source.path, statement);
  for (const step of steps) binder.add(step);
  addTransactions(
    statements.flatMap(({ data }) => definitionsIn(data)),
    source,
    context,
    bound,
  );
  // A job that only runs the system's utilities is a poor place to start reading.
  const runsOwnCode = bound.statements.some(({ kind }) => kind === "step");
  // Steps that no job includes get their job statement when they are submitted.
  const line = head?.line ?? statements.find(({ operation }) => operation === "EXEC")?.line;
  if (line !== undefined && head?.operation !== "PROC") {
    const [target, seenAt] = [
      { id: source.path, file: source.path },
      { file: source.path, line },
    ];
    bound.statements.push({ kind: "job", text: name, by: target, at: seenAt });
    bound.entries.push({ target, kind: runsOwnCode ? "command" : "main", reason: `is the job ${name}`, seenAt });
  }
  return { ...bound, copied };
}
