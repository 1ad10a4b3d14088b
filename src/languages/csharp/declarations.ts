import type { Base, Binding, Declaration, Expr } from "../contract/facts.ts";
import { withBody } from "../shared/listing-walker.ts";
import { builtinType, CONSTRUCTOR } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { call } from "./code.ts";
import { isExtensionBlock, walkExtensionBlock } from "./extensions.ts";
import { declarePositional } from "./fields.ts";
import { describeParameters } from "./members.ts";
import { withArity } from "./names.ts";
import { walkNamespace } from "./namespaces.ts";
import { baseOf } from "./objects.ts";
import { bindParameters, bindTypeParameters, type ReadParameter, readParameters, typeOf } from "./types.ts";
import type { Handlers, Walker } from "./walker.ts";

const isField = (node: SyntaxNode): boolean => /(field|enum_member)_declaration$/.test(node.type);
const isSymbol = (node: SyntaxNode): boolean => node.type.endsWith("_declaration") && !isField(node);

/** The clauses of a base list, each as its type and perhaps the arguments that a primary constructor gives it. */
const clausesOf = (node: SyntaxNode): SyntaxNode[] =>
  (childOfType(node, "base_list")?.children ?? []).flatMap((each) =>
    each.type === "primary_constructor_base_type" ? each.children : each,
  );

function readBases(w: Walker, node: SyntaxNode, index: number): void {
  const declaration = w.out.declarationAt(index);
  const clauses = clausesOf(node);
  const bases = clauses
    .filter((each) => each.type !== "argument_list")
    .map((written): Base => ({ type: typeOf(w, written), line: w.out.lines.line(written.start) }));
  if (declaration.kind === "enum")
    declaration.bases = [{ type: builtinType("Enum"), line: w.out.lines.line(node.start) }];
  else if (bases.length > 0) declaration.bases = bases;
  const [first, args] = clauses;
  if (first && args?.type === "argument_list")
    call(w, { kind: "construct", target: baseOf(w, index), name: "base" }, args.start, args);
}

/** A constructor that the source doesn't spell out as a member. A call of it goes to the class. */
function bindConstructor(w: Walker, members: number, parameters: ReadParameter[]): void {
  const signature: Declaration = { name: "", kind: "constructor" };
  describeParameters(w, signature, parameters);
  w.out.bind(members, { name: CONSTRUCTOR, declaration: w.out.declare(signature) });
}

/** A primary constructor's parameters are in scope throughout the type, and a record's are its properties too. */
function readPrimaryConstructor(w: Walker, node: SyntaxNode, members: number): void {
  const list = childOfType(node, "parameter_list");
  if (!list) return;
  const parameters = readParameters(w, list);
  if (node.type === "delegate_declaration") {
    const signature: Declaration = { name: "", kind: "function", type: typeOf(w, child(node, "type")) };
    describeParameters(w, signature, parameters);
    w.out.bind(members, { name: "()", declaration: w.out.declare(signature) });
    return;
  }
  bindConstructor(w, members, parameters);
  bindParameters(w, parameters);
  if (node.type !== "record_declaration") return;
  // A property that the body spells out, or that is handed to the base under its name, is not declared again.
  const handedOn = clausesOf(node).find((each) => each.type === "argument_list")?.children ?? [];
  const spelt = (child(node, "body")?.children ?? []).map((each) => child(each, "name"));
  const taken = new Set([...handedOn, ...spelt].map((each) => w.text(each)));
  for (const each of parameters) if (!taken.has(each.name)) declarePositional(w, members, each);
}

function declareType(w: Walker, node: SyntaxNode): void {
  const [id, body] = [child(node, "name"), child(node, "body")];
  if (!id) return;
  if (isExtensionBlock(w, node)) {
    walkExtensionBlock(w, node);
    return;
  }
  const { members: outer, prefix, type: outerType } = w.context;
  const kind = /^(interface|delegate)/.test(node.type)
    ? "interface"
    : node.type === "enum_declaration"
      ? "enum"
      : "class";
  const arity = childOfType(node, "type_parameter_list")?.children.length;
  const bound = withArity(w.text(id), arity);
  const head = node.children.filter((each) => each !== id && each !== body && each.type !== "attribute_list");
  const rest = [
    ...node.children.filter((each) => each.type === "attribute_list"),
    ...(body?.children ?? []).filter((each) => !isSymbol(each)),
  ];
  const listing = {
    ...withBody(
      w.code,
      w.listing(id, node, w.signature(w.headOf(node, body?.start)), { head, body: rest }),
      rest.filter((each) => !isField(each)),
    ),
    tag: arity ? `T${arity}` : undefined,
  };
  const place = outerType === undefined ? prefix : `${w.out.declarationAt(outerType).mergeKey}.`;
  const members = w.out.scope("class");
  const isPartial = w.hasModifier(node, "partial");
  const isStruct = node.tokens.includes("struct");
  const sealed = w.hasModifier(node, "sealed", "static") || isStruct || undefined;
  // A source generator may add to a partial type what the source doesn't show.
  const declaration: Declaration = {
    name: w.text(id),
    kind,
    listing,
    statics: members,
    sealed,
    mergeKey: isPartial ? place + bound : undefined,
    decorators: isPartial ? [] : undefined,
    traits: [
      ...(w.traitsOf(node, "abstract", "static") ?? []),
      ...(isPartial ? [] : ["closed"]),
      ...(isStruct ? ["struct"] : []),
    ],
  };
  const index = w.out.declare(declaration);
  const home = outer ?? (w.hasModifier(node, "file") ? w.context.scope : undefined);
  w.out.bind(home ?? w.out.facts.exports, { name: home === undefined ? prefix + bound : bound, declaration: index });
  walkType(w, node, index);
}

/** Walks what a type's declaration holds. `last` runs in the scope of its members. */
export function walkType(w: Walker, node: SyntaxNode, index: number, last?: () => void): void {
  const [declaration, body] = [w.out.declarationAt(index), child(node, "body")];
  const members = declaration.statics as number;
  const self: Expr = { is: "declaration", declaration: index };
  w.within({ owner: index }, () =>
    w.inBlock(() => {
      declaration.decorators = w.attributes(node) ?? declaration.decorators;
      declaration.typeParameters = bindTypeParameters(w, node);
      readPrimaryConstructor(w, node, members);
      readBases(w, node, index);
      const scope = w.out.scope("block", w.context.scope);
      w.out.scopeAt(scope).opens = { is: "self", of: self };
      w.within({ scope, members, type: index }, () => {
        if (body) w.visitChildren(body);
        last?.();
      });
      // A struct can always be made without arguments.
      const constructors = w.out.find(members, CONSTRUCTOR)?.bindings ?? [];
      const takesSome = ({ declaration: each = -1 }: Binding): unknown => w.out.declarationAt(each).parameters?.length;
      if (node.tokens.includes("struct") && constructors.length > 0 && constructors.every(takesSome))
        bindConstructor(w, members, []);
    }),
  );
}

export const declarationHandlers: Handlers = {
  namespace_declaration: (w, node) =>
    walkNamespace(w, w.text(child(node, "name")), child(node, "body")?.children ?? []),
  class_declaration: declareType,
  struct_declaration: declareType,
  record_declaration: declareType,
  interface_declaration: declareType,
  enum_declaration: declareType,
  delegate_declaration: declareType,
  global_statement: (w, node) => {
    w.out.facts.main ??= { line: w.out.lines.line(node.start), reason: "has top-level statements" };
    w.visitChildren(node);
  },
};
