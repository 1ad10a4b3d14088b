import type { Expr, Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { keepAssigned } from "../shared/held-values.ts";
import { sourceCodeOf, type ValueSyntax } from "../shared/source-code.ts";
import { methodName } from "../shared/static-types.ts";
import { childOfType, docBlocks, loadGrammar, problemsOf, type SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { codeHandlers } from "./code.ts";
import { declarationHandlers } from "./declarations.ts";
import { markSyntax } from "./marks.ts";
import { parseSource } from "./source.ts";
import { Walker } from "./walker.ts";

const identifiersOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.type === "identifier" ? [node] : (node?.children.flatMap(identifiersOf) ?? []);

const isName = (node: SyntaxNode): boolean => node.type.endsWith("identifier");

interface ReadImport {
  /** What the path names. */
  value: Expr;
  /** The last identifier, unless the import ends in `*`. */
  name?: string;
  isStatic: boolean;
}

function readImport(w: Walker, node: SyntaxNode): ReadImport {
  const ids = identifiersOf(node.children.find(isName));
  const onDemand = node.children.some((each) => each.type === "asterisk");
  const isStatic = node.tokens.includes("static");
  // By convention the package ends before the first capital.
  const capital = ids.findIndex((id, position) => position > 0 && /^\p{Lu}/u.test(w.text(id)));
  const length = capital > 0 ? capital : ids.length - Number(!onDemand) - Number(isStatic);
  const specifier = ids
    .slice(0, length)
    .map((id) => w.text(id))
    .join(".");
  const form = onDemand && length === ids.length ? "all" : undefined;
  const value = ids.slice(length).reduce<Expr>(
    (of, id) => {
      const target: Expr = { is: "member", of, name: w.text(id) };
      if (!isStatic || onDemand || id !== ids.at(-1)) w.out.mention("link", target, w.text(id), id.start, undefined);
      return target;
    },
    { is: "import", import: w.out.import({ specifier, timing: "load", form }, node.start) },
  );
  return { value, name: onDemand ? undefined : w.text(ids.at(-1)), isStatic };
}

/** A simple name is looked for in the file, its single imports, its package, its wildcards, and last among the packages. */
function openScopes(w: Walker, root: SyntaxNode): void {
  const { out } = w;
  const packageOf = (specifier: string): Expr => ({
    is: "import",
    import: out.import({ specifier, timing: "load", silent: true, form: "own" }, 0),
  });
  const imports = root.children.filter((each) => each.type === "import_declaration").map((each) => readImport(w, each));
  let scope: number | undefined;
  for (const opens of [
    packageOf(""),
    ...imports.flatMap(({ value, name }) => (name ? [] : value)),
    packageOf(out.facts.packageName ?? ""),
  ]) {
    scope = out.scope("block", scope);
    out.scopeAt(scope).opens = opens;
  }
  const singles = out.scope("module", scope);
  out.scopeAt(0).parent = singles;
  for (const { value, name, isStatic } of imports) {
    if (name) out.bind(singles, { name, alias: true, value });
    if (name && isStatic && value.is === "member")
      out.bind(singles, { name: methodName(name), alias: true, value: { ...value, name: methodName(name) } });
  }
}

const VALUES: ValueSyntax = {
  types: new Set(
    words(`string_literal character_literal decimal_integer_literal hex_integer_literal octal_integer_literal
    binary_integer_literal decimal_floating_point_literal hex_floating_point_literal annotation_argument_list`),
  ),
  isGiven: (node, parent) =>
    parent.type === "enum_constant"
      ? node.field === "arguments"
      : parent.type === "annotation_type_element_declaration" && node.field === "value",
};

export async function extractJava(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm");
  const tree = parseSource(parse, text);
  const out = new FactsBuilder(text);
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), { ...declarationHandlers, ...codeHandlers });
  w.docs = docBlocks(text, tree.comments);
  const clause = childOfType(tree.root, "package_declaration");
  out.facts.packageName = identifiersOf(clause?.children.find(isName))
    .map((id) => w.text(id))
    .join(".");
  openScopes(w, tree.root);
  for (const each of clause?.children ?? []) if (!isName(each)) w.visit(each);
  for (const each of tree.root.children) if (!/^(package|import|module)_declaration$/.test(each.type)) w.visit(each);
  // Only in `package-info.java` is the comment before the clause more than a licence.
  if (clause && out.facts.declarations.length === 0) out.facts.doc = w.docs.get(clause.start);
  keepAssigned(out, w.assignments);
  out.facts.problems = problemsOf(tree, out.lines);
  markSyntax(out, w.code, tree);
  return out.finish();
}
