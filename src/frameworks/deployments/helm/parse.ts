// The syntax of Go's templates: https://pkg.go.dev/text/template

export type Operand =
  | { is: "constant"; value: unknown }
  /** `start` is `.`, a variable, or a pipeline in brackets. */
  | { is: "path"; start: string | Pipeline; fields: string[] }
  | { is: "function"; name: string };

/** Commands, each of which is given what the one before it gave. */
export type Pipeline = Operand[][];

export interface Action {
  /** Empty for one that prints or assigns. */
  keyword: string;
  line: number;
  variables: string[];
  /** Its variables are new ones, and not those of a block around it. */
  declares: boolean;
  pipeline: Pipeline;
  body: Part[];
  otherwise: Part[];
}

export type Part = Action | { text: string; line: number };

const ACTION = /\{\{(-\s)?\s*(?:\/\*[\s\S]*?\*\/|((?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?))\s*?(\s-)?\}\}/g;
const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|\)[\w.]*|[(|]|[^\s()|"`]+/g;
const HEAD =
  /^(else\b\s*)?(?:(if|with|range|define|template|block|end)\b\s*)?(?:(\$\w*(?:\s*,\s*\$\w+)?)\s*(:?=))?([\s\S]*)$/;
const CONSTANTS = new Map<string, unknown>(Object.entries({ true: true, false: false, nil: undefined }));

function operandOf(token: string): Operand {
  if (token.startsWith('"'))
    return { is: "constant", value: token.slice(1, -1).replace(/\\(.)/g, (_, next) => (next === "n" ? "\n" : next)) };
  if (token.startsWith("`")) return { is: "constant", value: token.slice(1, -1) };
  if (/^-?\d/.test(token)) return { is: "constant", value: Number(token) };
  if (CONSTANTS.has(token)) return { is: "constant", value: CONSTANTS.get(token) };
  const [start = "", ...fields] = token.split(".");
  return /^[.$]/.test(token)
    ? { is: "path", start: start || ".", fields: fields.filter(Boolean) }
    : { is: "function", name: token };
}

function pipelineOf(source: string): Pipeline {
  const open: Pipeline[] = [[[]]];
  for (const [token] of source.matchAll(TOKEN)) {
    const inner = token.startsWith(")") && open.length > 1 ? open.pop() : undefined;
    const commands = open.at(-1) as Pipeline;
    if (token === "(") open.push([[]]);
    else if (token === "|") commands.push([]);
    else
      commands.at(-1)?.push(inner ? { is: "path", start: inner, fields: token.split(".").slice(1) } : operandOf(token));
  }
  return open[0] as Pipeline;
}

export function parseTemplate(source: string): Part[] {
  const top: Part[] = [];
  /** An `else if` is a block inside the `else`, which the same `end` closes. */
  const open: { action: Action; into: Part[]; isChained: boolean }[] = [];
  const add = (part: Part): unknown => (open.at(-1)?.into ?? top).push(part);
  let [offset, line, trimsNext] = [0, 1, false];
  const pass = (text: string): void => {
    line += text.split("\n").length - 1;
  };
  function addText(written: string, trimsEnd: boolean): void {
    const rest = trimsNext ? written.trimStart() : written;
    pass(written.slice(0, written.length - rest.length));
    add({ text: trimsEnd ? rest.trimEnd() : rest, line });
    pass(rest);
  }

  for (const { 0: whole, 1: left, 2: inside, 3: right, index } of source.matchAll(ACTION)) {
    addText(source.slice(offset, index), left !== undefined);
    const [, isElse, keyword = "", variables, operator, rest = ""] = HEAD.exec(inside ?? "") ?? [];
    const innermost = open.at(-1);
    if (isElse && innermost) innermost.into = innermost.action.otherwise;
    if (keyword === "end") while (open.pop()?.isChained);
    else if (keyword || rest) {
      const names = variables?.split(/\s*,\s*/) ?? [];
      const action: Action = {
        keyword,
        line,
        variables: names,
        declares: operator === ":=",
        pipeline: pipelineOf(rest),
        body: [],
        otherwise: [],
      };
      add(action);
      if (keyword && keyword !== "template") open.push({ action, into: action.body, isChained: isElse !== undefined });
    }
    pass(whole);
    [offset, trimsNext] = [index + whole.length, right !== undefined];
  }
  addText(source.slice(offset), false);
  return top;
}
