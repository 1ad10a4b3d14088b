import type { Declaration, Expr, Parameter } from "../contract/facts.ts";
import { concatenation, either, LITERAL, NOTHING, sample, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { mentionPath, type Path, pathOf, segmentsOf } from "./paths.ts";
import { bindPattern } from "./patterns.ts";
import { stringOf } from "./strings.ts";
import { typeArguments, typeOf } from "./types.ts";
import { fieldOf, type Handlers, inTypes, type Walker } from "./walker.ts";

const operands = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.children.filter((each) => each.type !== "attribute_item") ?? [];

/** Whether a written type leaves a part of itself to be inferred. */
const hasHole = (w: Walker, type: SyntaxNode | undefined): boolean => /\b_\b/.test(w.text(type).replaceAll("'_", ""));

function calleeOf(w: Walker, node: SyntaxNode | undefined): Path & { receiver?: Expr } {
  if (node?.type === "field_expression") {
    const [receiver, id] = [w.visit(child(node, "value")), child(node, "field")];
    return { target: { is: "member", of: receiver, name: w.identifier(id) }, id, receiver };
  }
  return node?.type.endsWith("identifier") ? pathOf(w, segmentsOf(w, node)) : { target: w.visit(node) };
}

function closure(w: Walker, node: SyntaxNode, expected: Expr = UNKNOWN): Expr {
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
      if (each.type === "parameter") bindPattern(w, child(each, "pattern"), UNKNOWN, typeOf(w, child(each, "type")));
      else bindPattern(w, each, { is: "parameter", of: expected, position });
    }
    const returns = child(node, "return_type");
    declaration.type = returns && typeOf(w, returns);
    declaration.returned = [w.visit(child(node, "body"))];
  });
  return { is: "declaration", declaration: index };
}

function call(w: Walker, node: SyntaxNode): Expr {
  const written = child(node, "function");
  const turbofish = written?.type === "generic_function" ? child(written, "type_arguments") : undefined;
  const { target, id, receiver } = calleeOf(w, turbofish ? child(written, "function") : written);
  const name = w.text(id);
  const typeArgs = typeArguments(w, turbofish);
  const { index, use } = w.out.call(
    { kind: "call", target, name, owner: w.context.owner, typeArgs },
    (id ?? node).start,
  );
  use.args = operands(child(node, "arguments")).map((each, argument) => ({
    value:
      each.type === "closure_expression" ? closure(w, each, { is: "expected", use: index, argument }) : w.visit(each),
  }));
  const [first] = use.args;
  if (target.is === "name" && /^(Some|Ok)$/.test(name) && first) return { is: "list", items: [first.value] };
  if (target.is === "name" && name === "Err") return NOTHING;
  // A range picks a slice, and no element.
  if (receiver && /^get(_mut)?$/.test(name) && child(node, "arguments")?.children[0]?.type === "range_expression")
    return { is: "list", items: [receiver] };
  // These are mostly derived, and so declared nowhere; their traits fix what they give.
  if (receiver && !first && /^(clone|to_owned)$/.test(name)) return receiver;
  if (!receiver && !first && name === "default" && target.is === "member" && target.of.is === "in")
    return /^Default\b/.test(w.text(written))
      ? UNKNOWN
      : { is: "typed", type: { is: "named", name: target.of.of }, of: { is: "result", use: index } };
  if (name === "collect" && typeArgs?.[0] && !hasHole(w, turbofish)) return { is: "typed", type: typeArgs[0] };
  return { is: "result", use: index };
}

function construct(w: Walker, node: SyntaxNode): Expr {
  const { target, id } = pathOf(w, segmentsOf(w, child(node, "name")));
  const { index } = w.out.call(
    { kind: "construct", target: inTypes(target), name: w.identifier(id), owner: w.context.owner },
    (id ?? node).start,
  );
  w.visit(child(node, "body"));
  return { is: "result", use: index };
}

function declareVariables(w: Walker, node: SyntaxNode): void {
  const written = child(node, "type");
  const type = written && typeOf(w, written);
  const conditional = w.hasAttribute(/^cfg\b/);
  let value = w.visit(child(node, "value"));
  w.visit(child(node, "alternative"));
  const pattern = child(node, "pattern");
  if (type && !hasHole(w, written)) value = { is: "typed", type, of: value };
  // In some builds the variable that it would shadow still stands.
  if (conditional && pattern?.type === "identifier") value = either([value, w.name(pattern)]);
  w.openScope();
  bindPattern(w, pattern, value);
}

