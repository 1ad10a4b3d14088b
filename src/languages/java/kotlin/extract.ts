import type { Expr, Facts } from "../../contract/facts.ts";
import { FactsBuilder } from "../../shared/facts-builder.ts";
import { keepAssigned } from "../../shared/held-values.ts";
import { sourceCodeOf, type ValueSyntax } from "../../shared/source-code.ts";
import { methodName } from "../../shared/static-types.ts";
import { child, childOfType, docBlocks, hashNodes, problemsOf, type SyntaxNode } from "../../shared/syntax.ts";
import { declarationHandlers } from "./classes.ts";
import { expressionHandlers } from "./expressions.ts";
import { declareFacade } from "./interop.ts";
import { markSyntax } from "./marks.ts";
import { statementHandlers } from "./statements.ts";
import { parseKotlin } from "./syntax/parse.ts";
import { Walker } from "./walker.ts";

const HANDLERS = { ...declarationHandlers, ...statementHandlers, ...expressionHandlers };

const dotted = (w: Walker, ids: readonly SyntaxNode[]): string => ids.map((id) => w.text(id)).join(".");

/** Gives what an import's path names, and the name that it binds, unless it ends in `*`. */
function readImport(w: Walker, node: SyntaxNode): { value: Expr; name?: string } {
  const alias = child(node, "alias");
  const ids = node.children.filter((each) => each !== alias);
  const onDemand = node.tokens.includes("*");
  // By convention the package ends before the first capital.
  const capital = ids.findIndex((id, position) => position > 0 && /^\p{Lu}/u.test(w.text(id)));
  const length = capital > 0 ? capital : ids.length - Number(!onDemand);
  const form = onDemand && length === ids.length ? "all" : undefined;
  const value = ids.slice(length).reduce<Expr>(
    (of, id) => {
      const target = { is: "member", of, name: w.text(id) } as const;
      const fallback = { ...target, name: methodName(target.name) };
      w.out.call({ kind: "link", target, fallback, name: target.name }, id.start);
      return target;
    },
    {
      is: "import",
      import: w.out.import({ specifier: dotted(w, ids.slice(0, length)), timing: "load", form }, node.start),
    },
  );
  return { value, name: onDemand ? undefined : w.text(alias ?? ids.at(-1)) };
}

/** A name is looked for in the single imports, the file and its package, the wildcards, and last among the packages. */
function openScopes(w: Walker, root: SyntaxNode): void {
  const { out } = w;
  const unwritten = (specifier: string, form = "own"): Expr => ({
    is: "import",
    import: out.import({ specifier, timing: "load", silent: true, form }, 0),
  });
  const imports = root.children.filter(({ type }) => type === "import").map((each) => readImport(w, each));
  let parent: number | undefined;
  for (const opens of [
    unwritten(""),
    unwritten("kotlin", "default"),
    ...imports.flatMap(({ value, name }) => (name ? [] : value)),
  ]) {
    parent = out.scope("block", parent);
    out.scopeAt(parent).opens = opens;
  }
  Object.assign(out.scopeAt(0), { parent, opens: unwritten(out.facts.packageName ?? "") });
  const singles = out.scope("module", 0);
  for (const { value, name } of imports) {
    if (!name) continue;
    out.bind(singles, { name, alias: true, value });
    const isStandard =
      value.is === "member" &&
      value.of.is === "import" &&
      /^(java|kotlin)\./.test(`${out.facts.imports[value.of.import]?.specifier}.`);
    if (!isStandard) w.ownNames.add(name);
  }
  out.facts.exports = out.scope("module");
  w.facade = out.scope("class");
  w.context = { scope: singles, isTopLevel: true };
}

const VALUES: ValueSyntax = {
  types: new Set(["string", "character", "number"]),
  isGiven: ({ field }, { type }) =>
    type === "parameter"
      ? field === "value"
      : field === "arguments" && (type === "annotation" || type === "enum_entry"),
};

const DECLARATIONS = /^(class|function|property|type_alias)$/;

export async function extractKotlin(text: string, extension: string): Promise<Facts> {
  const tree = parseKotlin(text);
  const out = new FactsBuilder(text);
  const w = new Walker(out, sourceCodeOf(text, tree, VALUES), HANDLERS);
  const code = tree.root.children.filter(({ type }) => type !== "package" && type !== "import");
  w.docs = docBlocks(text, tree.comments);
  w.isScript = extension === ".kts";
  out.facts.packageName = dotted(w, childOfType(tree.root, "package")?.children ?? []);
  for (const each of code) if (DECLARATIONS.test(each.type)) w.ownNames.add(w.text(child(each, "name")));
  openScopes(w, tree.root);
  for (const each of code) w.visit(each);
  declareFacade(
    w,
    code.flatMap(({ type, children }) => (type === "file_annotations" ? children : [])),
  );
  const statements = code.filter(({ type }) => !DECLARATIONS.test(type));
  if (statements.length > 0) out.facts.codeHash = hashNodes(w.code, statements);
  if (w.isScript && statements.length > 0) out.facts.main ??= { line: 1, reason: "is a script" };
  keepAssigned(out, w.assignments);
  out.facts.problems = problemsOf(tree, out.lines);
  markSyntax(out, w.code, tree);
  return out.finish();
}
