import type { Span } from "../facts-builder.ts";

// Template languages differ in their grammars, but name other templates alike: by strings, joined or chosen between.

export interface TemplateToken extends Span {
  text: string;
}

/** Stands for a piece of a text that is only known when the template is rendered. */
const HOLE = "\0";

const TOKEN = /"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|\d[\w.]*|[\p{L}_$][\p{L}\d_$]*|\?[.?:]|\|\||[=-]>|\S/gu;

export const tokensIn = (text: string, { start, end }: Span): TemplateToken[] =>
  [...text.slice(start, end).matchAll(TOKEN)].map(({ 0: written, index }) => ({
    text: written,
    start: start + index,
    end: start + index + written.length,
  }));

export const isString = (token: TemplateToken | undefined): boolean => /^["'][\s\S]/.test(token?.text ?? "");

export const isWord = (token: TemplateToken | undefined): boolean => /^[\p{L}_$]/u.test(token?.text ?? "");

const depthChange = ({ text }: TemplateToken): number => (/^[([{]$/.test(text) ? 1 : /^[)\]}]$/.test(text) ? -1 : 0);

/** The runs of tokens between the separators that stand in no bracket. */
function split(tokens: TemplateToken[], ...separators: string[]): TemplateToken[][] {
  const runs: TemplateToken[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth === 0 && separators.includes(token.text)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs;
}

const OPERATORS = /^(if|else|and|or|not|in|is)$/;
/** No template's name is written with more tokens, or in more brackets. */
const [LONGEST_ARGUMENT, DEEPEST_ARGUMENT] = [60, 4];

const isOperand = (token: TemplateToken): boolean =>
  isString(token) || /^\d/.test(token.text) || (isWord(token) && !OPERATORS.test(token.text));

/** The argument that starts at a token. It ends at a comma, at its call's bracket, or where another starts without one. */
export function argumentAt(tokens: TemplateToken[], start: number): TemplateToken[] {
  const rest = tokens.slice(start, start + LONGEST_ARGUMENT);
  let depth = 0;
  const end = rest.findIndex((token, at) => {
    const before = rest[at - 1];
    const follows = depth === 0 && before && (isOperand(before) || depthChange(before) < 0) && isOperand(token);
    depth += depthChange(token);
    return follows || depth < 0 || (depth === 0 && token.text === ",");
  });
  return end < 0 ? rest : rest.slice(0, end);
}

/** Django joins texts with a filter, `a|add:b`. */
const withPlainJoins = (tokens: TemplateToken[]): TemplateToken[] =>
  tokens.flatMap((token, at) => {
    const isJoin = (first: number): boolean => ["|", "add", ":"].every((text, n) => tokens[first + n]?.text === text);
    return isJoin(at) ? { ...token, text: "+" } : isJoin(at - 1) || isJoin(at - 2) ? [] : token;
  });

const contentOf = ({ text }: TemplateToken): string =>
  text.startsWith('"') ? text.slice(1, -1).replace(/[#{]\{?\$?[^}]*\}|\$\w+(->\w+)?/g, HOLE) : text.slice(1, -1);

function branchesOf(tokens: TemplateToken[]): TemplateToken[][] {
  const inner = tokens.slice(1, -1);
  const isBracketed =
    /^[([]$/.test(tokens[0]?.text ?? "") && split(tokens, ")", "]").at(0)?.length === inner.length + 1;
  if (isBracketed) return split(inner, ",");
  if (split(tokens, "?").length > 1) return split(tokens, ":").map((run) => split(run, "?").at(-1) ?? []);
  return split(tokens, "else", "or", "??", "?:").map((run) => split(run, "if")[0] ?? []);
}

/** The texts that an expression may be, with a hole for each piece that is not written out. None that is only a hole. */
export function textsOf(tokens: TemplateToken[], joins: string[], depth = 0): string[] {
  const branches = branchesOf(tokens);
  if (branches[0]?.length !== tokens.length)
    return depth < DEEPEST_ARGUMENT ? branches.flatMap((each) => textsOf(each, joins, depth + 1)) : [];
  const pieces = split(withPlainJoins(tokens), ...joins).map(([only, ...rest]) =>
    only && isString(only) && rest.length === 0 ? contentOf(only) : HOLE,
  );
  const text = pieces.join("").replace(/\0+/g, HOLE);
  return text === HOLE || text === "" ? [] : [text];
}
