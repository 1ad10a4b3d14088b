import type { Argument, Expr } from "../contract/facts.ts";
import { either, forTracing, LITERAL, NOTHING, UNKNOWN } from "../shared/facts-builder.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { declareAlias, readCallableArgument } from "./callables.ts";
import { anonymousClass } from "./classes.ts";
import { noteBinding } from "./closures.ts";
import { plainString } from "./includes.ts";
import { textOf } from "./literals.ts";
import { constantKey, lastSegment, methodKey } from "./names.ts";
import { noteAssignedBy, whereHolds } from "./variables.ts";
import { type Handlers, isName, type Walker } from "./walker.ts";

function readArgument(w: Walker, node: SyntaxNode): Argument {
  const [keyword, value] = [child(node, "name"), node.children.at(-1)];
  return {
    value: w.visit(value),
    keyword: keyword && w.text(keyword),
    spread: value?.type === "variadic_unpacking" || undefined,
  };
}

/** `id` is the callee's name, where it has one. `f(...)` only makes a closure of it. */
function call(w: Walker, kind: "call" | "construct", target: Expr, id: SyntaxNode | undefined, node: SyntaxNode): Expr {
  const list = childOfType(node, "arguments");
  if (childOfType(list, "variadic_placeholder")) {
    if (id) w.mention("reference", target, id);
    return target;
  }
  const name = lastSegment(w.text(id));
  const { index, use } = w.out.call(
    { kind, target, name, owner: w.context.owner },
    id ? id.end - name.length : node.start,
  );
  use.args = (list?.children ?? []).map((each) => readArgument(w, each));
  const values = use.args.map(({ value }) => value);
  noteBinding(w, index, w.text(child(node, "scope")));
  noteAssignedBy(w, name, list?.children ?? [], node.end);
  readCallableArgument(w, name, list?.children ?? [], values);
  if (target.is !== "member" && name.toLowerCase() === "class_alias") declareAlias(w, node, values);
  const result: Expr = { is: "result", use: index };
  const wanted = asksContainer(w, node, name) ? values[0] : undefined;
  return wanted ? { is: "typed", type: { is: "hinted", of: { is: "named", name: wanted } }, of: result } : result;
}

/** A service container gives an object of the class that it is asked for, as by `app(Mailer::class)`. */
function asksContainer(w: Walker, call: SyntaxNode, name: string): boolean {
  const receiver = child(call, "object") ?? child(call, "scope");
  const isContainer = receiver
    ? /^(get|make|makeWith)$/.test(name) && /(app|container)(\(\))?$/i.test(w.text(receiver).slice(-20))
    : /^(app|resolve)$/.test(name);
  return isContainer && /^[\w\\]+::class$/.test(w.text(childOfType(call, "arguments")?.children[0]));
}

/** What stands before `::` or after `instanceof`: a class's name, or a value. */
function classIn(w: Walker, node: SyntaxNode | undefined): Expr {
  return node && (isName(node) || node.type === "relative_scope") ? w.mentionClass(node, "reference") : w.visit(node);
}

function methodCall(w: Walker, of: Expr, node: SyntaxNode): Expr {
  const id = child(node, "name");
  if (id?.type === "name")
    return call(w, "call", { is: "member", of, name: methodKey(w.text(id)), written: w.text(id) }, id, node);
  w.visit(id);
  return call(w, "call", UNKNOWN, id?.type === "variable_name" ? id : undefined, node);
}

/** `define("NAME", …)` declares a constant, by its full name. */
function define(w: Walker, node: SyntaxNode, value: Expr = UNKNOWN): void {
  const [first, second] = child(node, "arguments")?.children ?? [];
  const name = plainString(w, first?.children[0]);
  if (!first || !name || !/^[\w\\]+$/.test(name)) return;
  // Here the first literal is the name, and no value.
  const signature = { ...w.signature(node), bareSignature: `define(${w.text(first)}, …)` };
  const listing = w.listing(first, node, signature, { head: [], body: [second] });
  w.export("const", name, w.out.declare({ name: lastSegment(name), kind: "constant", listing }), forTracing(value));
}

function functionCall(w: Walker, node: SyntaxNode): Expr {
  const callee = child(node, "function");
  if (!callee || !isName(callee)) {
    const of = w.visit(callee);
    // An object is called through its `__invoke`.
    const target: Expr = { is: "member", of, name: "__invoke" };
    w.out.call(
      { kind: "call", target, name: "__invoke", owner: w.context.owner, operator: true },
      callee?.end ?? node.start,
    );
    return call(w, "call", of, callee?.type === "variable_name" ? callee : undefined, node);
  }
  // These look like functions, but are part of the syntax.
  if (/^(isset|empty|eval|exit|die)$/i.test(w.text(callee))) {
    for (const each of child(node, "arguments")?.children ?? []) readArgument(w, each);
    return UNKNOWN;
  }
  const result = call(w, "call", w.named("function", callee), callee, node);
  if (/^\\?define$/i.test(w.text(callee)) && result.is === "result")
    define(w, node, w.out.facts.uses[result.use]?.args?.[1]?.value);
  return result;
}

