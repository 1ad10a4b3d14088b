import type { Node, ObjectExpression } from "oxc-parser";
import type { Expr, TypeExpr } from "../contract/facts.ts";
import { concatenation, either, LITERAL, NOTHING, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { memberOf } from "./calls.ts";
import { exportsObject } from "./commonjs.ts";
import { mentionSet } from "./fields.ts";
import { typeArguments, typeOf } from "./type-nodes.ts";
import { type Handlers, type Hint, isCode, keyName, type Naming, type Walker } from "./walker.ts";

/** Visits a branch, knowing what the `instanceof` tests that guard it have shown. */
export function visitGuarded(w: Walker, test: Node, branch: Node, hint?: Hint): Expr {
  const shown: [string, TypeExpr][] = [];
  for (let rest: Node | undefined = test; rest && shown.length < 4; ) {
    const conjunction: boolean = rest.type === "LogicalExpression" && rest.operator === "&&";
    const { left, right } = rest as { left?: Node; right?: Node };
    const part: Node = conjunction && right ? right : rest;
    if (
      part.type === "BinaryExpression" &&
      part.operator === "instanceof" &&
      part.left.type === "Identifier" &&
      part.right.type === "Identifier"
    ) {
      shown.push([part.left.name, { is: "named", name: w.name(part.right.name) }]);
    }
    rest = conjunction ? left : undefined;
  }
  if (shown.length === 0) return w.visit(branch, hint);
  return w.within({ narrowed: new Map([...(w.context.narrowed ?? []), ...shown]) }, () => w.visit(branch, hint));
}

function objectLiteral(w: Walker, node: ObjectExpression, hint: Hint): Expr {
  const scope = w.out.scope("block");
  const object: Expr = { is: "object", scope };
  for (const [position, property] of node.properties.entries()) {
    if (property.type === "SpreadElement") {
      // What is spread in may or may not have a name, so it never rules out an earlier property.
      w.out.wildcard(scope, { of: w.visit(property.argument), at: position, until: position });
      continue;
    }
    if (property.computed) w.visit(property.key);
    const name = keyName(property.key, property.computed);
    const qualifier = [hint.qualifier, name].filter(Boolean).join(".");
    const naming: Naming | undefined =
      name && isCode(property.value)
        ? {
            name,
            at: property.key.start,
            whole: property,
            kind: property.kind === "init" ? "method" : "property",
            tag: property.kind === "set" ? "set" : undefined,
            qualifier: hint.qualifier,
            exported: !w.context.local,
            self:
              property.value.type === "ArrowFunctionExpression" ? undefined : (hint.self ?? { is: "self", of: object }),
          }
        : undefined;
    const expected: Expr | undefined = name && hint.expected ? { is: "member", of: hint.expected, name } : undefined;
    const value = w.visit(property.value, { naming, qualifier, expected });
    if (!name || property.kind === "set") continue;
    if (hint.expected) mentionSet(w, hint.expected, name, property.key);
    if (naming && value.is === "declaration") {
      w.out.bind(scope, { name, declaration: value.declaration, at: position });
      // The function that makes the object hands its methods on.
      if (w.context.local || hint.expected?.is === "expected") w.mention("reference", value, name, property.key.start);
    } else w.out.bind(scope, { name, alias: true, value, at: position });
  }
  return object;
}

function cast(w: Walker, node: { expression: Node; typeAnnotation: Node }, hint: Hint): Expr {
  const written = node.typeAnnotation;
  const isConst =
    written.type === "TSTypeReference" && written.typeName.type === "Identifier" && written.typeName.name === "const";
  if (isConst) return w.visit(node.expression, hint);
  const type = typeOf(w, written);
  const typed: Expr = { is: "typed", type };
  const value = w.visit(node.expression, { ...hint, expected: typed });
  return type.is === "unknown" || value.is === "declaration" ? value : { is: "typed", type, of: value };
}

function mentionMember(w: Walker, node: Extract<Node, { type: "MemberExpression" }>): ReturnType<typeof memberOf> {
  const member = memberOf(w, node);
  if (member.name) w.mention("reference", member.target, member.name, member.at);
  return member;
}

const passThrough = (w: Walker, node: { expression: Node }, hint: Hint): Expr => w.visit(node.expression, hint);

const branchHint = ({ expected }: Hint): Hint => ({ expected });

export const expressionHandlers: Handlers = {
  Identifier: (w, node) => {
    if (node.name === "undefined") return NOTHING;
    const exported = exportsObject(w, node);
    if (exported) return exported;
    const name = w.valueName(node.name);
    w.mention("reference", name, node.name, node.start);
    const narrowed = w.context.narrowed?.get(node.name);
    return narrowed ? { is: "typed", type: narrowed } : name;
  },
  MemberExpression: (w, node) => {
    const { target, name, at } = mentionMember(w, node);
    if (target.is === "member" || target.is === "index")
      w.out.lookup(target.of, target.is === "index" ? target.key : stringLiteral(name), at, w.context.owner);
    return target;
  },
  ThisExpression: ({ context }) => {
    const declared = context.narrowed?.get("this");
    return declared ? { is: "typed", type: declared } : (context.self ?? UNKNOWN);
  },
  Super: ({ context }) => (context.self ? { ...context.self, is: "super" } : UNKNOWN),
  MetaProperty: (w, node) => (node.meta.name === "import" ? w.name("import.meta") : LITERAL),
  Literal: (_, { value, raw }) => {
    if (typeof value === "string") return stringLiteral(value);
    return raw === "null"
      ? NOTHING
      : typeof value === "boolean" || Number.isFinite(value)
        ? { is: "literal", value: value as number }
        : LITERAL;
  },
  TemplateLiteral: (w, node) => ({
    is: "template",
    parts: node.quasis.flatMap((text, index) => [
      stringLiteral(text.value.cooked ?? ""),
      ...(text.tail ? [] : [w.visit(node.expressions[index])]),
    ]),
  }),
  ArrayExpression: (w, node, hint) => {
    const expected: Expr | undefined = hint.expected && { is: "element", of: hint.expected };
    const items = node.elements.map(
      (each): Expr =>
        each?.type === "SpreadElement" ? { is: "element", of: w.visit(each.argument) } : w.visit(each, { expected }),
    );
    // Each entry of a table of routes is a screen, so none stands for the others.
    const isRoutes = items.some((item) => item.is === "object" && w.out.find(item.scope, "path"));
    return { is: "list", items: isRoutes ? items : sample(items) };
  },
  ObjectExpression: objectLiteral,
  AwaitExpression: (w, node) => ({ is: "awaited", of: w.visit(node.argument) }),
  ConditionalExpression: (w, node, hint) => {
    w.visit(node.test);
    return either([
      visitGuarded(w, node.test, node.consequent, branchHint(hint)),
      w.visit(node.alternate, branchHint(hint)),
    ]);
  },
  LogicalExpression: (w, node, hint) => {
    const left = w.visit(node.left, branchHint(hint));
    return node.operator === "&&"
      ? visitGuarded(w, node.left, node.right, branchHint(hint))
      : either([left, w.visit(node.right, branchHint(hint))]);
  },
  BinaryExpression: (w, node) => {
    const [left, right] = [w.visit(node.left), w.visit(node.right)];
    const joined = node.operator === "+" && concatenation(left, right);
    // Whatever its operands, `+` gives a built-in value.
    return joined ? { is: "template", parts: joined.parts } : LITERAL;
  },
  UnaryExpression: (w, node) => {
    // What is deleted is not looked up.
    if (node.operator === "delete" && node.argument.type === "MemberExpression") mentionMember(w, node.argument);
    else w.visit(node.argument);
    return node.operator === "void" ? NOTHING : LITERAL;
  },
  SequenceExpression: (w, node) => node.expressions.map((each) => w.visit(each)).at(-1),
  ChainExpression: passThrough,
  TSNonNullExpression: passThrough,
  TSInstantiationExpression: (w, node, hint) => {
    typeArguments(w, node.typeArguments);
    return passThrough(w, node, hint);
  },
  TSSatisfiesExpression: (w, node, hint) =>
    w.visit(node.expression, { ...hint, expected: { is: "typed", type: typeOf(w, node.typeAnnotation) } }),
  TSAsExpression: cast,
  TSTypeAssertion: cast,
};
