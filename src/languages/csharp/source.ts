import { blank, blankRanges } from "../shared/lines.ts";
import type { Parse, SyntaxTree } from "../shared/syntax.ts";
import { DIRECTIVE, type Directives } from "./directives.ts";

/** The grammar takes `[]` only after a type, so an empty collection is read as a discard. */
const EMPTY_COLLECTION = /(?<=(?:=>|[=:(,]|\s\?|\?\?|\breturn)\s{0,40})\[\]/g;

const VERBATIM_TEMPLATE = /(?<=\$@"|@\$")(?:[^"{]|""|\{\{|\{[^{}]*\})*(?=")/g;

/** The grammar loses its place at an escaped quote beside a hole. Texts are read from the source, and keep theirs. */
const withoutEscapedQuotes = (code: string): string =>
  code.replace(VERBATIM_TEMPLATE, (inner) =>
    inner.replace(/\{\{|\{[^{}]*\}|""/g, (piece) => (piece === '""' ? "__" : piece)),
  );

/** The grammar takes `ref` only directly before `struct`, and nothing is assigned through `?.`. */
const UNREAD_MARKS = /\bref(?=\s+partial\s+struct\b)|\?(?=(?:\??\.\w+|\??\[\w+\])+\s*(?:[-+*/|&]|\?\?)?=[^=>])/g;

const EXTENSION_HEAD = /\bextension(\s*(?:<[^<>(){};]*>\s*)?)\(((?:[^(){};]|\([^(){};]*\))*)\)(?=\s*(?:\{|where\b))/g;

/** The grammar has no extension blocks. One is read as a class with its receiver as a parameter, or else as a base. */
const withExtensionsAsClasses = (code: string): string =>
  code.replace(EXTENSION_HEAD, (_, generics: string, receiver: string) =>
    /[\w>\]?)]\s+@?\w+\s*$/.test(receiver) ? `class ___${generics}(${receiver})` : `class ___${generics}:${receiver} `,
  );

/** `#if` works on lines and not on declarations, so its lines are blanked and every branch is read. */
export function parseSource(parse: Parse, text: string, groups: Directives["choices"] = []): SyntaxTree {
  let code = withExtensionsAsClasses(text.replace(DIRECTIVE, blank));
  let tree = parse(code);
  if (tree.errors.length > 0) {
    code = code.replace(EMPTY_COLLECTION, "_ ").replace(UNREAD_MARKS, blank);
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
  return tree;
}
