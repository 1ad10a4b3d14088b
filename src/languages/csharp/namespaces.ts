import type { Binding, Expr } from "../contract/facts.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { GLOBAL_PREFIX, OPENED_CLASSES } from "./names.ts";
import { mentionType, namespaceValue } from "./types.ts";
import type { Walker } from "./walker.ts";

export function open(w: Walker, opens: Expr, ranksWithParent?: true): void {
  w.context.scope = w.out.scope("block", w.context.scope);
  Object.assign(w.out.scopeAt(w.context.scope), { opens, ranksWithParent });
}

/** Aliases of one name under `#if` and `#else` share a scope, as rivals. */
function bindAlias(w: Walker, binding: Binding, lookup: number): void {
  const { scope = lookup } = w.out.find(w.context.scope, binding.name) ?? {};
  if (scope <= lookup) {
    w.context.scope = w.out.scope("block", w.context.scope);
    w.out.scopeAt(w.context.scope).ranksWithParent = true;
  }
  w.out.bind(scope > lookup ? scope : w.context.scope, binding);
}

/**
 * `lookup` is where a using's own name is looked up: it doesn't see the usings beside it. With `sharedAs`, a name that it
 * gives is offered to other files under that prefix too.
 */
export function readUsing(w: Walker, node: SyntaxNode, lookup: number, sharedAs?: string): void {
  const [alias, path] = [child(node, "name"), node.children.at(-1)];
  const isGlobal = node.tokens.includes("global");
  if (!path) return;
  if (alias || node.tokens.includes("static")) {
    const isName = /name$|identifier/.test(path.type);
    const value = w.within({ scope: lookup }, (): Expr => (isName ? mentionType(w, path).target : { is: "unknown" }));
    const name = alias ? w.text(alias) : OPENED_CLASSES;
    if (sharedAs) w.out.bind(w.out.facts.exports, { name: sharedAs + name, alias: true, value });
    if (isGlobal) w.out.bind(w.out.facts.exports, { name: GLOBAL_PREFIX + name, alias: true, value });
    else if (alias) bindAlias(w, { name, alias: true, value }, lookup);
    else open(w, value, true);
    return;
  }
  const chosen = w.choices.some(({ start, end }) => start < node.start && node.start < end);
  const line = w.out.lines.line(node.start);
  const { terms = [] } = (chosen && w.out.facts.conditions?.find(({ endLine }) => line <= endLine)) || {};
  const form = isGlobal ? "global" : ["using", w.context.prefix, ...terms].join(" ");
  const index = w.out.import(
    { specifier: w.text(path).replace(/^global::|\s/g, ""), timing: "load", form },
    node.start,
  );
  if (!isGlobal) open(w, { is: "import", import: index }, true);
}

/** Walks a namespace. A name is looked for in it, then in its usings, then in the namespace around it. */
export function walkNamespace(w: Walker, name: string, nodes: readonly SyntaxNode[]): void {
  w.within({}, () => {
    const segments = name.split(".");
    for (const segment of segments.slice(0, -1)) {
      open(w, namespaceValue(w, w.context.prefix + segment));
      w.context.prefix += `${segment}.`;
    }
    const own = w.context.prefix + segments.at(-1);
    w.context.prefix = own && `${own}.`;
    const lookup = w.within({}, () => {
      open(w, namespaceValue(w, own));
      return w.context.scope;
    });
    const fileScoped = nodes.findIndex((each) => each.type === "file_scoped_namespace_declaration");
    const direct = fileScoped < 0 ? nodes : nodes.slice(0, fileScoped);
    // A namespace's usings rank with each other, and the file's with the global ones.
    if (own) w.context.scope = w.out.scope("block", w.context.scope);
    for (const each of direct) if (each.type === "using_directive") readUsing(w, each, lookup);
    open(w, namespaceValue(w, own));
    for (const each of direct) if (each.type !== "using_directive") w.visit(each);
    const rest = nodes[fileScoped];
    if (rest)
      walkNamespace(w, w.text(child(rest, "name")), [
        ...rest.children.filter((each) => each.field !== "name"),
        ...nodes.slice(fileScoped + 1),
      ]);
  });
}

export function openGlobals(w: Walker): void {
  const globals = namespaceValue(w, "", "globals");
  open(w, { is: "member", of: globals, name: OPENED_CLASSES });
  w.out.scopeAt(w.context.scope).opensEach = true;
  open(w, globals, true);
}
