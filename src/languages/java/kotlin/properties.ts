import type { SymbolKind } from "../../../model/graph.ts";
import type { Declaration, Expr, SymbolListing, TypeExpr } from "../../contract/facts.ts";
import { extensionPropertyName } from "../../contract/overloading.ts";
import { either, forTracing, UNKNOWN } from "../../shared/facts-builder.ts";
import { addReturned } from "../../shared/held-values.ts";
import { typed, UNKNOWN_TYPE } from "../../shared/static-types.ts";
import { child, type SyntaxNode } from "../../shared/syntax.ts";
import { injectedInto } from "../types.ts";
import { hasModifier } from "../walker.ts";
import { operatorCall } from "./calls.ts";
import { bindReceivers, bodyOf, offerAsExtension, overloadTagOf, walkBody } from "./functions.ts";
import { offerProperty } from "./interop.ts";
import { bindVariable } from "./statements.ts";
import { bindTypeParameters, inferredFrom, typeOf } from "./types.ts";
import type { Walker } from "./walker.ts";

const accessorsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.children.filter(({ type }) => /^(getter|setter|backing_field)$/.test(type));

/** Delegates whose type argument is the property's type. */
const HOLDS_ITS_TYPE = /^(lazy|inject|instance|navArgs|viewModel|(activityV|v)iewModels|notNull|observable)$/;

/** Walks what stands after `by`, and gives the value that the property then has, as far as that is known. */
function delegated(w: Walker, node: SyntaxNode, isSet: boolean): Expr {
  const value = w.within({ expected: undefined }, () => w.visit(node));
  const read = operatorCall(w, value, "getValue", [UNKNOWN, UNKNOWN], node.start);
  if (isSet) operatorCall(w, value, "setValue", [UNKNOWN, UNKNOWN, UNKNOWN], node.start);
  const use = value.is === "result" ? w.out.facts.uses[value.use] : undefined;
  const [named] = use && HOLDS_ITS_TYPE.test(use.name) ? (use.typeArgs ?? []) : [];
  if (named) return typed(use?.name === "lazy" ? named : { is: "hinted", of: named });
  const maker = use?.name === "lazy" ? use.args?.at(-1)?.value : undefined;
  const returned = maker?.is === "declaration" ? w.out.declarationAt(maker.declaration).returned : undefined;
  return returned ? either(returned) : { is: "widened", of: read };
}

/** Walks a property's first value or delegate. */
function initialValue(w: Walker, node: SyntaxNode, declared: TypeExpr | undefined): Expr | undefined {
  const [written, delegate] = [child(node, "value"), child(node, "delegate")];
  if (delegate) return delegated(w, delegate, node.tokens.includes("var"));
  return written && w.within({ expected: declared && typed(declared), callee: undefined }, () => w.visit(written));
}

/** Only a `val` that cannot be overridden is sure to keep the object that it was given. */
function holding(
  declared: TypeExpr | undefined,
  value: Expr | undefined,
  isKept: boolean,
): { type: TypeExpr; value?: Expr } {
  if (declared) return { type: declared, value: value && (isKept ? value : forTracing(value)) };
  return { type: value ? (isKept ? { is: "type-of", value } : inferredFrom(value)) : UNKNOWN_TYPE };
}

function declareLocal(w: Walker, node: SyntaxNode, id: SyntaxNode): void {
  if (id.type === "destructuring") {
    bindVariable(w, node, initialValue(w, node, undefined) ?? UNKNOWN, node.end);
    return;
  }
  w.annotations(node);
  const declared = child(node, "type") && typeOf(w, child(node, "type"));
  const held = holding(declared, initialValue(w, node, declared), node.tokens.includes("val"));
  w.out.bind(w.context.scope, { name: w.text(id), space: "value", ...held, at: node.end });
}

