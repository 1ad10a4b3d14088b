import type { Expr, Import } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { oneLine } from "../shared/text.ts";
import { type Handlers, plainString, type Walker } from "./walker.ts";

const dotted = (w: Walker, node: SyntaxNode | undefined): string => w.text(node).replace(/[\s\\]/g, "");

function request(w: Walker, statement: SyntaxNode, module: SyntaxNode | undefined, more: Partial<Import> = {}): number {
  return w.out.import(
    { specifier: dotted(w, module), timing: w.context.timing, optional: w.context.guarded, ...more },
    statement.start,
    module,
  );
}

function parts(node: SyntaxNode): { path: SyntaxNode | undefined; alias: SyntaxNode | undefined } {
  return node.type === "aliased_import"
    ? { path: child(node, "name"), alias: child(node, "alias") }
    : { path: node, alias: undefined };
}

/** `importlib.import_module(…)`, known by its name alone. */
export function dynamicImport(w: Walker, [first, ...rest]: readonly SyntaxNode[]): Expr | undefined {
  if (!first) return undefined;
  const timing = w.context.timing === "load" ? "load" : "deferred";
  const specifier = plainString(w, first);
  // A relative name starts from the package that is given, which is known where that is the file's own.
  const anchor = w.text(rest[0]).replace(/^package\s*=\s*/, "");
  if (specifier && (!specifier.startsWith(".") || /^(__package__|__spec__\.parent)$/.test(anchor)))
    return { is: "import", import: w.out.import({ specifier, timing, form: "dynamic" }, first.start, first) };
  w.out.import({ specifier: oneLine(w.text(first)), timing, computed: true }, first.start);
  return UNKNOWN;
}

export const importHandlers: Handlers = {
  import_statement: (w, node) => {
    for (const { path, alias } of childrenAt(node, "name").map(parts)) {
      let index = request(w, node, path);
      const [top = "", ...below] = dotted(w, path).split(".");
      // `import a.b` loads `a.b` but binds `a`.
      if (!alias && below.length > 0)
        index = w.out.import({ specifier: top, timing: w.context.timing, silent: true }, node.start);
      w.bind({ name: alias ? w.text(alias) : top, alias: true, value: { is: "import", import: index } }, node.end);
    }
  },
  import_from_statement: (w, node) => {
    const module = child(node, "module_name");
    if (node.children.some((each) => each.type === "wildcard_import")) {
      w.out.wildcard(w.context.body, {
        of: { is: "import", import: request(w, node, module) },
        at: node.end,
        until: w.context.until,
      });
    }
    for (const { path, alias } of childrenAt(node, "name").map(parts)) {
      const member = w.text(path);
      const value: Expr = { is: "import", import: request(w, node, module, { member }), name: member };
      if (member === "TYPE_CHECKING") w.typeCheckingNames.add(w.text(alias ?? path));
      w.bind({ name: w.text(alias ?? path), alias: true, value }, node.end);
      w.out.mention("link", value, member, path?.start ?? node.start, w.context.owner);
    }
  },
  future_import_statement: () => UNKNOWN,
};
