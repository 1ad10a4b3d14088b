import type { CallExpression, Decorator, NewExpression, Node } from "oxc-parser";
import type { Argument, Expr, Use } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { exportsObject, isBundledRequire, objectAssign, requestModule } from "./commonjs.ts";
import { mentionSet } from "./fields.ts";
import { typeArguments } from "./type-nodes.ts";
import { bare, dottedName, type Handlers, keyName, type Walker } from "./walker.ts";

interface Callee {
  target: Expr;
  name: string;
  at: number;
}

/** A member's expression, with its name where that is written out. */
export function memberOf(w: Walker, node: Extract<Node, { type: "MemberExpression" }>): Callee {
  const exported = exportsObject(w, node);
  if (exported) return { target: exported, name: "", at: node.start };
  const of = w.visit(node.object);
  const name = keyName(node.property, node.computed);
  const at = node.property.start;
  if (name === undefined || typeof (node.property as { value?: unknown }).value === "number") {
    return { target: { is: "index", of, key: w.visit(node.property) }, name: "", at };
  }
  // `Cart.prototype.add` is the member that instances have.
  if (name === "prototype")
    return {
      target: { is: "result", use: w.out.call({ kind: "construct", target: of, name: "" }, at).index },
      name: "",
      at,
    };
  if (name === "constructor") return { target: { is: "class-of", of }, name: "", at };
  return { target: { is: "member", of, name }, name, at: node.computed ? at + 1 : at };
}

/** What a call names. A cast around it changes its type, but not which function runs. */
function calleeOf(w: Walker, written: Node): Callee {
  const node = bare(written);
  for (let cast = written; cast !== node && "expression" in cast; cast = cast.expression as Node) {
    if ("typeAnnotation" in cast) typeArguments(w, { params: [cast.typeAnnotation as Node] });
  }
  if (node.type === "Identifier") return { target: w.valueName(node.name), name: node.name, at: node.start };
  if (node.type === "MemberExpression") return memberOf(w, node);
  return { target: w.visit(node, { immediate: true }), name: node.type === "Super" ? "super" : "", at: node.start };
}

function record(w: Walker, kind: Use["kind"], { target, name, at }: Callee): ReturnType<Walker["out"]["call"]> {
  // A function that is called where it is written is only part of the code around it.
  const unnamed = (!name && target.is !== "declaration") || undefined;
  return w.out.call({ kind, target, name, unnamed, owner: w.context.owner }, at);
}

function invoke(w: Walker, node: CallExpression | NewExpression): Expr {
  const wrapped =
    node.callee.type === "MemberExpression" && /^(call|apply)$/.test(keyName(node.callee.property, false) ?? "")
      ? bare(node.callee.object)
      : undefined;
  const runsAtOnce = wrapped?.type === "FunctionExpression" || wrapped?.type === "ArrowFunctionExpression";
  const callee = calleeOf(w, runsAtOnce ? wrapped : node.callee);
  const { index, use } = record(w, node.type === "NewExpression" ? "construct" : "call", callee);
  use.typeArgs = typeArguments(w, node.typeArguments);
  use.args = node.arguments.map((argument, position): Argument => {
    if (argument.type === "SpreadElement") return { value: w.visit(argument.argument), spread: true };
    return { value: w.visit(argument, { expected: { is: "expected", use: index, argument: position } }) };
  });
  // A bound function is, for all that matters here, the function.
  if (callee.name === "bind" && callee.target.is === "member" && node.arguments[0]?.type === "ThisExpression")
    return callee.target.of;
  return { is: "result", use: index };
}

/** Returns the use that applies it. A bare decorator is a call too. */
export function applyDecorator(w: Walker, { expression }: Decorator): number {
  const made = expression.type === "CallExpression" ? invoke(w, expression) : undefined;
  return made?.is === "result" ? made.use : record(w, "call", calleeOf(w, expression)).index;
}

function componentName(w: Walker, node: Node): Callee | undefined {
  if (node.type === "JSXIdentifier") {
    return {
      target: node.name === "this" ? (w.context.self ?? UNKNOWN) : w.valueName(node.name),
      name: node.name,
      at: node.start,
    };
  }
  if (node.type !== "JSXMemberExpression") return undefined;
  const { name, start } = node.property;
  return { target: { is: "member", of: componentName(w, node.object)?.target ?? UNKNOWN, name }, name, at: start };
}

function noteJsx(w: Walker): void {
  w.hasJsx = true;
  if (w.context.owner !== undefined) w.out.declarationAt(w.context.owner).traits ??= ["jsx"];
}

export const callHandlers: Handlers = {
  CallExpression: (w, node) => {
    const name = dottedName(node.callee);
    const [first] = node.arguments;
    if (name === "require" && first && node.arguments.length === 1 && !isBundledRequire(w))
      return requestModule(w, first, "require");
    return (name === "Object.assign" && objectAssign(w, node)) || invoke(w, node);
  },
  NewExpression: invoke,
  ImportExpression: (w, node) => ({ is: "promise", of: requestModule(w, node.source, "import") }),
  TaggedTemplateExpression: (w, node) => {
    const { index, use } = record(w, "call", calleeOf(w, node.tag));
    use.args = [{ value: w.visit(node.quasi), spread: true }];
    return { is: "result", use: index };
  },
  JSXOpeningElement: (w, node) => {
    noteJsx(w);
    // A lower-case name is an HTML element.
    const isElement = node.name.type === "JSXIdentifier" && /^[a-z]|-/.test(node.name.name);
    const component = isElement ? undefined : componentName(w, node.name);
    const call = component && record(w, "call", component);
    if (call) call.use.args = [{ value: UNKNOWN, spread: true }];
    typeArguments(w, node.typeArguments);
    for (const attribute of node.attributes) {
      if (call && attribute.type === "JSXAttribute" && attribute.name.type === "JSXIdentifier")
        mentionSet(w, { is: "expected", use: call.index, argument: 0 }, attribute.name.name, attribute.name);
      if (attribute.type === "JSXSpreadAttribute") w.visit(attribute.argument);
      else if (call && attribute.value?.type === "JSXExpressionContainer" && attribute.name.type === "JSXIdentifier") {
        const props: Expr = { is: "expected", use: call.index, argument: 0 };
        w.visit(attribute.value.expression, { expected: { is: "member", of: props, name: attribute.name.name } });
      } else w.visit(attribute.value);
    }
  },
  JSXOpeningFragment: noteJsx,
};
