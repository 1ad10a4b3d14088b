import type { Span } from "../../shared/facts-builder.ts";
import { firstEndingAfter } from "../../shared/source-code.ts";
import type { Parse, SyntaxTree } from "../../shared/syntax.ts";
import type { DeclarationRange } from "./declarations.ts";
import type { MaskedSource } from "./masked-source.ts";

/** Each failing declaration is parsed alone. A file with more of them than this is no C. */
const MOST_TRIES = 3000;

/**
 * Parses a masked source. One syntax error may make the grammar lose all that follows. In that case each
 * declaration that fails alone is hidden, or only its body if that is enough, and the rest is parsed again.
 */
export function parseMasked(parse: Parse, d: MaskedSource, extents: DeclarationRange[]): SyntaxTree {
  const tree = parse(d.spell());
  if (tree.errors.length === 0) return tree;
  const spans = extents.map(
    ({ from, to }): Span => ({ start: d.tokens[from]?.start ?? 0, end: d.tokens[to - 1]?.end ?? 0 }),
  );
  const spreads = ({ start, end }: Span): boolean => end > (spans[firstEndingAfter(spans, start)]?.end ?? Infinity);
  // A brace that is taken for missing moves the end of a function or class, with no error's node to show it.
  const isLost = tree.nodes.some(
    (node) => (node.type === "ERROR" || node.type === "compound_statement") && spreads(node),
  );
  if (!isLost || extents.length > MOST_TRIES) return tree;

  const failures: number[] = [];
  for (const [index, { from, to, isMember }] of extents.entries()) {
    const fails = (): boolean =>
      parse(isMember ? `struct x{${d.spell(from, to)}};` : d.spell(from, to)).errors.length > 0;
    if (!fails()) continue;
    failures.push(spans[index]?.start ?? 0);
    const body = d.text(to - 1) === "}" ? d.partner(to - 1) : -1;
    if (body > from) d.hide(body + 1, to - 1, "code");
    if (body <= from || fails()) d.hide(from, to, "code");
  }
  const retried = parse(d.spell());
  return { ...retried, errors: [...failures, ...retried.errors].sort((a, b) => a - b) };
}
