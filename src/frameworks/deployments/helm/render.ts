import { asRecord } from "../../../model/data.ts";
import { Limit } from "../../../model/limits.ts";
import { FUNCTIONS, fieldOf, isTrue, printed, UNKNOWN } from "./functions.ts";
import { type Action, type Operand, type Part, type Pipeline, parseTemplate } from "./parse.ts";

// Templates can include themselves, and loop inside loops.
const WORK = new Limit(5_000_000, "characters of one Helm template, with ten for each step");
/** A step takes far longer than a character does, and an endless template should be refused quickly. */
const STEP_COST = 10;
const NESTING = new Limit(30, "nested Helm templates");

/** A piece of the output, and the line of the template that it starts on. */
interface Piece {
  text: string;
  line: number;
  /** It is the template's own text, so its lines are the template's too. */
  isWritten: boolean;
}

interface Scope {
  dot: unknown;
  /** The blocks' variables, innermost first. */
  variables: Map<string, unknown>[];
}

/** Fills a chart's templates in from its values. What takes a cluster, a file or a computation comes out unknown. */
export class Renderer {
  private readonly defined = new Map<unknown, Part[]>();
  private work = 0;
  private depth = 0;

  constructor(templates: Part[][]) {
    for (const part of templates.flat())
      if ("keyword" in part && part.keyword === "define")
        this.defined.set(this.operand(part.pipeline[0]?.[0], { dot: undefined, variables: [] }), part.body);
  }

  /** The text, and for each of its lines the template's. */
  render(template: Part[], root: unknown): { text: string; lines: number[] } {
    this.work = 0;
    const pieces = this.whole(template, root);
    const lines = [1];
    for (const { text, line, isWritten } of pieces)
      for (const [at, written] of text.split("\n").entries()) {
        const source = line + (isWritten ? at : 0);
        if (at > 0) lines.push(source);
        else if (written.trim()) lines[lines.length - 1] = source;
      }
    return { text: pieces.map(({ text }) => text).join(""), lines };
  }

  private whole(parts: Part[], dot: unknown): Piece[] {
    return this.parts(parts, { dot, variables: [new Map([["$", dot]])] });
  }

  private included(parts: Part[] | undefined, dot: unknown): string {
    if (!parts || NESTING.isPassedBy(this.depth + 1)) return UNKNOWN;
    this.depth++;
    const pieces = this.whole(parts, dot);
    this.depth--;
    return pieces.map(({ text }) => text).join("");
  }

  /** Counts the work that a value took. Past the limit, it is nothing. */
  private counted<T>(value: T): T | undefined {
    this.work += STEP_COST + (typeof value === "string" ? value.length : 0);
    return WORK.isPassedBy(this.work) ? undefined : value;
  }

  private parts(parts: Part[], scope: Scope): Piece[] {
    return parts.flatMap((part) => {
      if (this.counted("text" in part ? part.text : part) === undefined) return [];
      return "text" in part ? { ...part, isWritten: true } : this.action(part, scope);
    });
  }

  private action(action: Action, outer: Scope): Piece[] {
    const { keyword, line, variables: names, pipeline, body, otherwise } = action;
    if (keyword === "define") return [];
    if (keyword === "template") {
      const text = this.call(
        "include",
        (pipeline[0] ?? []).map((each) => this.operand(each, outer)),
      );
      return [{ text: printed(text), line, isWritten: false }];
    }
    const value = this.pipeline(pipeline, outer);
    const inside = (dot: unknown, ...values: unknown[]): Scope => ({
      dot,
      variables: [new Map(names.map((name, at) => [name, values.at(at - names.length)])), ...outer.variables],
    });
    if (keyword === "range") {
      const items = Array.isArray(value) ? [...value.entries()] : Object.entries(asRecord(value));
      if (items.length === 0) return this.parts(otherwise, inside(outer.dot));
      return items.flatMap(([key, item]) =>
        this.counted(key) === undefined ? [] : this.parts(body, inside(item, key, item)),
      );
    }
    if (keyword)
      return this.parts(
        isTrue(value) ? body : otherwise,
        inside(keyword === "with" && isTrue(value) ? value : outer.dot, value),
      );
    const [name] = names;
    if (!name) return [{ text: printed(value), line, isWritten: false }];
    outer.variables.find((each) => action.declares || each.has(name))?.set(name, value);
    return [];
  }

  private pipeline(commands: Pipeline, scope: Scope): unknown {
    let piped: unknown[] = [];
    for (const [first, ...rest] of commands) {
      const args = [...rest.map((each) => this.operand(each, scope)), ...piped];
      // A value that is given arguments is a method, such as `.Files.Get`.
      piped = [
        first?.is === "function" ? this.call(first.name, args) : args.length > 0 ? UNKNOWN : this.operand(first, scope),
      ];
    }
    return piped[0];
  }

  private call(name: string, args: unknown[]): unknown {
    const [first, dot] = args;
    if (name === "include") return this.included(this.defined.get(first), dot);
    if (name === "tpl") return this.included(parseTemplate(printed(first)), dot);
    const known = FUNCTIONS.get(name);
    return known ? this.counted(known(...args)) : UNKNOWN;
  }

  private operand(operand: Operand | undefined, scope: Scope): unknown {
    if (operand?.is === "function") return this.call(operand.name, []);
    if (operand?.is !== "path") return operand?.value;
    const { start, fields } = operand;
    if (typeof start !== "string") return fields.reduce(fieldOf, this.pipeline(start, scope));
    return fields.reduce(
      fieldOf,
      start === "." ? scope.dot : scope.variables.find((each) => each.has(start))?.get(start),
    );
  }
}
