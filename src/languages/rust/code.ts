import type { Declaration, Expr, Parameter, Passing } from "../contract/facts.ts";
import { concatenation, either, LITERAL, NOTHING, sample, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { includeInAttribute } from "./includes.ts";
import { withOwnMacros } from "./macro-scope.ts";
import { mentionPath, type Path, pathOf, segmentsOf } from "./paths.ts";
import { bindPattern, bindTyped, notePassing } from "./patterns.ts";
import { macroKey } from "./standard.ts";
import { stringOf } from "./strings.ts";
import { borrowOf, passingOf, typeArguments, typeOf } from "./types.ts";
import { type Handlers, inTypes, type Walker } from "./walker.ts";

const operands = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.children.filter((each) => each.type !== "attribute_item") ?? [];

/** Whether a written type leaves a part of itself to be inferred. */
const hasHole = (w: Walker, type: SyntaxNode | undefined): boolean => /\b_\b/.test(w.text(type).replaceAll("'_", ""));

/** How an expression holds its value, where its own syntax or its variable's declaration shows it. */
function passingIn(w: Walker, node: SyntaxNode | undefined): Passing | undefined {
  if (node?.type === "parenthesized_expression") return passingIn(w, node.children[0]);
  if (node?.type === "struct_expression") return "value";
  if (node?.type === "reference_expression")
    return passingIn(w, child(node, "value")) === "value" ? borrowOf(node) : undefined;
  if (node?.type !== "identifier" && node?.type !== "self") return undefined;
  const binding = w.out.find(w.context.scope, w.identifier(node))?.bindings.at(-1);
  return binding && w.passings.get(binding);
}

function calleeOf(w: Walker, node: SyntaxNode | undefined): Path & { receiver?: Expr } {
  if (node?.type === "field_expression") {
    const [subject, id] = [child(node, "value"), child(node, "field")];
    const [of, held, { scope }] = [w.visit(subject), passingIn(w, subject), w.context];
    const target = id?.type === "integer_literal" ? w.field(of, id) : undefined;
    return { target: target ?? { is: "member", of, name: w.identifier(id), scope, held }, id, receiver: of };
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

function call(w: Walker, node: SyntaxNode): Expr {
  const written = child(node, "function");
  const turbofish = written?.type === "generic_function" ? child(written, "type_arguments") : undefined;
  const { target, id, receiver } = calleeOf(w, turbofish ? child(written, "function") : written);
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
  for (const each of operands(child(node, "body"))) {
    const isShorthand = each.type === "shorthand_field_initializer";
    const [field, value] = isShorthand ? [operands(each)[0], undefined] : [child(each, "field"), child(each, "value")];
    if (field) w.field(inTypes(target), field);
    w.visit(value ?? each);
  }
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
  const passing = written ? passingOf(w, written) : passingIn(w, child(node, "value"));
  w.openScope();
  bindPattern(w, pattern, value);
  if (!conditional) notePassing(w, pattern, passing);
}

export function block(w: Walker, statements: readonly SyntaxNode[]): Expr {
  const scope = w.out.scope("block", w.context.scope);
  let value = UNKNOWN;
  /** The values of the last few statements, of which each build has one. */
  let twins: Expr[] = [];
  const read = (each: SyntaxNode): void => {
    const isConditional = w.hasAttribute(/^cfg\b/);
    const found = w.visit(each.type === "expression_statement" ? each.children[0] : each);
    const isOpen = w.code[each.end - 1] !== ";";
    twins = isConditional && isOpen ? [...twins, found] : [];
    value = twins.length > 0 ? either(twins) : found === NOTHING || isOpen ? found : UNKNOWN;
  };
  withOwnMacros(w, () => w.within({ scope, items: scope, isWrapped: false }, () => w.each(statements, read)));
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
  field_expression: (w, node) => w.field(w.visit(child(node, "value")), child(node, "field")),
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
  attribute_item: includeInAttribute,
  inner_attribute_item: (w, node) => {
    if (w.text(node.children[0]) === "macro_use") w.out.bind(0, { name: macroKey(""), space: "macro", private: true });
    includeInAttribute(w, node);
  },
  visibility_modifier: ignore,
  lifetime: ignore,
  label: ignore,
};
