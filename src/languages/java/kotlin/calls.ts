import { type Argument, type Expr, TRAILING, type TypeExpr, type Use } from "../../contract/facts.ts";
import { either, forTracing, NOTHING, sample, UNKNOWN } from "../../shared/facts-builder.ts";
import { arrayOf, builtinType, methodName, UNKNOWN_TYPE } from "../../shared/static-types.ts";
import { child, type SyntaxNode } from "../../shared/syntax.ts";
import { tableOf } from "../../shared/tables.ts";
import { jvmName } from "./standard.ts";
import { inferredFrom, typeArguments, typeName } from "./types.ts";
import type { Walker } from "./walker.ts";

interface Written {
  keyword?: string;
  spread?: boolean;
  value: SyntaxNode | undefined;
}

export function argumentsIn(w: Walker, node: SyntaxNode): Written[] {
  const listed = child(node, "arguments")?.children ?? [];
  // Where an argument without a name follows, those with one are in their own places.
  const lastPlain = listed.findLastIndex((each) => !child(each, "name"));
  const lambda = child(node, "lambda");
  return [
    ...listed.map((each, position) => ({
      keyword: position > lastPlain ? w.text(child(each, "name")) : undefined,
      spread: each.tokens.includes("*") || undefined,
      value: child(each, "value"),
    })),
    ...(lambda ? [{ keyword: TRAILING, value: lambda }] : []),
  ];
}

type Called = Pick<Use, "kind" | "target" | "typeArgs" | "unnamed">;

export function call(w: Walker, called: Called, id: SyntaxNode, given: Written[]): { result: Expr; args: Argument[] } {
  const name = called.unnamed ? "" : w.text(id);
  const { index, use } = w.out.call({ ...called, name, owner: w.context.owner }, id.start);
  use.args = given.map(({ value, ...rest }, argument) => ({
    ...rest,
    value: w.within({ expected: { is: "expected", use: index, argument }, callee: name }, () => w.visit(value)),
  }));
  return { result: { is: "result", use: index }, args: use.args };
}

export const memberCalled = (w: Walker, of: Expr, name: string): Expr => ({
  is: "member",
  of,
  name: methodName(name),
  scope: w.context.scope,
});

/** An operator is a call where the project declares one for its operand. */
export function operatorCall(w: Walker, of: Expr, name: string, operands: Expr[], at: number): Expr {
  const args = operands.map((value) => ({ value }));
  const use = { kind: "call", target: memberCalled(w, of, name), name, operator: true, args } as const;
  return { is: "result", use: w.out.call({ ...use, owner: w.context.owner }, at).index };
}

const CONTAINERS = tableOf({
  List: "listOf listOfNotNull mutableListOf emptyList buildList",
  ArrayList: "arrayListOf ArrayList",
  Set: "setOf mutableSetOf emptySet buildSet",
  HashSet: "hashSetOf HashSet",
  LinkedHashSet: "linkedSetOf LinkedHashSet",
  Sequence: "sequenceOf emptySequence",
  "[]": "Array arrayOf arrayOfNulls emptyArray",
  Map: "mapOf mutableMapOf emptyMap buildMap",
  HashMap: "hashMapOf HashMap",
  LinkedHashMap: "linkedMapOf LinkedHashMap",
});

/** Libraries whose call with one type argument gives a value of that type. */
const GIVES_ITS_TYPE = /^(mock|mockk|spyk)$/;

/** What the standard library's makers of collections give. */
function standardResult(name: string, result: Expr, args: Argument[], typeArgs?: TypeExpr[]): Expr {
  if (name === "error" || name === "TODO") return NOTHING;
  if (name === "buildString") return forTracing(result, builtinType("String"));
  const primitive = jvmName(name, false)?.replace(/(?<=.)\[\]$/, "");
  if (primitive && /.Array$/.test(name)) return forTracing(result, arrayOf(builtinType(primitive)));
  const type = CONTAINERS.get(name);
  if (!type) return result;
  if (type.endsWith("Map"))
    return forTracing(result, { is: "container", shape: "map", name: type, args: typeArgs ?? [] });
  const isListed = /Of(NotNull)?$/.test(name) && args.every(({ spread }) => !spread);
  const items = isListed ? sample(args.map(({ value }) => value)) : [];
  const element = typeArgs?.[0] ?? (items.length > 0 ? inferredFrom(either(items)) : UNKNOWN_TYPE);
  return forTracing(isListed ? { is: "list", items } : result, {
    is: "container",
    shape: "list",
    name: type,
    args: [element],
  });
}

export function invocation(w: Walker, node: SyntaxNode): Expr {
  const callee = child(node, "callee") as SyntaxNode;
  const id = callee.type === "navigation" ? child(callee, "name") : callee.type === "identifier" ? callee : undefined;
  const plainly = (part: SyntaxNode | undefined): Expr => w.within({ expected: undefined }, () => w.visit(part));
  if (!id) {
    // Wrapped, so that it is not taken for a call by name.
    const target: Expr = { is: "widened", of: plainly(callee) };
    return call(w, { kind: "call", target, unnamed: true }, callee, argumentsIn(w, node)).result;
  }
  const name = w.text(id);
  const target = id === callee ? w.name(id, "()") : memberCalled(w, plainly(callee.children[0]), name);
  const typeArgs = typeArguments(w, node);
  const { result, args } = call(w, { kind: "call", target, typeArgs }, id, argumentsIn(w, node));
  if (id !== callee) return result;
  if (GIVES_ITS_TYPE.test(name) && typeArgs?.length === 1)
    return forTracing(result, { is: "hinted", of: typeArgs[0] as TypeExpr });
  return w.ownNames.has(name) ? result : standardResult(name, result, args, typeArgs);
}

export function infix(w: Walker, { children: [left, id, value] }: SyntaxNode): Expr {
  if (!id) return UNKNOWN;
  const of = w.visit(left);
  const { result, args } = call(w, { kind: "call", target: memberCalled(w, of, w.text(id)) }, id, [{ value }]);
  if (w.text(id) !== "to" || w.ownNames.has("to")) return result;
  const parts = [of, args[0]?.value ?? UNKNOWN];
  return forTracing(
    { is: "tuple", items: parts },
    { is: "container", shape: "tuple", name: "Pair", args: parts.map(inferredFrom) },
  );
}

export function annotation(w: Walker, node: SyntaxNode): Expr {
  const { target, id } = typeName(w, child(node, "name"));
  if (!id) return UNKNOWN;
  const { index, use } = w.out.call({ kind: "type", target, name: w.text(id), owner: w.context.owner }, id.start);
  const args = argumentsIn(w, node).map(({ keyword, value }) => ({ keyword, value: w.visit(value) }));
  const items = args.filter(({ keyword }) => !keyword).map(({ value }) => value);
  // An array that Java gives as `value` is written as several arguments.
  const whole = { value: forTracing({ is: "list", items: sample(items) }) };
  use.args = items.length > 1 ? [whole, ...args.filter(({ keyword }) => keyword)] : args;
  return { is: "result", use: index };
}
