import type { Argument, Expr, TypeExpr } from "../contract/facts.ts";
import { concatenation, either, LITERAL, NOTHING, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { typeOf } from "./annotations.ts";
import { dynamicImport } from "./imports.ts";
import { contentOf, percentFormat } from "./strings.ts";
import { type Handlers, lastName, type Walker } from "./walker.ts";

function attribute(w: Walker, node: SyntaxNode): Expr {
  const of = w.visit(node.children[0]);
  const name = w.text(node.children[1]);
  return name === "__class__" ? { is: "class-of", of } : { is: "member", of, name };
}

/** Records a call of what `callee` names, and returns the use. */
export function recordCall(w: Walker, callee: SyntaxNode, args: readonly SyntaxNode[], given: Argument[] = []): number {
  const written = callee.type === "attribute" ? callee.children[1] : callee.type === "identifier" ? callee : undefined;
  const target = callee.type === "attribute" ? attribute(w, callee) : written ? w.name(callee) : w.visit(callee);
  const unnamed = (!written && target.is !== "declaration") || undefined;
  const { index, use } = w.out.call(
    { kind: "call", target, name: w.text(written), unnamed, owner: w.context.owner },
    (written ?? callee).start,
  );
  use.args = args.map((node, position): Argument => {
    const keyword = node.type === "keyword_argument" ? w.text(node.children[0]) : undefined;
    const value = keyword ? node.children[1] : node;
    if (node.type.endsWith("_splat")) return { value: w.visit(node.children[0]), spread: true };
    w.expected = value?.type === "lambda" ? { is: "expected", use: index, argument: position } : undefined;
    const given = w.visit(value);
    // As in `response_model=list[Order]`, where the class is what matters.
    const wraps = keyword && given.is === "index" && /^(list|List|Sequence|Optional)$/.test(lastName(w, value));
    return { value: wraps ? { is: "list", items: [given.key] } : given, keyword };
  });
  use.args.push(...given);
  return index;
}

function call(w: Walker, node: SyntaxNode): Expr {
  const [written, list] = node.children;
  // In `[*f(x)]` the grammar binds the star to the name, and not to the call.
  const callee = written?.type === "list_splat" ? written.children[0] : written;
  if (!callee) return UNKNOWN;
  const args = list?.type === "argument_list" ? list.children : list ? [list] : [];
  const name = lastName(w, callee);
  const { receiver } = w.context;
  if (name === "super" && callee.type === "identifier") {
    const own: Expr = receiver ? { is: "declaration", declaration: receiver.owner } : UNKNOWN;
    const [named] = args.map((each) => w.visit(each));
    return { is: "super", of: named ?? own, static: receiver?.static };
  }
  if (name === "cast" && args.length === 2 && /^((t|typing|typing_extensions)\.)?cast$/.test(w.text(callee))) {
    const type = typeOf(w, args[0]);
    w.visit(args[1]);
    return { is: "typed", type };
  }
  const use = recordCall(w, callee, args);
  return (name === "import_module" && dynamicImport(w, args)) || { is: "result", use };
}

/** What the `isinstance` tests in a condition show of some names, once it holds. */
export function narrowedBy(w: Walker, condition: SyntaxNode | undefined): ReadonlyMap<string, TypeExpr> | undefined {
  const { narrowed, scope } = w.context;
  if (condition?.type === "parenthesized_expression") return narrowedBy(w, condition.children[0]);
  if (condition?.type === "boolean_operator" && condition.tokens[0] === "and") {
    return w.within({ narrowed: narrowedBy(w, condition.children[0]) }, () => narrowedBy(w, condition.children[1]));
  }
  const [subject, classes] =
    condition?.type === "call" && w.text(condition.children[0]) === "isinstance"
      ? (condition.children[1]?.children ?? [])
      : [];
  if (subject?.type !== "identifier" || !classes || w.text(subject) === w.context.receiver?.name) return narrowed;
  const nameOf = (node: SyntaxNode | undefined): Expr => {
    if (node?.type === "attribute")
      return { is: "member", of: nameOf(node.children[0]), name: w.text(node.children[1]) };
    return node?.type === "identifier" ? { is: "name", name: w.text(node), scope, at: node.start } : UNKNOWN;
  };
  const of = (classes.type === "tuple" ? classes.children : [classes]).map(
    (each): TypeExpr => ({ is: "named", name: nameOf(each) }),
  );
  return new Map([...(narrowed ?? []), [w.text(subject), { is: "union", of }]]);
}

function string(w: Walker, node: SyntaxNode): Expr {
  const parts = node.children.flatMap((part): Expr[] => {
    if (part.type === "string_content") return [stringLiteral(contentOf(w.text(part), w.text(node.children[0])))];
    return part.type === "interpolation" ? part.children.map((each) => w.visit(each)).slice(0, 1) : [];
  });
  const filled = node.children.some((part) => part.type === "interpolation");
  return filled ? { is: "template", parts } : (parts[0] ?? stringLiteral(""));
}

const items = (w: Walker, node: SyntaxNode): Expr[] =>
  sample(
    node.children.map(
      (each): Expr => (each.type === "list_splat" ? { is: "element", of: w.visit(each.children[0]) } : w.visit(each)),
    ),
  );

const list = (w: Walker, node: SyntaxNode): Expr => ({ is: "list", items: items(w, node) });

const tuple = (w: Walker, node: SyntaxNode): Expr =>
  node.children.some((each) => each.type === "list_splat") ? list(w, node) : { is: "tuple", items: items(w, node) };

export function mapOf(w: Walker, entries: readonly SyntaxNode[]): Expr {
  const pairs = entries.map(({ type, children: [key, value] }) => {
    const pair = [w.visit(key), w.visit(value)];
    return type === "pair" ? pair : [UNKNOWN, UNKNOWN];
  });
  return {
    is: "map",
    keys: sample(pairs.map(([key]) => key as Expr)),
    items: sample(pairs.map(([, value]) => value as Expr)),
  };
}

const opaque = (w: Walker, node: SyntaxNode): Expr => {
  for (const each of node.children) w.visit(each);
  return LITERAL;
};

export const expressionHandlers: Handlers = {
  identifier: (w, node) => {
    const name = w.name(node);
    const text = w.text(node);
    w.out.mention("reference", name, text, node.start, w.context.owner);
    const narrowed = w.context.narrowed?.get(text);
    return narrowed ? { is: "typed", type: narrowed } : name;
  },
  attribute: (w, node) => {
    const target = attribute(w, node);
    if (target.is === "member")
      w.out.mention("reference", target, target.name, node.children[1]?.start ?? node.start, w.context.owner);
    return target;
  },
  call,
  keyword_argument: (w, node) => w.visit(child(node, "value")),
  subscript: (w, node) => {
    const [of = UNKNOWN, key = UNKNOWN] = node.children.map((each) => w.visit(each));
    w.out.lookup(of, key, node.start, w.context.owner);
    return node.children[1]?.type === "slice" ? of : { is: "index", of, key };
  },
  parenthesized_expression: (w, node) => w.visit(node.children[0]),
  list_splat: (w, node) => w.visit(node.children[0]),
  await: (w, node) => ({ is: "awaited", of: w.visit(node.children[0]) }),
  yield: (w, node) => {
    const value = w.visit(node.children[0]);
    w.context.yielded?.push(node.tokens.includes("from") ? { is: "element", of: value } : value);
  },
  conditional_expression: (w, { children: [then, condition, otherwise] }) => {
    w.visit(condition);
    return either([w.within({ narrowed: narrowedBy(w, condition) }, () => w.visit(then)), w.visit(otherwise)]);
  },
  boolean_operator: (w, { children: [left, right], tokens }) => {
    const first = w.visit(left);
    return tokens[0] === "and"
      ? w.within({ narrowed: narrowedBy(w, left) }, () => w.visit(right))
      : either([first, w.visit(right)]);
  },
  binary_operator: (w, node) => {
    const [left = UNKNOWN, right = UNKNOWN] = node.children.map((each) => w.visit(each));
    const [operator] = node.tokens;
    const joined = operator === "+" ? concatenation(left, right) : operator === "%" && percentFormat(left, right);
    const isText = (left.is === "template" && !left.maybe) || (left.is === "literal" && typeof left.value === "string");
    return joined || (isText ? LITERAL : left.is === "list" ? { is: "list", items: [] } : UNKNOWN);
  },
  comparison_operator: opaque,
  not_operator: opaque,
  string,
  concatenated_string: (w, node) => ({ is: "template", parts: sample(node.children.map((each) => w.visit(each))) }),
  integer: (w, node) => (/^\d{1,9}$/.test(w.text(node)) ? { is: "literal", value: Number(w.text(node)) } : LITERAL),
  float: () => LITERAL,
  true: () => ({ is: "literal", value: true }),
  false: () => ({ is: "literal", value: false }),
  none: () => NOTHING,
  list,
  set: list,
  tuple,
  expression_list: tuple,
  dictionary: (w, node) => mapOf(w, node.children),
  type: (w, node) => ({ is: "typed", type: typeOf(w, node) }),
};
