import type { Expr } from "../contract/facts.ts";
import { concatenation, either, forTracing, LITERAL, NOTHING, sample, UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { assignConstant, isConstant } from "./constants.ts";
import { addCall, addOperator } from "./targets.ts";
import { assignVariable, readVariable } from "./variables.ts";
import { type Handlers, methodName, type Walker } from "./walker.ts";

type Handler = Handlers[string];

/** The binary operators that are methods. */
const OPERATOR = /^([-+*/%&|^<>]|\*\*|<<|>>|<=>?|>=|===?|=~)$/;

const each = (types: string, handler: Handler): Handlers =>
  Object.fromEntries(words(types).map((type) => [type, handler]));

function bindLocal(w: Walker, name: string, value: Expr): void {
  const { locals } = w.context;
  w.out.bind(w.out.find(locals, name)?.scope ?? locals, { name, value });
}

function callSetter(w: Walker, of: Expr, id: SyntaxNode, value: Expr): void {
  addCall(w, { is: "member", of, name: methodName(`${w.text(id)}=`) }, id, [{ value }]);
}

function assignTo(w: Walker, target: SyntaxNode | undefined, value: Expr): void {
  if (!target) return;
  const setter = target.type === "call" ? child(target, "method") : undefined;
  if (target.type === "identifier") bindLocal(w, w.text(target), value);
  else if (/^(instance|class)_variable$/.test(target.type)) {
    readVariable(w, target);
    assignVariable(w, target, value);
  } else if (target.type === "global_variable") w.out.bind(w.globals, { name: w.text(target), value });
  else if (target.type === "element_reference") {
    const [of = UNKNOWN, ...keys] = target.children.map((each) => w.visit(each));
    addOperator(w, of, "[]=", target.children[0]?.end ?? target.start, [...keys, value]);
  } else if (setter) callSetter(w, w.visit(child(target, "receiver")), setter, value);
  else if (/^(left_assignment_list|destructured_left_assignment|rest_assignment)$/.test(target.type)) {
    for (const part of target.children) assignTo(w, part, UNKNOWN);
  } else if (isConstant(target)) assignConstant(w, target, target, undefined);
  else w.visit(target);
}

function assignment(w: Walker, node: SyntaxNode): Expr {
  const left = child(node, "left");
  if (left && isConstant(left)) {
    assignConstant(w, left, node, child(node, "right"));
    return UNKNOWN;
  }
  // The local exists as soon as its name is read, before its value is.
  const name = left?.type === "identifier" ? w.text(left) : undefined;
  const fresh = name && !w.out.find(w.context.locals, name) ? { name, value: UNKNOWN } : undefined;
  if (fresh) w.out.bind(w.context.locals, fresh);
  const updates = node.type === "operator_assignment";
  const before = updates && !fresh ? w.visit(left) : NOTHING;
  const given = w.visit(child(node, "right"));
  const value = updates && !node.tokens.includes("||=") ? UNKNOWN : given;
  if (fresh) fresh.value = value;
  else if (!updates || left?.type !== "call") assignTo(w, left, value);
  else {
    // `cart.total += 1` calls the setter on the receiver that was read for the getter.
    const [getter, id] = [
      before.is === "result" ? w.out.facts.uses[before.use]?.target : undefined,
      child(left, "method"),
    ];
    if (getter?.is === "member" && id) callSetter(w, getter.of, id, value);
  }
  return updates ? either([before, value]) : value;
}

/** A bare name in a pattern takes a value, and calls nothing. */
function bindPattern(w: Walker, node: SyntaxNode | undefined): void {
  if (!node) return;
  const key = node.type === "keyword_pattern" && !child(node, "value") ? w.literal(child(node, "key")) : undefined;
  if (key || node.type === "identifier") bindLocal(w, key ?? w.text(node), UNKNOWN);
  else if (/^((array|find|hash|keyword|alternative|as|parenthesized)_pattern|(hash_)?splat_parameter)$/.test(node.type))
    for (const part of node.children) bindPattern(w, part);
  else w.visit(node);
}

function matching(w: Walker, node: SyntaxNode): void {
  for (const part of node.children) {
    if (part.field === "pattern") bindPattern(w, part);
    else w.visit(part);
  }
}

/** Statements give the value of the last, or of a `rescue` clause. */
function sequence(w: Walker, node: SyntaxNode): Expr {
  const rescues = node.children.filter((part) => part.type === "rescue");
  const guarded = w.context.guarded || rescues.some((part) => /LoadError/.test(w.text(child(part, "exceptions"))));
  let last = NOTHING;
  w.within({ guarded }, () => {
    for (const part of node.children) {
      const value = w.visit(part);
      if (!/^(rescue|ensure|heredoc_body)$/.test(part.type)) last = value;
    }
  });
  return rescues.length > 0 ? either([last, UNKNOWN]) : last;
}

/** Any one of a construct's branches gives its value. */
function branches(w: Walker, node: SyntaxNode): Expr {
  const values = w.within({ conditional: true }, () =>
    node.children.flatMap((part) => {
      const value = w.visit(part);
      return /^(condition|value|pattern)$/.test(part.field ?? "") ? [] : [value];
    }),
  );
  return values.length > 0 ? either(values) : NOTHING;
}

function literal(w: Walker, node: SyntaxNode): Expr {
  w.visitChildren(node);
  return LITERAL;
}

export const codeHandlers: Handlers = {
  ...each("assignment operator_assignment", assignment),
  ...each("body_statement block_body begin then else parenthesized_statements", sequence),
  ...each("if unless elsif conditional case when if_modifier unless_modifier", branches),
  ...each("in_clause match_pattern test_pattern", matching),
  ...each("subshell regex integer float rational range", literal),
  // `defined?(name)` asks about a method without calling it.
  unary: (w, node) => {
    if (!/^defined\?[ (]+[a-z_]\w*\s*\)?$/.test(w.text(node))) w.visitChildren(node);
  },
  nil: () => NOTHING,
  global_variable: (w, node) => forTracing({ is: "name", name: w.text(node), scope: w.globals }),
  ...each("instance_variable class_variable", readVariable),
  array: (w, node) => ({ is: "list", items: sample([...node.children.map((item) => w.visit(item)), UNKNOWN]) }),
  binary: (w, node) => {
    const sides = node.children.map((side) => w.visit(side));
    const [operator = "", between = node.start] = [node.tokens[0], node.children[0]?.end];
    if (OPERATOR.test(operator))
      addOperator(w, sides[0] ?? UNKNOWN, operator, w.code.indexOf(operator, between), sides.slice(1));
    const text = node.tokens.includes("+") && concatenation(sides[0] ?? UNKNOWN, sides[1] ?? UNKNOWN);
    if (text) return forTracing(text);
    return node.tokens.includes("||") || node.tokens.includes("or") ? either(sides) : UNKNOWN;
  },
  return: (w, node) => {
    const [only = NOTHING, ...more] = (node.children[0]?.children ?? []).map((value) => w.visit(value));
    w.context.method?.returned.push(more.length > 0 ? LITERAL : only);
    return NOTHING;
  },
  for: (w, node) => {
    assignTo(w, child(node, "pattern"), UNKNOWN);
    for (const part of node.children) if (part.field !== "pattern") w.visit(part);
  },
  exception_variable: (w, node) => assignTo(w, node.children[0], UNKNOWN),
};
