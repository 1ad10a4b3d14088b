import type { Expr } from "../contract/facts.ts";
import { concatenation, either, LITERAL, NOTHING, sample, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { call, closure, construct, hasHole, operands, passingIn, readAs } from "./calls.ts";
import { includeInAttribute } from "./includes.ts";
import { withOwnMacros } from "./macro-scope.ts";
import { mentionPath } from "./paths.ts";
import { bindPattern, notePassing } from "./patterns.ts";
import { macroKey } from "./standard.ts";
import { stringOf } from "./strings.ts";
import { passingOf, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

function declareVariables(w: Walker, node: SyntaxNode): void {
  const written = child(node, "type");
  const type = written && typeOf(w, written);
  const conditional = w.hasAttribute(/^cfg\b/);
  let value = readAs(w, child(node, "value"), type?.is === "named" ? type.name : undefined);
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
  /** The values of the last statements under `#[cfg]`. In each build, one of them is the block's value. */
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
