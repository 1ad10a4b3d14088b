import type { Problem } from "../../../model/graph.ts";
import type { LinePiece } from "../text/lines.ts";

export interface JclStatement {
  /** In capitals, as is the operation. Empty where it has none. */
  name: string;
  operation: string;
  /** The operand field of each of its lines. */
  pieces: LinePiece[];
  line: number;
  endLine: number;
  /** The in-stream data that follows a `DD`. */
  data: LinePiece[];
}

export interface Jcl {
  statements: JclStatement[];
  comments: Map<number, string>;
  problems: Problem[];
}

const OPERATIONS =
  /^(JOB|EXEC|DD|PROC|PEND|SET|INCLUDE|JCLLIB|IF|ELSE|ENDIF|OUTPUT|EXPORT|CNTL|ENDCNTL|COMMAND|XMIT|SCHEDULE|NOTIFY|PRINTDEV)$/;
const [LAST_COLUMN, CARD] = [71, 80];

/** A line that is longer than 80 columns is not in card format, so nothing is cut off it. */
const cut = (line: string, last: number): string => (line.trimEnd().length > CARD ? line : line.slice(0, last));

export const operandsOf = ({ pieces }: JclStatement): string => pieces.map(({ text }) => text).join("");

/** Splits at the commas outside brackets and quotes. */
export function listOf(text: string): string[] {
  const items: string[] = [];
  let [depth, quoted, start] = [0, false, 0];
  for (let at = 0; at <= text.length; at++) {
    const char = text[at];
    if (char === "'") quoted = !quoted;
    else if (char === undefined || (char === "," && depth === 0 && !quoted)) {
      items.push(text.slice(start, at));
      start = at + 1;
    } else if (!quoted) depth += Number(char === "(") - Number(char === ")");
  }
  return items;
}

/** The keyword parameters in capitals, and under "" the first positional one. */
export function parametersOf(operands: string): Map<string, string> {
  const parameters = new Map<string, string>();
  for (const [at, item] of listOf(operands).entries()) {
    const keyword = /^([\w#$@.]+)=/.exec(item)?.[1];
    if (keyword) parameters.set(keyword.toUpperCase(), item.slice(keyword.length + 1));
    else if (at === 0) parameters.set("", item);
  }
  return parameters;
}

export const unwrapped = (value: string): string => value.replace(/^\((.*)\)$/s, "$1").replace(/^'(.*)'$/s, "$1");

/** The procedure that an `EXEC` runs, or the member that an `INCLUDE` reads. */
export function memberOf(operation: string, parameters: Map<string, string>): string | undefined {
  if (operation === "INCLUDE") return parameters.get("MEMBER");
  return operation === "EXEC" && !parameters.has("PGM") ? (parameters.get("PROC") ?? parameters.get("")) : undefined;
}

/** Where a name is written among some lines. */
export function placeOf(pieces: LinePiece[], name: string): { line: number; column: number } | undefined {
  for (const { text, line, column } of pieces)
    for (const match of text.matchAll(/[\w#$@&-]+/g))
      if (match[0] === name) return { line, column: column + match.index };
  return undefined;
}

class JclReader {
  readonly jcl: Jcl = { statements: [], comments: new Map(), problems: [] };
  private at = 0;

  constructor(private readonly lines: string[]) {}

  private complain(line: number, message: string): void {
    this.jcl.problems.push({ line, message });
  }

  /** Reads an operand field, which ends at a space outside quotes, and those of the lines that continue it. */
  private operands(statement: JclStatement, firstColumn: number): void {
    let [column, quoted] = [firstColumn, false];
    for (;;) {
      const line = cut(this.lines[this.at++] ?? "", LAST_COLUMN);
      let end = column;
      for (; end < line.length && (quoted || /\S/.test(line[end] as string)); end++)
        if (line[end] === "'") quoted = !quoted;
      const isCondition = statement.operation === "IF";
      const text = isCondition ? line.slice(column).trimEnd() : line.slice(column, end);
      statement.pieces.push({ text, line: this.at, column });
      statement.endLine = this.at;
      if (isCondition ? /\bTHEN\b/i.test(text) : !quoted && !text.endsWith(",")) return;
      let next = this.at;
      while (this.lines[next]?.startsWith("//*")) next++;
      const indent = /^\/\/\s+(?=\S)/.exec(this.lines[next] ?? "")?.[0];
      if (!indent) {
        this.complain(this.at, quoted ? "A quote is never closed." : "The statement is not continued.");
        return;
      }
      [this.at, column] = [next, indent.length];
    }
  }

  /** Only `DD DATA`, or a delimiter of its own, lets data hold lines that look like statements. */
  private data(statement: JclStatement, parameters: Map<string, string>): void {
    const delimiter = unwrapped(parameters.get("DLM") ?? "") || "/*";
    const holdsStatements = parameters.get("")?.toUpperCase() === "DATA";
    for (; this.at < this.lines.length; this.at++) {
      const line = this.lines[this.at] as string;
      if (line.startsWith("//") && !holdsStatements && !line.startsWith(delimiter)) return;
      if (line.startsWith(delimiter)) {
        this.at++;
        return;
      }
      if (!line.trim()) continue;
      statement.data.push({ text: cut(line, LAST_COLUMN + 1), line: this.at + 1, column: 0 });
      statement.endLine = this.at + 1;
    }
  }

  private statement(line: string): void {
    const [head = "", name = "", operation = ""] = /^\/\/(\S*)\s*(\S*)\s*/.exec(line) ?? [];
    const start = this.at + 1;
    const statement: JclStatement = {
      name: name.toUpperCase(),
      operation: operation.toUpperCase(),
      pieces: [],
      line: start,
      endLine: start,
      data: [],
    };
    if (!OPERATIONS.test(statement.operation)) {
      // A mark in column 72 continues the remark of the line before.
      const isRemark = !name && this.lines[this.at - 1]?.[LAST_COLUMN]?.trim();
      if ((name || operation) && !isRemark) this.complain(start, "This is no JCL statement.");
      this.at++;
      return;
    }
    this.jcl.statements.push(statement);
    if (/^(PEND|ELSE|ENDIF)$/.test(statement.operation)) this.at++;
    else this.operands(statement, head.length);
    const parameters = parametersOf(operandsOf(statement));
    if (statement.operation === "DD" && /^(\*|DATA)$/i.test(parameters.get("") ?? "")) this.data(statement, parameters);
  }

  read(): Jcl {
    const { lines, jcl } = this;
    while (this.at < lines.length) {
      const line = cut(lines[this.at] as string, LAST_COLUMN);
      if (line.startsWith("//*")) jcl.comments.set(++this.at, line.slice(3));
      else if (line.startsWith("//")) this.statement(line);
      else if (/^(<{7}|>{7}) /.test(line)) this.complain(++this.at, "It has conflict markers.");
      else this.at++;
    }
    if (jcl.statements.length + jcl.comments.size === 0 && lines.some((line) => line.trim()))
      this.complain(1, "It holds no JCL statement.");
    return jcl;
  }
}

export const readJcl = (text: string): Jcl => new JclReader(text.split("\n")).read();