function construction(w: Walker, node: SyntaxNode): Expr {
  const [made] = node.children;
  if (!made) return UNKNOWN;
  if (made.type === "anonymous_class") return call(w, "construct", anonymousClass(w, made), undefined, made);
  if (!isName(made)) {
    // What a variable holds may be a class's name or an object of it, so only the call is kept.
    w.visit(made);
    return call(w, "construct", UNKNOWN, made.type === "variable_name" ? made : undefined, node);
  }
  const isUnknowable = w.context.type?.isTrait && /^(self|static)$/i.test(w.text(made));
  return call(w, "construct", isUnknowable ? UNKNOWN : w.classNamed(w.text(made), made.start), made, node);
}

function propertyOf(w: Walker, of: Expr, id: SyntaxNode): Expr {
  const name = w.text(id).replace(/^\$/, "");
  const target: Expr = { is: "member", of, name: `$${name}` };
  w.out.mention("reference", target, name, id.end - name.length, w.context.owner);
  return target;
}

function staticProperty(w: Walker, node: SyntaxNode): Expr {
  const [of, id] = [classIn(w, child(node, "scope")), child(node, "name")];
  return id?.type === "variable_name" ? propertyOf(w, of, id) : UNKNOWN;
}

function property(w: Walker, node: SyntaxNode): Expr {
  const [of, id] = [w.visit(child(node, "object")), child(node, "name")];
  if (id?.type === "name") return propertyOf(w, of, id);
  w.visit(id);
  return UNKNOWN;
}

function classConstant(w: Walker, node: SyntaxNode): Expr {
  const [scope, id] = node.children;
  const of = classIn(w, scope);
  if (id?.type !== "name") {
    w.visit(id);
    return UNKNOWN;
  }
  if (w.text(id).toLowerCase() === "class") return of;
  const target: Expr = { is: "member", of, name: constantKey(w.text(id)), written: w.text(id) };
  w.mention("reference", target, id);
  return target;
}

function constant(w: Walker, node: SyntaxNode): Expr {
  if (/^__[A-Z]+__$/i.test(w.text(node))) return LITERAL;
  const target = w.named("const", node);
  w.mention("reference", target, node);
  return target;
}

function variable(w: Walker, node: SyntaxNode): Expr {
  const { type, scope } = w.context;
  const name = w.text(node);
  if (name !== "$this") return w.context.narrowed?.get(name) ?? { is: "name", name, scope, at: node.start };
  return w.bindable(type ? { is: "self", of: { is: "declaration", declaration: type.declaration } } : UNKNOWN);
}

function binary(w: Walker, node: SyntaxNode): Expr {
  const left = w.visit(child(node, "left"));
  const [first, second] = [node.tokens.includes("&&") ? child(node, "left") : undefined, child(node, "right")];
  const right = node.tokens.includes("instanceof")
    ? classIn(w, second)
    : whereHolds(w, first, second, () => w.visit(second));
  if (node.tokens.includes(".")) return textOf([left, right]);
  return node.tokens.includes("??") ? either([left, right]) : LITERAL;
}

const inner = (w: Walker, node: SyntaxNode): Expr => node.children.map((each) => w.visit(each)).at(-1) ?? UNKNOWN;

export const expressionHandlers: Handlers = {
  function_call_expression: functionCall,
  member_call_expression: (w, node) => methodCall(w, w.visit(child(node, "object")), node),
  nullsafe_member_call_expression: (w, node) => methodCall(w, w.visit(child(node, "object")), node),
  scoped_call_expression: (w, node) => methodCall(w, classIn(w, child(node, "scope")), node),
  object_creation_expression: construction,
  attribute: construction,
  member_access_expression: property,
  nullsafe_member_access_expression: property,
  scoped_property_access_expression: staticProperty,
  class_constant_access_expression: classConstant,
  name: constant,
  qualified_name: constant,
  relative_name: constant,
  variable_name: variable,
  binary_expression: binary,
  conditional_expression: (w, node) => {
    const [condition, body] = [w.visit(child(node, "condition")), child(node, "body")];
    return either([body ? w.visit(body) : condition, w.visit(child(node, "alternative"))]);
  },
  subscript_expression: (w, node) => {
    const [of = UNKNOWN, key = UNKNOWN] = node.children.map((each) => w.visit(each));
    w.out.lookup(of, key, node.start, w.context.owner);
    return { is: "index", of, key };
  },
  match_expression: (w, node) => {
    w.visit(child(node, "condition"));
    return either((child(node, "body")?.children ?? []).map((arm) => inner(w, arm)));
  },
  parenthesized_expression: inner,
  clone_expression: inner,
  null: () => NOTHING,
  throw_expression: (w, node) => {
    w.visitChildren(node);
    return NOTHING;
  },
};
