import type { ArrowFunctionExpression, Decorator, Function as FunctionNode, Node, ParamPattern } from "oxc-parser";
import type { Declaration, Expr, Parameter, TypeExpr } from "../contract/facts.ts";
import { either, UNKNOWN } from "../shared/facts-builder.ts";
import { oneLine } from "../shared/text.ts";
import { applyDecorator } from "./calls.ts";
import { declareParameterField } from "./fields.ts";
import { hashSyntax } from "./hash.ts";
import { DocTypes } from "./jsdoc.ts";
import { bindPattern } from "./patterns.ts";
import { annotation, anonymousSignature, parameterParts, spreadElement, withTypeParameters } from "./type-nodes.ts";
import { type Context, type Handlers, type Hint, type Naming, namingOf, type Walker } from "./walker.ts";

type AnyFunction = FunctionNode | ArrowFunctionExpression;

export interface FunctionHint extends Hint {
  decorators?: Decorator[];
  /** Its class is decorated. */
  decorated?: boolean;
}

export function noteMetadata(w: Walker, type: TypeExpr | undefined): void {
  if (type?.is === "union") for (const part of type.of) noteMetadata(w, part);
  if (type?.is === "named" && type.name.is === "name") w.metadataNames.add(type.name.name);
}

/** A decorator such as `@InjectQueue("mail")` says which value of its type a parameter or field gets. */
export function injectedBy(w: Walker, decorators: number[] = []): Expr | undefined {
  const use = decorators.find((index) => /^Inject[A-Z]/.test(w.out.facts.uses[index]?.name ?? ""));
  return use === undefined ? undefined : { is: "result", use };
}

function bindParameter(
  w: Walker,
  node: ParamPattern,
  position: number,
  hint: FunctionHint,
  docs?: DocTypes,
): Parameter {
  const { pattern, type: written, parameter } = parameterParts(node);
  const inner = node.type === "TSParameterProperty" ? node.parameter : node;
  const decorators = node.decorators?.length ? node.decorators.map((each) => applyDecorator(w, each)) : undefined;
  const documented = docs?.parameter(parameter.name);
  const type = annotation(w, written) ?? (parameter.rest ? undefined : documented);
  if (hint.decorated || hint.decorators?.length || node.decorators?.length) noteMetadata(w, type);

  let value: Expr = hint.expected && !parameter.rest ? { is: "parameter", of: hint.expected, position } : UNKNOWN;
  if (parameter.rest) value = { is: "list", items: [] };
  if (inner.type === "AssignmentPattern")
    value = either([value, w.visit(inner.right, { expected: type && { is: "typed", type } })]);
  const held = type ? injectedBy(w, decorators) : value;
  // A pattern takes apart a parameter that no code can name, so that an argument can be traced into its parts.
  if (pattern.type !== "Identifier") parameter.name = `{${position}}`;
  w.out.bind(w.context.scope, { name: parameter.name, space: "value", type, value: held });
  if (pattern.type !== "Identifier") bindPattern(w, pattern, w.name(parameter.name), w.context.scope);

  const { fields } = w.context;
  if (node.type === "TSParameterProperty" && fields !== undefined)
    w.out.bind(fields, {
      name: parameter.name,
      declaration: declareParameterField(w, node, parameter.name),
      type,
      value: held,
    });
  return { ...parameter, decorators, type: parameter.rest ? spreadElement(type) : type };
}

function listFunction(w: Walker, node: AnyFunction, naming: Naming, hint: FunctionHint): Declaration["listing"] {
  const signatures = [...(hint.overloads ?? []).map((each) => each.node), node];
  // Callers see the overloads, never the implementation's own signature.
  const [overload] = hint.overloads ?? [];
  const head = overload
    ? { start: naming.kind ? overload.whole.start : overload.node.start, end: overload.node.end }
    : { start: naming.headAt ?? naming.whole.start, end: node.body?.start ?? node.end };
  const listing = w.listing(naming, {
    ...w.signature((text) => oneLine(text(head)).replace(/ =>$/, "")),
    signatureHash: hashSyntax(
      node.async,
      node.generator,
      ...signatures.map((each) => [each.typeParameters, each.params, each.returnType]),
    ),
    bodyHash: hashSyntax(hint.decorators, node.body),
  });
  for (const { whole } of hint.overloads ?? []) {
    listing.startLine = Math.min(listing.startLine, w.out.lines.line(whole.start));
    listing.doc ??= w.script.comments.docAt(whole.start);
  }
  return listing;
}

/** What `this` is inside a function. An arrow function has that of the code around it. */
function receiverOf(
  w: Walker,
  node: AnyFunction,
  index: number,
  naming: Naming | undefined,
): Pick<Context, "self" | "fields"> {
  if (naming?.self) return { self: naming.self, fields: naming.fields };
  if (node.type === "ArrowFunctionExpression") return { self: w.context.self, fields: w.context.fields };
  if (!/^[A-Z]/.test(naming?.name ?? "")) return { self: undefined, fields: undefined };
  // By convention a capital marks a constructor function.
  const fields = w.out.scope("class");
  w.out.declarationAt(index).members = fields;
  return { self: { is: "self", of: { is: "declaration", declaration: index } }, fields };
}

