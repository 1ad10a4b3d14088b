import type { CallExpression, Decorator, NewExpression, Node } from "oxc-parser";
import type { Argument, Expr, Use } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { exportsObject, isBundledRequire, objectAssign, requestModule } from "./commonjs.ts";
import { INERT_SPECIFIER } from "./forms.ts";
import { knownResult } from "./known-results.ts";
import { noteLoads, noteVariableImport } from "./loads.ts";
import { typeArguments } from "./type-nodes.ts";
import { bare, dottedName, type Handlers, keyName, type Walker } from "./walker.ts";

export interface Callee {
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

/** A call whose arguments the framework supplies, as of a component or a handler. */
export function callAt(w: Walker, callee: Callee): ReturnType<typeof record> {
  const call = record(w, "call", callee);
  call.use.args = [{ value: UNKNOWN, spread: true }];
  return call;
}

export const callUnseen = (w: Walker, callee: Node): void => void callAt(w, calleeOf(w, callee));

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
  noteLoads(w, node, use);
  // A bound function is, for all that matters here, the function.
  if (callee.name === "bind" && callee.target.is === "member" && node.arguments[0]?.type === "ThisExpression")
    return callee.target.of;
  return (node.type === "CallExpression" && knownResult(w, node, use.args)) || { is: "result", use: index };
}

/** Returns the use that applies it. A bare decorator is a call too. */
export function applyDecorator(w: Walker, { expression }: Decorator): number {
  const made = expression.type === "CallExpression" ? invoke(w, expression) : undefined;
  return made?.is === "result" ? made.use : record(w, "call", calleeOf(w, expression)).index;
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
  ImportExpression: (w, { source, start }) => {
    const module = requestModule(w, source, "import");
    noteVariableImport(w, source);
    const specifier = source.type === "Literal" ? String(source.value) : "";
    // A component's file is loaded for the component, though the code that renders it never names it.
    if (module.is === "import" && /\.(vue|svelte)$/.test(specifier))
      w.mention("reference", { ...module, name: "default" }, "import", start);
    return { is: "promise", of: INERT_SPECIFIER.test(specifier) ? UNKNOWN : module };
  },
  TaggedTemplateExpression: (w, node) => {
    const { index, use } = record(w, "call", calleeOf(w, node.tag));
    use.args = [{ value: w.visit(node.quasi), spread: true }];
    return { is: "result", use: index };
  },
};