export function block(w: Walker, statements: readonly SyntaxNode[]): Expr {
  const scope = w.out.scope("block", w.context.scope);
  let value = UNKNOWN;
  w.within({ scope, items: scope }, () =>
    w.each(statements, (each) => {
      const found = w.visit(each.type === "expression_statement" ? each.children[0] : each);
      value = found === NOTHING || w.code[each.end - 1] !== ";" ? found : UNKNOWN;
    }),
  );
  return value;
}

function match(w: Walker, node: SyntaxNode): Expr {
  const subject = w.visit(child(node, "value"));
  return either(
    operands(child(node, "body")).map((arm) =>
      w.inBlock(() => {
        const pattern = child(arm, "pattern");
        bindPattern(w, pattern, subject);
        w.visit(child(pattern, "condition"));
        return w.visit(child(arm, "value"));
      }),
    ),
  );
}

function branch(w: Walker, node: SyntaxNode): Expr {
  const taken = w.inBlock(() => {
    w.visit(child(node, "condition"));
    return w.visit(child(node, "consequence") ?? child(node, "body"));
  });
  return either([taken, w.visit(child(node, "alternative"))]);
}

const inner = (w: Walker, node: SyntaxNode): Expr => w.visit(node.children.at(-1));

function leave(w: Walker, node: SyntaxNode): Expr {
  w.visitChildren(node);
  return NOTHING;
}

function writtenType(w: Walker, node: SyntaxNode): void {
  typeOf(w, node);
}

const ignore = (): void => undefined;

export const codeHandlers: Handlers = {
  identifier: (w, node) => (w.text(node) === "None" ? NOTHING : mentionPath(w, node, "reference")),
  scoped_identifier: (w, node) => mentionPath(w, node, "reference"),
  self: (w, node) => w.name(node),
  type_identifier: writtenType,
  scoped_type_identifier: writtenType,
  generic_type: writtenType,
  type_binding: writtenType,
  call_expression: call,
  struct_expression: construct,
  closure_expression: closure,
  field_expression: (w, node) => fieldOf(w.visit(child(node, "value")), w.identifier(child(node, "field"))),
  let_declaration: declareVariables,
  let_condition: declareVariables,
  block: (w, node) => block(w, node.children),
  match_expression: match,
  if_expression: branch,
  while_expression: branch,
  for_expression: (w, node) => {
    const of = w.visit(child(node, "value"));
    w.inBlock(() => {
      bindPattern(w, child(node, "pattern"), { is: "element", of });
      w.visit(child(node, "body"));
    });
  },
  else_clause: inner,
  unsafe_block: inner,
  parenthesized_expression: inner,
  reference_expression: inner,
  unary_expression: (w, node) => {
    const value = inner(w, node);
    return node.tokens.includes("*") ? { is: "dereferenced", of: value } : UNKNOWN;
  },
  try_expression: (w, node) => ({ is: "element", of: inner(w, node), unwraps: true }),
  await_expression: (w, node) => ({ is: "awaited", of: inner(w, node) }),
  async_block: (w, node) => ({ is: "promise", of: inner(w, node) }),
  index_expression: (w, { children: [subject, position] }) => {
    const [of, key] = [w.visit(subject), w.visit(position)];
    return position?.type === "range_expression" ? of : { is: "index", of, key };
  },
  type_cast_expression: (w, node) => {
    w.visit(child(node, "value"));
    return { is: "typed", type: typeOf(w, child(node, "type")) };
  },
  tuple_expression: (w, node) => ({ is: "tuple", items: operands(node).map((each) => w.visit(each)) }),
  array_expression: (w, node) => {
    const items = operands(node).map((each) => w.visit(each));
    return { is: "list", items: sample(child(node, "length") ? items.slice(0, 1) : items) };
  },
  binary_expression: (w, node) => {
    const [left, right] = [w.visit(child(node, "left")), w.visit(child(node, "right"))];
    const text = node.tokens.includes("+") ? concatenation(left, right) : undefined;
    return text && !text.maybe ? text : UNKNOWN;
  },
  return_expression: (w, node) => {
    const value = inner(w, node);
    w.context.returned?.push(value);
    return NOTHING;
  },
  break_expression: leave,
  continue_expression: leave,
  string_literal: (w, node) => stringOf(w.text(node)),
  raw_string_literal: (w, node) => stringOf(w.text(node)),
  integer_literal: () => LITERAL,
  attribute_item: ignore,
  inner_attribute_item: ignore,
  visibility_modifier: ignore,
  lifetime: ignore,
  label: ignore,
};
