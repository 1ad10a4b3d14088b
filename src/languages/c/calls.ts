import type { Argument, Expr } from "../contract/facts.ts";
import { ARROW } from "../contract/linkage.ts";
import { forTracing, UNKNOWN } from "../shared/facts-builder.ts";
import { typed } from "../shared/static-types.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { asType, pathOf, type Segment, targetOf } from "./names.ts";
import { argumentsOf, isNamed, typeOf } from "./types.ts";
import type { Walker } from "./walker.ts";

const readArguments = (w: Walker, list: SyntaxNode | undefined): Argument[] =>
  (list?.children ?? []).map((each) => ({
    value: w.within({ expected: undefined }, () => w.visit(each)),
    spread: each.type === "parameter_pack_expansion" || undefined,
  }));

/** With `isImplied`, it is a call only if it turns out to run a constructor of the project's. */
export function construct(
  w: Walker,
  type: Expr,
  { id, name }: Segment,
  list: SyntaxNode | undefined,
  isImplied = false,
): Expr {
  const isOpen = type.is === "name" && w.out.find(type.scope, name)?.bindings[0]?.typeParameter;
  if (isOpen || list?.children.some((each) => each.type === "initializer_pair")) {
    w.within({ expected: typed({ is: "named", name: type }) }, () => w.visit(list));
    return typed({ is: "named", name: type });
  }
  const { index, use } = w.out.call(
    { kind: "construct", target: asType(type), name, owner: w.context.owner, operator: isImplied || undefined },
    id.start,
  );
  use.args = readArguments(w, list);
  return { is: "result", use: index };
}

/** Makes an object of a type that is written out. */
export function constructType(w: Walker, node: SyntaxNode | undefined, list: SyntaxNode | undefined): Expr {
  const type = typeOf(w, node);
  if (node && isNamed(node) && type.is === "named" && !w.file.isC) {
    const made = construct(w, type.name, pathOf(w, node).last, list);
    if (!type.args) return made;
  } else w.within({ expected: typed(type) }, () => w.visit(list));
  return typed(type);
}

/** `a.b`, `a->b` and `a->Base::b`, with the last name not yet mentioned. */
export function memberOf(w: Walker, node: SyntaxNode): { target: Expr; last: Segment } | undefined {
  const [value, field] = [w.visit(child(node, "argument")), child(node, "field")];
  if (!field) return undefined;
  const path = pathOf(w, field);
  if (path.qualifiers.length > 0) return { target: targetOf(w, path), last: path.last };
  const isPointer = node.tokens.includes("->") && value.is !== "self";
  return {
    target: {
      is: "member",
      of: isPointer ? { is: "pointee", of: value, operator: ARROW } : value,
      name: path.last.name,
    },
    last: path.last,
  };
}

/** Whether the object that a method is called on is `const`, where the code around the call shows it. */
function isOnReadOnly(w: Walker, callee: SyntaxNode): boolean | undefined {
  const receiver = child(callee, "argument");
  if (callee.type === "identifier" || receiver?.type === "this") return w.context.isReadOnly;
  const [binding] = (receiver?.type === "identifier" && w.out.find(w.context.scope, w.text(receiver))?.bindings) || [];
  const holding = binding && w.holdings.get(binding);
  return holding?.pointers === Number(callee.tokens.includes("->")) ? holding.isConst : undefined;
}

/** The casts, and the standard functions that make or hand on a value of the caller's type. */
function standardResult(
  w: Walker,
  { name, args }: Segment,
  list: SyntaxNode | undefined,
  isStandard: boolean,
): Expr | undefined {
  const [type] = args?.children ?? [];
  if (/^(static|dynamic|reinterpret|const)_cast$/.test(name))
    return forTracing(readArguments(w, list)[0]?.value ?? UNKNOWN, typeOf(w, type));
  if (!isStandard) return undefined;
  if (/^make_(unique|shared)$/.test(name) && type)
    return {
      is: "promise",
      of: { is: "widened", of: constructType(w, child(type, "declarator") ? type : child(type, "type"), list) },
    };
  if (/^(static|dynamic|const)_pointer_cast$/.test(name)) {
    w.visit(list);
    return { is: "promise", of: typed(typeOf(w, type)) };
  }
  return /^(move|forward)$/.test(name) && list?.children.length === 1 ? w.visit(list.children[0]) : undefined;
}

export function call(w: Walker, node: SyntaxNode): Expr {
  const list = child(node, "arguments");
  let callee = child(node, "function");
  // `(*handler)(a)` calls what `handler(a)` does.
  const isBare = callee?.type !== "parenthesized_expression";
  while (callee?.type === "parenthesized_expression" || (callee?.type === "pointer_expression" && w.file.isC))
    callee = callee.children[0];
  if (!callee) return UNKNOWN;
  if (callee.type === "primitive_type") return constructType(w, callee, list);
  let found = callee.type === "field_expression" ? memberOf(w, callee) : undefined;
  if (/^(identifier|qualified_identifier|template_function)$/.test(callee.type)) {
    const path = pathOf(w, callee);
    const known = standardResult(
      w,
      path.last,
      list,
      (path.qualifiers[0]?.name ?? path.last.name.replace(/^make_.*/, "std")) === "std",
    );
    if (known) return known;
    found = { target: targetOf(w, path, isBare), last: path.last };
  }
  const { owner } = w.context;
  const { index, use } = found
    ? w.out.call(
        {
          kind: "call",
          target: found.target,
          name: found.last.name,
          owner,
          typeArgs: argumentsOf(w, found.last.args),
          onReadOnly: w.file.isC ? undefined : isOnReadOnly(w, callee),
        },
        found.last.id.start,
      )
    : w.out.call({ kind: "call", target: forTracing(w.visit(callee)), name: "", unnamed: true, owner }, callee.start);
  use.args = readArguments(w, list);
  return { is: "result", use: index };
}
