import { append } from "../../model/collections.ts";
import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { hashNodes, loadGrammar, problemsOf, type SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { blockCommentText } from "../shared/text.ts";
import { codeHandlers } from "./code.ts";
import { bindStandIns } from "./conditions.ts";
import { implementationHandlers } from "./implementations.ts";
import { itemHandlers } from "./items.ts";
import { macroHandlers } from "./macros.ts";
import { markSyntax } from "./marks.ts";
import { bindCrates, moduleHandlers, separateNamespaces } from "./modules.ts";
import { Walker } from "./walker.ts";

const HANDLERS = { ...codeHandlers, ...itemHandlers, ...implementationHandlers, ...macroHandlers, ...moduleHandlers };

/** Doc comments by the offset of the code that follows them, and the file's own. */
function readDocs(
  text: string,
  code: string,
  comments: readonly SyntaxNode[],
): { docs: Map<number, string>; own?: string } {
  const runs = new Map<number, string[]>();
  const space = /\s*/y;
  const firstItem = /^(\s|#!\[.*\])*/.exec(code)?.[0].length ?? 0;
  let next = -1;
  for (const { start, end } of comments) {
    const comment = text.slice(start, end).trimEnd();
    const mark = /^(\/\/[/!](?!\/)|\/\*[*!](?![*/]))/.exec(comment)?.[0];
    if (!mark || (mark.endsWith("!") && start > firstItem)) continue;
    if (next < end) {
      space.lastIndex = end;
      next = end + (space.exec(code)?.[0].length ?? 0);
    }
    const key = mark.endsWith("!") ? -1 : next;
    const line = mark[1] === "/" ? comment.slice(3).replace(/^ /, "") : (blockCommentText(comment.slice(3, -2)) ?? "");
    append(runs, key, line);
  }
  const docs = new Map([...runs].map(([at, lines]) => [at, lines.join("\n").trim()]));
  return { docs, own: docs.get(-1) || undefined };
}

/** The grammar lacks `unsafe extern` blocks and their `safe` items. Neither word changes what a name means. */
const withoutSafety = (text: string): string =>
  text.replace(/\bunsafe(?=\s+extern\s*("[^"\n]*"\s*)?\{)|\bsafe(?= +(fn|static)\b)/g, (word) =>
    " ".repeat(word.length),
  );

const VALUES: ValueSyntax = {
  types: new Set(words(`string_literal raw_string_literal char_literal integer_literal float_literal`)),
  isGiven: (node, parent) => parent.type === "attribute" && node.field !== undefined,
};

export async function extractRust(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm");
  const tree = parse(withoutSafety(text));
  const out = new FactsBuilder(text);
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), HANDLERS);
  const { docs, own } = readDocs(text, w.code, tree.comments);
  Object.assign(w, { docs, parse });
  Object.assign(out.facts, { doc: own, implementations: [], problems: problemsOf(tree, out.lines) });
  out.scopeAt(0).parent = w.prelude;
  w.each(tree.root.children);
  out.facts.codeHash = hashNodes(
    w.code,
    tree.root.children.filter(({ type }) =>
      /^(macro_invocation|expression_statement|inner_attribute_item)$/.test(type),
    ),
  );
  separateNamespaces(w);
  bindStandIns(w);
  bindCrates(w);
  markSyntax(out, w.code, tree);
  return out.finish();
}
