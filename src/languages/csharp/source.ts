import type { Span } from "../shared/facts-builder.ts";
import { blank, blankRanges } from "../shared/lines.ts";
import type { Parse, SyntaxTree } from "../shared/syntax.ts";

const DIRECTIVE =
  /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|define|undef|nullable|warning|error|line)\b.*/gm;

/** The grammar takes `[]` only after a type, so an empty collection is read as a discard. */
const EMPTY_COLLECTION = /(?<=(?:=>|[=:(,]|\s\?|\?\?|\breturn)\s{0,40})\[\]/g;

const VERBATIM_TEMPLATE = /(?<=\$@"|@\$")(?:[^"{]|""|\{\{|\{[^{}]*\})*(?=")/g;

/** The grammar loses its place at an escaped quote beside a hole. Texts are read from the source, and keep theirs. */
const withoutEscapedQuotes = (code: string): string =>
  code.replace(VERBATIM_TEMPLATE, (inner) =>
    inner.replace(/\{\{|\{[^{}]*\}|""/g, (piece) => (piece === '""' ? "__" : piece)),
  );

export interface ParsedSource {
  tree: SyntaxTree;
  /** The `#if` groups that choose between branches. */
  choices: Span[];
  /** All of them. */
  conditionals: Span[];
}

/** `#if` works on lines and not on declarations, so its lines are blanked and every branch is read. */
export function parseSource(parse: Parse, text: string): ParsedSource {
  const open: { start: number; otherwise?: number }[] = [];
  const conditionals: Span[] = [];
  const groups: (Span & { otherwise: number })[] = [];
  for (const { 1: word, index } of text.matchAll(DIRECTIVE)) {
    const top = open.at(-1);
    if (word === "if") open.push({ start: index });
    else if (top && (word === "else" || word === "elif")) top.otherwise ??= index;
    else if (top && word === "endif") {
      open.pop();
      conditionals.push({ start: top.start, end: index });
      if (top.otherwise !== undefined) groups.push({ start: top.start, otherwise: top.otherwise, end: index });
    }
  }
  let code = text.replace(DIRECTIVE, blank);
  let tree = parse(code);
  if (tree.errors.length > 0) {
    code = code.replace(EMPTY_COLLECTION, "_ ");
    tree = parse(code);
  }
  const unquoted = tree.errors.length > 0 ? withoutEscapedQuotes(code) : code;
  const mended = unquoted === code ? tree : parse(unquoted);
  if (mended.errors.length < tree.errors.length) [code, tree] = [unquoted, mended];
  // Two branches may each hold one half of a construct, such as a class's head. Then only the first is read.
  const suspects = groups.filter(({ start, end }) => tree.errors.some((at) => at >= start - 200 && at <= end + 200));
  for (const chosen of [suspects, groups]) {
    if (tree.errors.length === 0 || chosen.length === 0) continue;
    const retried = parse(
      chosen.reduce((rest, { otherwise, end }) => blankRanges(rest, [{ start: otherwise, end }]), code),
    );
    if (retried.errors.length < tree.errors.length) tree = retried;
  }
  return { tree, choices: groups, conditionals };
}
