import { blank, blankRanges } from "../shared/lines.ts";
import type { Parse, SyntaxTree } from "../shared/syntax.ts";
import { DIRECTIVE, type Directives } from "./directives.ts";

const VERBATIM_TEMPLATE = /(?<=\$@"|@\$")(?:[^"{]|""|\{\{|\{[^{}]*\})*(?=")/g;

/** The grammar loses its place at an escaped quote beside a hole. Texts are read from the source, and keep theirs. */
const withoutEscapedQuotes = (code: string): string =>
  code.replace(VERBATIM_TEMPLATE, (inner) =>
    inner.replace(/\{\{|\{[^{}]*\}|""/g, (piece) => (piece === '""' ? "__" : piece)),
  );

/** Newer syntax that the grammar lacks, each with older syntax of the same length that it is read as. */
const REWRITES: [RegExp, (found: string) => string][] = [
  // An empty collection is read as a discard.
  [/(?<=(?:=>|[=:(,]|\s\?|\?\?|\breturn)\s{0,40})\[\]/g, () => "_ "],
  // A comma may end a collection.
  [/(?<=[^\s,[]),(?=\s*\])/g, blank],
  [/\bref(?=\s+partial\s+struct\b)/g, blank],
  [/\ballows\s+ref\s+struct\b/g, (found) => `class${blank(found.slice(5))}`],
  // Something may be assigned through `?.`.
  [/\?(?=(?:\??\.\w+|\??\[\w+\])+\s*(?:[-+*/|&]|\?\?)?=[^=>])/g, blank],
  // `params` may stand before any collection. Modifiers are read from the source.
  [/\bparams(?=\s+[\w.]+<[^(){};=]*>\s+\w+\s*\))/g, () => "in    "],
];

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
    code = REWRITES.reduce((rest, [pattern, older]) => rest.replace(pattern, older), code);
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
