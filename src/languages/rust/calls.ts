import type { Declaration, Expr, Parameter, Passing } from "../contract/facts.ts";
import { NOTHING, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { pathOf, segmentsOf, type ValuePath } from "./paths.ts";
import { bindPattern, bindTyped } from "./patterns.ts";
import { borrowOf, passingOf, typeArguments, typeOf } from "./types.ts";
import { inTypes, type Walker } from "./walker.ts";

export const operands = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.children.filter((each) => each.type !== "attribute_item") ?? [];

/** Whether a written type leaves a part of itself to be inferred. */
export const hasHole = (w: Walker, type: SyntaxNode | undefined): boolean =>
  /\b_\b/.test(w.text(type).replaceAll("'_", ""));

/** How an expression holds its value, where its own syntax or its variable's declaration shows it. */
export function passingIn(w: Walker, node: SyntaxNode | undefined): Passing | undefined {
  if (node?.type === "parenthesized_expression") return passingIn(w, node.children[0]);
  if (node?.type === "struct_expression") return "value";
  if (node?.type === "reference_expression")
    return passingIn(w, child(node, "value")) === "value" ? borrowOf(node) : undefined;
  if (node?.type !== "identifier" && node?.type !== "self") return undefined;
  const binding = w.out.find(w.context.scope, w.identifier(node))?.bindings.at(-1);
  return binding && w.passings.get(binding);
}

function calleeOf(w: Walker, node: SyntaxNode | undefined): ValuePath & { receiver?: Expr } {
  if (node?.type === "field_expression") {
    const [subject, id] = [child(node, "value"), child(node, "field")];
    const [of, held, { scope }] = [w.visit(subject), passingIn(w, subject), w.context];
    const target = id?.type === "integer_literal" ? w.field(of, id) : undefined;
    return { target: target ?? { is: "member", of, name: w.identifier(id), scope, held }, id, receiver: of };
  }
  return node?.type.endsWith("identifier") ? pathOf(w, segmentsOf(w, node)) : { target: w.visit(node) };
}

export function closure(w: Walker, node: SyntaxNode, expected: Expr = UNKNOWN): Expr {
  const [scope, inline] = [w.out.scope("function", w.context.scope), w.out.inline(w.code, node, w.context.owner)];
  const parameters: Parameter[] = [];
  const declaration: Declaration = { name: "", kind: "function", scope, inline, parameters };
  const index = w.out.declare(declaration);
  w.within({ scope, returned: undefined }, () => {
    const list = child(node, "parameters");
    let [position, from] = [0, list?.start ?? 0];
    for (const each of operands(list)) {
      position += w.text({ start: from, end: each.start }).split(",").length - 1;
      from = each.end;
      while (parameters.length < position) parameters.push({ name: "_" });
      parameters.push({ name: w.text(each.type === "parameter" ? child(each, "pattern") : each).replace(/^mut /, "") });
      const written = child(each, "type");
      if (each.type === "parameter") bindTyped(w, child(each, "pattern"), typeOf(w, written), passingOf(w, written));
      else bindPattern(w, each, { is: "parameter", of: expected, position });
    }
    const returns = child(node, "return_type");
    declaration.type = returns && typeOf(w, returns);
    declaration.returned = [w.visit(child(node, "body"))];
  });
  return { is: "declaration", declaration: index };
}

/** Gives `preferred` if the linker knows anything of it, and otherwise `value`. It is bound as a variable's type to get that. */
function unlessKnown(w: Walker, preferred: Expr, value: Expr): Expr {
  const scope = w.out.scope("block");
  w.out.bind(scope, { name: "_", type: { is: "type-of", value: preferred }, value });
  return { is: "name", name: "_", scope };
}

/** `wanted` is the type that the place of the call asks for, which decides whose `Default::default()` it is. */
export function call(w: Walker, node: SyntaxNode, wanted?: Expr): Expr {
  const written = child(node, "function");
  const turbofish = written?.type === "generic_function" ? child(written, "type_arguments") : undefined;
  const { target: named, id, receiver } = calleeOf(w, turbofish ? child(written, "function") : written);
  const isOfTrait = w.text(written) === "Default::default";
  const target: Expr = isOfTrait && wanted && named.is === "member" ? { ...named, of: inTypes(wanted) } : named;
  const name = w.text(id);
  const typeArgs = typeArguments(w, turbofish);
  const { index, use } = w.out.call(
    {
      kind: "call",
      target,
      name,
      unnamed: (!id && target.is !== "declaration") || undefined,
      owner: w.context.owner,
      typeArgs,
    },
    (id ?? node).start,
  );
  use.args = operands(child(node, "arguments")).map((each, argument) => {
    if (each.type !== "closure_expression") return { value: w.visit(each) };
    // A map's `retain` hands over a key first, where a list's hands over an element.
    const takesKey = name === "retain" && w.text(child(each, "parameters")).includes(",");
    return { value: closure(w, each, takesKey ? UNKNOWN : { is: "expected", use: index, argument }) };
  });
  const [first] = use.args;
  if (target.is === "name" && /^(Some|Ok)$/.test(name) && first) return { is: "list", items: [first.value] };
  if (target.is === "name" && name === "Err") return NOTHING;
  if (name === "concat" && receiver?.is === "list" && receiver.items.some(({ is }) => is === "literal"))
    return { is: "template", parts: receiver.items };
  // A range picks a slice, and no element.
  if (receiver && /^get(_mut)?$/.test(name) && child(node, "arguments")?.children[0]?.type === "range_expression")
    return { is: "list", items: [receiver] };
  // These are mostly derived, and so declared nowhere; their traits fix what they give.
  if (receiver && !first && name === "clone") return receiver;
  if (receiver && !first && name === "to_owned") return unlessKnown(w, { is: "result", use: index }, receiver);
  if (!receiver && !first && name === "default" && target.is === "member" && target.of.is === "in")
    return isOfTrait && !wanted
      ? UNKNOWN
      : { is: "typed", type: { is: "named", name: target.of.of }, of: { is: "result", use: index } };
  if (name === "collect" && typeArgs?.[0] && !hasHole(w, turbofish)) return { is: "typed", type: typeArgs[0] };
  return { is: "result", use: index };
}

export const readAs = (w: Walker, node: SyntaxNode | undefined, wanted: Expr | undefined): Expr =>
  node?.type === "call_expression" ? call(w, node, wanted) : w.visit(node);

export function construct(w: Walker, node: SyntaxNode): Expr {
  const { target, id } = pathOf(w, segmentsOf(w, child(node, "name")));
  const { index } = w.out.call(
    { kind: "construct", target: inTypes(target), name: w.identifier(id), owner: w.context.owner },
    (id ?? node).start,
  );
  for (const each of operands(child(node, "body"))) {
    const isShorthand = each.type === "shorthand_field_initializer";
    const [field, value] = isShorthand ? [operands(each)[0], undefined] : [child(each, "field"), child(each, "value")];
    if (field) w.field(inTypes(target), field);
    if (each.type === "base_field_initializer") readAs(w, each.children[0], target);
    else w.visit(value ?? each);
  }
  return { is: "result", use: index };
}
