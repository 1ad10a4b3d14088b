import type { Facts } from "../contract/facts.ts";
import { FactsBuilder, type Span } from "../shared/facts-builder.ts";
import { firstEndingAfter, SourceCode } from "../shared/source-code.ts";
import { loadGrammar, problemsOf } from "../shared/syntax.ts";
import { codeHandlers } from "./code.ts";
import { declarationHandlers, walkDeclarations } from "./declarations.ts";
import { readDirectives } from "./directives.ts";
import { markSyntax } from "./marks.ts";
import { type Prepared, prepare } from "./source/prepare.ts";
import { Walker } from "./walker.ts";

const HANDLERS = { ...declarationHandlers, ...codeHandlers };

/** Literals, and the prose of dead code and of directives such as `#error`. */
function codeOf({ text, all, directives, conditions }: Prepared): SourceCode {
  let values: Span[] | undefined;
  const findAll = (): Span[] => {
    const prose = directives.flatMap(({ name, tokens: [first], end }) =>
      first && /^(error|warning|pragma)$/.test(name) && first.text !== "once" ? { start: first.start, end } : [],
    );
    const paths = new Set(directives.flatMap(({ name, tokens }) => (name.startsWith("include") ? tokens : [])));
    const literals = all.filter((token) => (token.kind === "text" || token.kind === "number") && !paths.has(token));
    const apart: Span[] = [];
    for (const span of [...conditions.dead, ...prose, ...literals].sort((a, b) => a.start - b.start))
      if (span.start >= (apart.at(-1)?.end ?? 0)) apart.push(span);
    return apart;
  };
  return new SourceCode(text, ({ start, end }) => {
    values ??= findAll();
    const last = firstEndingAfter(values, end);
    return values.slice(firstEndingAfter(values, start), last + Number((values[last]?.start ?? end) < end));
  });
}

/** C is read with the grammar of C++, which has nearly all of it. So a header reads the same for both. */
export async function extractC(text: string, extension: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm");
  const file = prepare(parse, text, extension);
  const { tree } = file;
  const out = new FactsBuilder(text);
  const w = new Walker(out, codeOf(file), HANDLERS, file);
  readDirectives(w);
  walkDeclarations(w, tree.root.children);
  w.readSkippedBefore(Infinity);

  const { facts, lines } = out;
  const { runs, isGuarded, unmatched } = file.conditions;
  // A run starts at the end of its directive's line, and ends where the next directive starts.
  const conditions = runs
    .map(({ start, end, terms }) => ({
      line: lines.line(start) + 1,
      endLine: lines.line(end) - Number(end < text.length),
      terms,
    }))
    .filter(({ line, endLine }) => line <= endLine);
  if (conditions.length > 0) facts.conditions = conditions;
  facts.ambient = true;
  facts.guarded = isGuarded || undefined;
  facts.doc = w.tokens.fileDoc();
  facts.codeHash = w.tokens.hash(
    w.tokens.outside({ start: 0, end: text.length }, w.listed).filter((token) => token.text !== ";"),
  );
  facts.problems.unshift(...problemsOf(tree, lines));
  if (file.unclosed !== undefined) out.cutAt(file.unclosed, "A comment is never closed.");
  if (unmatched[0] !== undefined) out.cutAt(unmatched[0], "An #if and its #endif do not match.");
  markSyntax(out, w.code, tree);
  return out.finish();
}
