import type { Expr, TypeExpr } from "../contract/facts.ts";
import { LITERAL, NOTHING, UNKNOWN } from "../shared/facts-builder.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { valuesFor } from "./declarations.ts";
import { typeIdentifier, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

const typed = (w: Walker, node: SyntaxNode | undefined): Expr => ({ is: "typed", type: typeOf(w, node) });

/** What an identifier or a selector names, and the identifier that stands last in it. */
function named(w: Walker, node: SyntaxNode): { target: Expr; id?: SyntaxNode } {
  const [first, second] = node.children;
  if (node.type.endsWith("identifier")) return { target: w.name(node), id: node };
  if ((node.type === "selector_expression" || node.type === "qualified_type") && first && second) {
    return {
      target: {
        is: "member",
        of: first.type === "package_identifier" ? w.name(first) : w.visit(first),
        name: w.text(second),
      },
      id: second,
    };
  }
  return { target: w.visit(node) };
}

function mention(w: Walker, node: SyntaxNode): Expr {
  const { target, id } = named(w, node);
  if (id) w.out.mention("reference", target, w.text(id), id.start, w.context.owner);
  return target;
}

function range(w: Walker, clause: SyntaxNode, statement: SyntaxNode): void {
  const over = w.visit(child(clause, "right"));
  if (!clause.tokens.includes(":=")) return;
  const loop = w.out.loop(over, statement);
  // The first variable is a map's key or a channel's item, but a list's position, which has no members.
  const [first] = child(clause, "left")?.children ?? [];
  const hasMembers = w.text(statement).includes(`${w.text(first)}.`);
  const key: Expr = { is: "turn", loop, part: "key", of: hasMembers ? { is: "element", of: over } : UNKNOWN };
  const item: Expr = { is: "turn", loop, part: "item", of: { is: "index", of: over, key: UNKNOWN } };
  bindAll(w, child(clause, "left"), [key, item], clause.end);
}

/** A type argument that is a plain or qualified name, which the parser may have read as a value. */
function typeNamed(w: Walker, node: SyntaxNode): TypeExpr {
  const written = node.type === "type_elem" ? (node.children[0] ?? node) : node;
  return /identifier$|^(selector_expression|qualified_type)$/.test(written.type)
    ? { is: "named", name: named(w, written).target }
    : { is: "unknown" };
}

const isType = ({ type }: SyntaxNode): boolean => /type$|identifier$|^selector_expression$/.test(type);

/** `Zero[int]()` reads as an index to a parser that cannot know what `Zero` is. A variable takes no type argument. */
function mayBeTypeArgument(w: Walker, { children: [operand, index] }: SyntaxNode): boolean {
  const isVariable = (node: SyntaxNode | undefined): boolean => {
    const [binding] = w.out.find(w.context.scope, w.text(node))?.bindings ?? [];
    const kind = w.out.facts.declarations[binding?.declaration ?? -1]?.kind ?? "variable";
    return binding !== undefined && !binding.typeParameter && (kind === "variable" || kind === "constant");
  };
  return /^[*\p{L}][\p{L}\p{N}_.]*$/u.test(w.text(index)) && !isVariable(operand) && !isVariable(index);
}

function call(w: Walker, callee: SyntaxNode | undefined, args: readonly SyntaxNode[], written?: SyntaxNode): Expr {
  if (!callee) return UNKNOWN;
  if (callee.type === "parenthesized_expression") {
    const [inner] = callee.children;
    // `(*T)(x)` converts to a pointer, which has the methods of `T`.
    return call(
      w,
      inner?.type === "unary_expression" && inner.tokens[0] === "*" ? inner.children[0] : inner,
      args,
      written,
    );
  }
  const isBuiltIn = /^(new|make)$/.test(w.text(callee)) && !w.out.find(w.context.scope, w.text(callee));
  if (isBuiltIn && args[0] && isType(args[0])) {
    // Another file of the package may declare a function of this name.
    w.out.call({ kind: "call", target: w.name(callee), name: w.text(callee), owner: w.context.owner }, callee.start);
    for (const each of args.slice(1)) w.visit(each);
    return typed(w, args[0]);
  }
  const instantiates =
    callee.type === "generic_type" || (callee.type === "index_expression" && mayBeTypeArgument(w, callee));
  const { target, id } = named(w, instantiates ? (callee.children[0] as SyntaxNode) : callee);
  const { index, use } = w.out.call(
    {
      kind: "call",
      target,
      name: w.text(id),
      unnamed: (!id && target.is !== "declaration") || undefined,
      owner: w.context.owner,
    },
    (id ?? callee).start,
  );
  const given = instantiates ? callee.children[1] : written;
  if (given)
    use.typeArgs = (given.type === "type_arguments" ? given.children : [given]).map((each) => typeNamed(w, each));
  use.args = args.map((each) => ({
    value: w.visit(each),
    spread: each.type === "variadic_argument" || undefined,
  }));
  return { is: "result", use: index };
}

function bindAll(w: Walker, left: SyntaxNode | undefined, values: Expr[], at: number): void {
  const { scope, inside } = w.context;
  // A function's parameters are in the block of its body.
  const block = [scope, w.context.body === scope ? inside?.scope : scope];
  for (const [position, id] of (left?.children ?? []).entries()) {
    const name = w.text(id);
    // `:=` only assigns to a name that its block already has, whose type stays.
    if (!block.includes(w.out.find(scope, name)?.scope ?? -1))
      w.out.bind(scope, { name, type: { is: "type-of", value: values[position] ?? UNKNOWN }, at });
  }
}

function shortDeclaration(w: Walker, node: SyntaxNode): void {
  const left = child(node, "left");
  const values = valuesFor(w, child(node, "right"), left?.children.length ?? 1);
  if (node.tokens.includes(":=")) bindAll(w, left, values, node.end);
}

function typeSwitch(w: Walker, node: SyntaxNode): void {
  w.visit(child(node, "initializer"));
  const subject = w.visit(child(node, "value"));
  for (const clause of node.children.filter((each) => each.type.endsWith("_case"))) {
    w.inBlock(() => {
      const types = childrenAt(clause, "type").map((each) => typed(w, each));
      bindAll(w, child(node, "alias"), types.length === 1 ? types : [subject], clause.start);
      for (const each of clause.children) if (each.field !== "type") w.visit(each);
    });
  }
}

const inOwnBlock = (w: Walker, node: SyntaxNode): void => w.inBlock(() => w.visitChildren(node));

export const codeHandlers: Handlers = {
  identifier: mention,
  selector_expression: mention,
  call_expression: (w, node) =>
    call(w, child(node, "function"), child(node, "arguments")?.children ?? [], child(node, "type_arguments")),
  type_conversion_expression: (w, { children: [type, ...operands] }) => {
    if (type?.type === "generic_type" && typeIdentifier(type)) return call(w, type, operands);
    w.visit(operands[0]);
    return typed(w, type);
  },
  type_assertion_expression: (w, { children: [operand, type] }) => {
    w.visit(operand);
    return typed(w, type);
  },
  unary_expression: (w, node) => {
    const operand = w.visit(node.children[0]);
    return node.tokens[0] === "<-" ? { is: "element", of: operand } : operand;
  },
  parenthesized_expression: (w, node) => w.visit(node.children[0]),
  slice_expression: (w, node) => node.children.map((each) => w.visit(each))[0],
  index_expression: (w, { children: [operand, key] }) => ({ is: "index", of: w.visit(operand), key: w.visit(key) }),
  int_literal: () => LITERAL,
  nil: () => NOTHING,
  short_var_declaration: shortDeclaration,
  receive_statement: shortDeclaration,
  type_switch_statement: (w, node) => w.inBlock(() => typeSwitch(w, node)),
  block: inOwnBlock,
  if_statement: inOwnBlock,
  for_statement: (w, node) =>
    w.inBlock(() => {
      for (const each of node.children) {
        if (each.type === "range_clause") range(w, each, node);
        else w.visit(each);
      }
    }),
  expression_switch_statement: inOwnBlock,
  expression_case: inOwnBlock,
  default_case: inOwnBlock,
  communication_case: inOwnBlock,
};
