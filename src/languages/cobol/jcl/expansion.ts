import { append } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { LinePiece } from "../text/lines.ts";
import { type JclStatement, memberOf, operandsOf, parametersOf, unwrapped } from "./statements.ts";

/** A statement, with the file that it is in. */
export interface StatementInFile {
  file: string;
  statement: JclStatement;
}

export interface DataDefinition extends StatementInFile {
  parameters: Map<string, string>;
  data: LinePiece[];
}

/** A step that runs a program, once procedures are in place and symbols have their values. */
export interface JobStep extends StatementInFile {
  /** The statement of the job itself that brings it in, if it is not one of the job's own. */
  host?: JclStatement;
  /** Its name, after those of the steps that run its procedure. */
  path: string[];
  parameters: Map<string, string>;
  /** A name has several where data sets are concatenated. */
  definitions: Map<string, DataDefinition[]>;
  /** Another member of that name may have been meant. */
  guessed: boolean;
}

export type Members = (
  file: string,
  name: string,
) => { file: string; statements: JclStatement[]; guessed: boolean } | undefined;

const STATEMENTS = new Limit(200_000, "statements in a job with its procedures", "its later steps are not read");
/** z/OS allows no deeper nesting of procedures. */
const DEPTH = new Limit(15, "JCL members that each bring in the next", "the deeper ones are not read");
const LONGEST_OPERANDS = 4000;

/** Sets apart the procedures that a job defines for itself. A file that is one procedure has none. */
export function inStreamProcedures(statements: JclStatement[]): {
  procedures: Map<string, JclStatement[]>;
  rest: JclStatement[];
} {
  const [procedures, rest] = [new Map<string, JclStatement[]>(), [] as JclStatement[]];
  let [inJob, current] = [false, rest];
  for (const statement of statements) {
    inJob ||= statement.operation === "JOB";
    if (statement.operation === "PROC" && inJob) {
      current = [];
      procedures.set(statement.name, current);
    }
    current.push(statement);
    if (statement.operation === "PEND") current = rest;
  }
  return { procedures, rest };
}

/** `&&` starts the name of a temporary data set, and a period ends a symbol. */
const substituted = (text: string, symbols: ReadonlyMap<string, string>): string =>
  text
    .slice(0, LONGEST_OPERANDS)
    .replace(
      /&&|&([A-Z#$@][\w#$@]*)\.?/gi,
      (written, name?: string) => symbols.get(name?.toUpperCase() ?? "")?.slice(0, 255) ?? written,
    );

interface Frame extends Pick<JobStep, "file" | "host" | "path" | "guessed"> {
  symbols: Map<string, string>;
  /** The values that the calling `EXEC` gives, which no default replaces. */
  given: ReadonlyMap<string, string>;
  open: JclStatement[][];
}

class JobExpander {
  readonly steps: JobStep[] = [];
  readonly copied = new Set<string>();
  private spent = 0;
  /** The steps that a `DD` may add to: one, or all of a procedure's. */
  private latest: JobStep[] = [];
  private target: { step: JobStep | undefined; name: string; position: number } = {
    step: undefined,
    name: "",
    position: 0,
  };

  constructor(
    private readonly members: Members,
    private readonly job: { file: string; procedures: Map<string, JclStatement[]> },
  ) {}

  private define(placed: StatementInFile, parameters: Map<string, string>, symbols: Frame["symbols"]): void {
    const { name, data } = placed.statement;
    const [own = "", stepName] = name.split(".").reverse();
    const step = stepName ? this.latest.findLast(({ statement }) => statement.name === stepName) : this.target.step;
    this.target = name ? { step, name: own, position: 0 } : { ...this.target, position: this.target.position + 1 };
    if (!step) return;
    const lines = data.map((each) =>
      parameters.has("SYMBOLS") ? { ...each, text: substituted(each.text, symbols) } : each,
    );
    const overridden = step.definitions.get(this.target.name)?.[this.target.position];
    if (!overridden) append(step.definitions, this.target.name, { ...placed, parameters, data: lines });
    else if (operandsOf(placed.statement)) {
      const kept = [...overridden.parameters].filter(
        ([key]) => key !== "" && !(parameters.has("") && key.startsWith("DSN")),
      );
      Object.assign(overridden, placed, { parameters: new Map([...kept, ...parameters]), data: lines });
    }
  }

  private bringIn(statement: JclStatement, parameters: Map<string, string>, name: string, frame: Frame): void {
    const isCall = statement.operation === "EXEC";
    const inStream = isCall ? this.job.procedures.get(name.toUpperCase()) : undefined;
    const member = inStream
      ? { file: this.job.file, statements: inStream, guessed: false }
      : this.members(frame.file, name);
    const first = this.steps.length;
    if (member && !frame.open.includes(member.statements) && !DEPTH.isPassedBy(frame.open.length)) {
      if (!inStream) this.copied.add(member.file);
      const given = new Map([...parameters].map(([key, value]) => [key, value.replace(/^'(.*)'$/s, "$1")]));
      this.spent += frame.symbols.size;
      this.read(member.statements, {
        ...frame,
        file: member.file,
        host: frame.host ?? statement,
        guessed: frame.guessed || member.guessed,
        open: [...frame.open, member.statements],
        ...(isCall && { path: [...frame.path, statement.name], symbols: new Map([...frame.symbols, ...given]), given }),
      });
    }
    if (!isCall) return;
    this.latest = this.steps.slice(first);
    this.target = { step: this.latest[0], name: "", position: 0 };
    for (const [at, step] of this.latest.entries()) {
      const parm = parameters.get(`PARM.${step.statement.name}`) ?? (at === 0 ? parameters.get("PARM") : undefined);
      if (parm !== undefined) step.parameters.set("PARM", parm);
    }
  }

  read(statements: JclStatement[], frame: Frame): void {
    const { file, host, guessed, symbols, given } = frame;
    for (const statement of statements) {
      this.spent += 1 + (statement.name.includes(".") ? this.latest.length : 0);
      if (STATEMENTS.isPassedBy(this.spent)) return;
      const { operation, name } = statement;
      const parameters = parametersOf(substituted(operandsOf(statement), symbols));
      const member = memberOf(operation, parameters);
      if (member !== undefined) this.bringIn(statement, parameters, member, frame);
      else if (operation === "DD") this.define({ file, statement }, parameters, symbols);
      else if (operation === "SET" || operation === "PROC") {
        for (const [key, value] of parameters)
          if (key && !given.has(key)) symbols.set(key, value.startsWith("'") ? unwrapped(value) : value);
      } else if (operation === "EXEC") {
        const step: JobStep = {
          file,
          statement,
          host,
          guessed,
          path: [...frame.path, name],
          parameters,
          definitions: new Map(),
        };
        this.steps.push(step);
        [this.latest, this.target] = [[step], { step, name: "", position: 0 }];
      }
    }
  }
}

/** The steps of a job, or of a procedure with its defaults, in their order. */
export function stepsOf(
  file: string,
  statements: JclStatement[],
  members: Members,
): { steps: JobStep[]; copied: string[] } {
  const { procedures, rest } = inStreamProcedures(statements);
  const expander = new JobExpander(members, { file, procedures });
  expander.read(rest, { file, path: [], guessed: false, symbols: new Map(), given: new Map(), open: [statements] });
  return { steps: expander.steps, copied: [...expander.copied] };
}