/** A closure may run after a narrowed variable has changed, but an arrow function keeps a declared `this`. */
function keptThis(w: Walker, node: AnyFunction): Context["narrowed"] {
  const declared = node.type === "ArrowFunctionExpression" ? w.context.narrowed?.get("this") : undefined;
  return declared && new Map([["this", declared]]);
}

function walkBody(w: Walker, node: AnyFunction, declaration: Declaration, hint: FunctionHint, docs?: DocTypes): void {
  for (const name of docs?.typeParameters() ?? [])
    w.out.bind(w.context.scope, { name, space: "type", typeParameter: true });
  const [first] = node.params;
  const declaresThis = first?.type === "Identifier" && first.name === "this";
  const thisType = declaresThis ? annotation(w, parameterParts(first).type) : undefined;
  if (thisType) w.context.narrowed = new Map([["this", thisType]]);
  declaration.parameters = node.params
    .slice(declaresThis ? 1 : 0)
    .map((each, position) => bindParameter(w, each, position, hint, docs));
  if (!w.script.typescript) {
    // JavaScript passes any number of arguments to any function.
    declaration.parameters = [
      ...declaration.parameters.map((each) => ({ ...each, optional: true })),
      { name: "arguments", rest: "positional" },
    ];
  }

  const written = annotation(w, node.returnType) ?? docs?.result();
  declaration.type = written;
  // A declared type already says that it is a promise.
  declaration.async = (node.async && !written && !node.generator) || undefined;
  const returned: Expr[] = [];
  w.context.returned = returned;
  w.context.expectedResult = written && { is: "awaited", of: { is: "typed", type: written } };
  if (!written && hint.expected) {
    w.context.expectedResult = {
      is: "result",
      use: w.out.call({ kind: "call", target: hint.expected, name: "" }, node.start).index,
    };
  }
  if (node.params.some((each) => each.type !== "Identifier")) {
    // A parameter's default doesn't see the body's variables.
    w.context.scope = w.out.scope("block", w.context.scope);
    w.context.varScope = w.context.scope;
  }
  if (node.body?.type === "BlockStatement") w.visitStatements(node.body.body);
  else if (node.body) returned.push(w.visit(node.body, { expected: w.context.expectedResult }));
  if (node.body && !node.generator) declaration.returned = returned;
  if (declaration.kind === "constructor" && returned.some(({ is }) => is !== "self")) declaration.makesOthers = true;
}

/** Declares a function and walks its body. It is a symbol when it has a name. */
export function declareFunction(w: Walker, node: AnyFunction, hint: FunctionHint): number {
  const naming = hint.naming ?? (node.id ? namingOf(node.id, node, hint) : undefined);
  const declaration: Declaration = {
    name: naming?.name ?? "",
    kind: naming?.kind ?? "function",
    sealed: naming?.sealed,
  };
  const index = w.out.declare(declaration);
  if (naming) declaration.listing = listFunction(w, node, naming, hint);
  else declaration.inline = w.out.inline(w.script.code.text, node, w.context.owner);
  const owner = naming ? index : w.context.owner;
  const docs = DocTypes.at(w, (naming?.whole ?? node).start);
  const documentedAs = docs?.type();
  const effective: FunctionHint = documentedAs ? { ...hint, expected: { is: "typed", type: documentedAs } } : hint;

  w.within({ owner }, () => {
    if (hint.decorators?.length) declaration.decorators = hint.decorators.map((each) => applyDecorator(w, each));
    if (hint.overloads?.length)
      declaration.overloads = [...hint.overloads.map((each) => each.node), ...(node.body ? [] : [node])].map((each) =>
        anonymousSignature(w, each),
      );
    withTypeParameters(w, node.typeParameters, declaration, () => {
      let outer = w.context.scope;
      if (node.type === "FunctionExpression" && node.id) {
        outer = w.out.scope("block", outer);
        w.out.bind(outer, { name: node.id.name, space: "value", declaration: index });
      }
      const scope = w.out.scope("function", outer);
      declaration.scope = scope;
      const deferred = w.context.deferred || !hint.immediate;
      const inside = {
        scope,
        varScope: scope,
        local: true,
        deferred,
        narrowed: keptThis(w, node),
        ...receiverOf(w, node, index, naming),
      };
      w.within(inside, () => walkBody(w, node, declaration, effective, docs));
    });
  });
  return index;
}

function functionExpression(w: Walker, node: AnyFunction, hint: Hint): Expr {
  const value: Expr = { is: "declaration", declaration: declareFunction(w, node, hint) };
  // A named callback is a symbol of its own, which the code around it hands on.
  if (!hint.naming && node.id) w.mention("reference", value, node.id.name, node.id.start);
  return value;
}

export function functionStatement(w: Walker, node: FunctionNode, hint: FunctionHint): Expr {
  const declaration = declareFunction(w, node, { ...hint, naming: namingOf(node.id, node, hint) });
  if (node.id) w.out.bind(w.context.scope, { name: node.id.name, space: "value", declaration });
  return { is: "declaration", declaration };
}

export const functionHandlers: Handlers = {
  FunctionDeclaration: functionStatement,
  TSDeclareFunction: functionStatement,
  FunctionExpression: functionExpression,
  ArrowFunctionExpression: functionExpression,
  ReturnStatement: (w, node) => {
    const value = w.visit(node.argument as Node | null, { expected: w.context.expectedResult });
    if (node.argument) w.context.returned?.push(value);
  },
};
