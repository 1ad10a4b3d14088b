import type { Declaration, Expr, Parameter, TypeExpr } from "../contract/facts.ts";
import { forTracing, UNKNOWN } from "../shared/facts-builder.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { readDecorators } from "./annotations.ts";
import { docType, listOf, typeNamed } from "./doc-types.ts";
import { methodKey } from "./names.ts";
import { bindProperty, declareField, declareMagicProperty } from "./properties.ts";
import type { Handlers, Self, Walker } from "./walker.ts";

export function typeOf(w: Walker, node: SyntaxNode | undefined): TypeExpr | undefined {
  if (!node) return undefined;
  if (/^(named|primitive|bottom)_type$/.test(node.type)) {
    const type = typeNamed(w, w.text(node), node.start);
    if (type.is === "named") w.mentionClass(node);
    return type;
  }
  const of = node.children.flatMap((each) => typeOf(w, each) ?? []);
  return of.length === 1 ? of[0] : { is: node.type === "intersection_type" ? "intersection" : "union", of };
}

/** PHP enforces the type in the code, so a doc block counts only where that names no class. */
export const bestType = (written: TypeExpr | undefined, documented: TypeExpr | undefined): TypeExpr | undefined =>
  !written || written.is === "unknown" ? (documented ?? written) : written;

function readParameter(w: Walker, node: SyntaxNode, docAt: number): Parameter {
  const name = w.text(child(node, "name")).replace(/^&\s*/, "");
  const isRest = node.type === "variadic_parameter";
  const type = bestType(
    typeOf(w, child(node, "type")),
    docType(w, docAt, "param", name) ?? docType(w, node.start, "var", name),
  );
  const initial = child(node, "default_value");
  w.visit(childOfType(node, "attribute_list"));
  w.visit(initial);
  // Unlike a property, a parameter may be given a value of any other type later.
  const value: Expr = type ? { is: "typed", type: isRest ? listOf(type) : type } : UNKNOWN;
  // Arguments are traced to a parameter's name without its `$`. A declared class says enough by itself.
  const { scope } = w.context;
  const isTraced = !isRest && (!type || /^\??string$/i.test(w.text(child(node, "type"))));
  if (isTraced) w.out.bind(scope, { name: name.slice(1), value });
  w.out.bind(scope, { name, value: isTraced ? { is: "name", name: name.slice(1), scope } : value, at: node.start });
  if (node.type === "property_promotion_parameter")
    bindProperty(w, { name, type, value: UNKNOWN, declaration: declareField(w, node, node) });
  w.visit(childOfType(node, "property_hook_list"));
  return { name: name.slice(1), type, optional: initial && true, rest: isRest ? "positional" : undefined };
}

/** Reads the parameters, the result and the body of any kind of function. */
function walkFunction(w: Walker, node: SyntaxNode, scope: number, declaration?: Declaration): void {
  const returned: Expr[] = [];
  const body = child(node, "body");
  w.within(
    { scope, returned, narrowed: undefined, conditional: true, until: undefined, loop: undefined, bodyEnd: body?.end },
    () => {
      const decorators = readDecorators(w, node);
      const parameters = (child(node, "parameters")?.children ?? []).map((each) => readParameter(w, each, node.start));
      const type = bestType(typeOf(w, child(node, "return_type")), docType(w, node.start, "return"));
      const value = w.visit(body);
      if (node.type === "arrow_function") returned.push(value);
      if (!declaration) return;
      if (!/\bfunc_(get|num)_arg/.test(w.text(body))) declaration.parameters = parameters;
      Object.assign(declaration, { type, scope, decorators });
      if (returned.length > 0) declaration.returned = returned;
    },
  );
}

function declareFunction(w: Walker, node: SyntaxNode): void {
  const [id, body, attributes] = [child(node, "name"), child(node, "body"), childOfType(node, "attribute_list")];
  if (!id) return;
  const name = w.text(id);
  const type = node.type === "method_declaration" ? w.context.type : undefined;
  const head = node.children.filter((each) => each !== id && each !== body && each !== attributes);
  const declaration: Declaration = {
    name,
    kind: !type ? "function" : methodKey(name) === "__construct" ? "constructor" : "method",
    listing: w.listing(id, node, w.signature(w.headOf(node, body?.start)), { head, body: [attributes, body] }),
    abstract: type && !body ? "always" : undefined,
    // A class may replace any method of a trait that it uses.
    sealed: (type && !type.isTrait && w.hasModifier(node, "final", "private")) || undefined,
  };
  const index = w.out.declare(declaration);
  const requirement = (type?.isTrait && !body) || undefined;
  if (type) w.out.bind(type.members, { name: methodKey(name), declaration: index, requirement });
  else w.export("function", w.namespace.qualify(name), index);
  const rebinds: Expr[] = [];
  w.within({ owner: index, type, rebinds, selves: undefined }, () =>
    walkFunction(w, node, w.out.scope("function"), declaration),
  );
  if (rebinds.length > 0) declaration.rebinds = rebinds;
  if (type) declareMagicProperty(w, type, node, index);
}

function inlineFunction(w: Walker, node: SyntaxNode, scope: number): Expr {
  const inline = w.out.inline(w.code, node, w.context.owner);
  const declaration = w.out.declare({ name: "", kind: "function", inline });
  const selves: Self[] = [];
  w.within({ selves }, () => walkFunction(w, node, scope, w.out.declarationAt(declaration)));
  w.closures.set(declaration, selves);
  // A closure in another is bound with it.
  w.context.selves?.push(...selves);
  return forTracing({ is: "declaration", declaration });
}

/** A closure sees only the variables that it lists: a copy of each, or the variable itself after `&`. */
function closure(w: Walker, node: SyntaxNode): Expr {
  const scope = w.out.scope("function");
  for (const each of childOfType(node, "anonymous_function_use_clause")?.children ?? []) {
    const name = w.text(each.type === "by_ref" ? each.children[0] : each);
    if (each.type === "by_ref") for (const side of [scope, w.context.scope]) w.out.bind(side, { name, value: UNKNOWN });
    else w.out.bind(scope, { name, value: w.visit(each), at: each.start });
  }
  return inlineFunction(w, node, scope);
}

export const functionHandlers: Handlers = {
  function_definition: declareFunction,
  method_declaration: declareFunction,
  anonymous_function: closure,
  arrow_function: (w, node) => inlineFunction(w, node, w.out.scope("function", w.context.scope)),
  property_hook: (w, node) => walkFunction(w, node, w.out.scope("function")),
  return_statement: (w, node) => {
    const [value] = node.children;
    const result = value && w.visit(value);
    if (result) w.context.returned?.push(result);
  },
  // A generator gives its caller an iterator, whatever it returns.
  yield_expression: (w, node) => {
    w.visitChildren(node);
    w.context.returned?.push(UNKNOWN);
  },
};
