import type { Expr } from "../contract/facts.ts";
import { openingKey, prefixOf } from "../contract/linkage.ts";
import { typed } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { aliasDeclaration, declareClass, typeDefinition } from "./classes.ts";
import { functionDefinition } from "./functions.ts";
import { pathOf, prefixesInScope, targetOf } from "./names.ts";
import { bindTemplateParameters } from "./types.ts";
import { declaration } from "./variables.ts";
import type { Handlers, Walker } from "./walker.ts";

const namesIn = (w: Walker, node: SyntaxNode | undefined): string[] =>
  w
    .text(node)
    .split("::")
    .map((name) => name.trim())
    .filter((name) => name && !name.startsWith("inline "));

/**
 * Walks declarations. A class specifier that stands alone among them declares or defines the class, and is no use of
 * it.
 */
export function walkDeclarations(w: Walker, nodes: readonly SyntaxNode[]): void {
  for (const node of nodes) {
    if (/^(class|struct|union|enum)_specifier$/.test(node.type)) declareClass(w, node, { standsAlone: true });
    else w.visit(node);
  }
}

/** An inline namespace, and one with no name, add their names to the one around them. */
function namespace(w: Walker, node: SyntaxNode): void {
  const [id, body] = [child(node, "name"), child(node, "body")];
  let { scope, prefix } = w.context;
  if (id && node.tokens.includes("inline"))
    w.out.bind(0, { name: prefix + w.text(id), alias: true, value: { is: "namespace", prefix } });
  else
    for (const name of namesIn(w, id)) {
      prefix = prefixOf(prefix + name);
      scope = w.out.scope("block", scope);
      w.out.scopeAt(scope).namespaces = [prefix];
      w.out.bind(0, { name: prefix });
    }
  w.over(node, { scope, prefix, isInternal: w.context.isInternal || !id }, () =>
    walkDeclarations(w, body?.children ?? []),
  );
}

/** A namespace that is opened may lie in any that is in scope, so each takes several prefixes. */
const [MOST_OPENED, MOST_OUTER] = [20, 6];

function openNamespace(w: Walker, node: SyntaxNode): void {
  const { scope, prefix, isLocal } = w.context;
  const written = namesIn(w, node).map(prefixOf).join("");
  const isAbsolute = /^(::|std\b)/.test(w.text(node));
  const opened = (isAbsolute ? [""] : prefixesInScope(w).slice(0, MOST_OUTER)).map((outer) => outer + written);
  const own = w.out.scopeAt(scope);
  if ((own.namespaces?.length ?? 0) > MOST_OPENED * MOST_OUTER) {
    w.out.cutAt(node.start, `Namespaces that one scope opens beyond the first ${MOST_OPENED} are not searched.`);
    return;
  }
  own.namespaces = [...new Set([...(own.namespaces ?? []), ...opened])];
  if (!isLocal && (w.file.isHeader || prefix) && written !== "std::")
    for (const each of opened) w.out.bind(0, { name: openingKey(prefix), value: { is: "namespace", prefix: each } });
}

function using(w: Walker, node: SyntaxNode): void {
  const [named] = node.children;
  if (!named) return;
  if (node.tokens.includes("namespace")) {
    openNamespace(w, named);
    return;
  }
  const path = pathOf(w, named);
  const [value, { name, id }, { table }] = [targetOf(w, path), path.last, w.context];
  w.out.mention("link", value, name, id.start, w.context.owner);
  if (table) {
    const derived = w.out.declarationAt(table.declaration);
    derived.unhides = [...(derived.unhides ?? []), name];
    // A standard name is known without this, and its namesakes in the project are still found by their arguments.
  } else if (path.qualifiers[0]?.name !== "std" && !node.tokens.includes("enum"))
    w.bind({ name, alias: true, value }, id.start);
}

function namespaceAlias(w: Walker, node: SyntaxNode): void {
  const [id, target] = node.children;
  const [first, ...rest] = namesIn(w, target);
  if (!id || !target || !first) return;
  const value: Expr =
    first === "std"
      ? { is: "namespace", prefix: [first, ...rest].map(prefixOf).join("") }
      : rest.reduce((of, name): Expr => ({ is: "member", of, name }), w.name(first, target.start));
  w.bind({ name: w.text(id), space: "type", alias: true, value }, node.end);
}

function template(w: Walker, node: SyntaxNode): void {
  const list = child(node, "parameters");
  const start = w.context.template?.start ?? node.start;
  w.within({ scope: w.out.scope("block", w.context.scope) }, () => {
    const parameters = bindTemplateParameters(w, list);
    const inner = node.children.filter((each) => each !== list);
    w.within({ template: { start, parameters, isSpecialisation: parameters.length === 0 } }, () =>
      walkDeclarations(w, inner),
    );
  });
}

const specifier = (w: Walker, node: SyntaxNode) => typed(declareClass(w, node));

export const declarationHandlers: Handlers = {
  namespace_definition: namespace,
  namespace_alias_definition: namespaceAlias,
  using_declaration: using,
  template_declaration: template,
  linkage_specification: (w, node) => {
    const body = child(node, "body");
    const isExternC = w.text(child(node, "value")) === '"C"';
    w.over(node, { isExternC }, () =>
      walkDeclarations(w, body?.type === "declaration_list" ? body.children : body ? [body] : []),
    );
  },
  // A friend that is defined in the class belongs to the namespace.
  friend_declaration: (w, node) => {
    const defined = childOfType(node, "function_definition");
    if (defined) w.within({ table: undefined, self: undefined }, () => w.visit(defined));
  },
  function_definition: functionDefinition,
  declaration,
  field_declaration: declaration,
  type_definition: typeDefinition,
  alias_declaration: aliasDeclaration,
  concept_definition: aliasDeclaration,
  class_specifier: specifier,
  struct_specifier: specifier,
  union_specifier: specifier,
  enum_specifier: specifier,
};