/** Lists a property, or a constructor's parameter that is one. */
export function listProperty(w: Walker, node: SyntaxNode, id: SyntaxNode): SymbolListing {
  const head = node.children.filter(
    ({ field, type }) => field === "receiver" || field === "type" || type === "type_parameters",
  );
  const body = node.children.filter((each) => each !== id && !head.includes(each));
  const end = Math.max(id.end + Number(w.code[id.end] === "`"), head.at(-1)?.end ?? 0);
  // Whether it can be set is part of what it promises.
  const keyword = { ...id, type: node.tokens.join(), children: [], tokens: node.tokens };
  return w.listing(id, node, w.signature(w.headOf(node, end), child(node, "value")), {
    head: [keyword, ...head],
    body,
  });
}

function kindOf(w: Walker, node: SyntaxNode, isAbstract: boolean): SymbolKind {
  if (isAbstract || child(node, "receiver") || child(node, "delegate") || accessorsOf(node).some(bodyOf))
    return "property";
  if (w.context.isTopLevel) return node.tokens.includes("val") ? "constant" : "variable";
  if (hasModifier(node, "const")) return "constant";
  return child(node, "value")?.type === "lambda" ? "method" : "field";
}

function walkAccessors(w: Walker, node: SyntaxNode, property: Declaration): void {
  for (const accessor of accessorsOf(node)) {
    w.inBlock(() => {
      w.annotations(accessor);
      const { type } = property;
      const names = [
        "field",
        ...(child(accessor, "parameters")?.children.map((each) => w.text(child(each, "name"))) ?? []),
      ];
      for (const name of names) w.out.bind(w.context.scope, { name, space: "value", type });
      if (bodyOf(accessor))
        walkBody(w, accessor, accessor.type === "getter" ? property : { name: "", kind: "function" });
    });
  }
}

export function declareProperty(w: Walker, node: SyntaxNode): void {
  const id = child(node, "name") as SyntaxNode;
  const { members, isTopLevel, scope, initialScope = scope } = w.context;
  if (id.type === "destructuring" || (members === undefined && !isTopLevel)) {
    declareLocal(w, node, id);
    return;
  }
  const isAbstract = hasModifier(node, "abstract") || (w.inInterface && !accessorsOf(node).some(bodyOf));
  const [name, kind, listing, sealed] = [
    w.text(id),
    kindOf(w, node, isAbstract),
    listProperty(w, node, id),
    w.isFinal(node),
  ];
  const declaration: Declaration = {
    name,
    kind,
    listing,
    stored: kind === "method" || undefined,
    sealed: sealed || undefined,
    traits: w.traitsOf(node),
    abstract: isAbstract ? "always" : undefined,
    access: w.accessOf(node),
  };
  const index = w.out.declare(declaration);
  const own = kind === "property" ? w.out.scope("function", scope) : scope;
  const { receiver, held, decorators } = w.within(w.inside(index, own), () => {
    const decorators = w.annotations(node);
    declaration.typeParameters = bindTypeParameters(w, node);
    const receiver = kind === "property" ? bindReceivers(w, node, declaration) : undefined;
    const declared = child(node, "type") && typeOf(w, child(node, "type"));
    const first = w.within({ scope: receiver ? own : initialScope }, () => initialValue(w, node, declared));
    const value = injectedInto(w, declared, decorators) ?? first;
    const held = holding(declared, value, sealed && node.tokens.includes("val") && kind !== "property");
    if (kind === "property") {
      Object.assign(declaration, { decorators, type: declared || value ? held.type : undefined });
      if (value) addReturned(declaration, value);
    }
    walkAccessors(w, node, kind === "property" ? declaration : { name, kind });
    return { receiver, held, decorators };
  });
  if (receiver) {
    listing.overloadTag = overloadTagOf([receiver]);
    offerAsExtension(w, node, index, extensionPropertyName(name), [receiver]);
    if (members !== undefined) w.place(node, { name: `<extending>${name}`, declaration: index });
  } else
    w.place(node, {
      name,
      space: "value",
      declaration: index,
      ...(kind === "property" ? {} : { ...held, decorators }),
    });
  offerProperty(w, node, index, declaration.type ?? held.type, receiver);
}
