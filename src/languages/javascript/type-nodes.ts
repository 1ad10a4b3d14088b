import type { Node, ParamPattern, TSSignature, TSTypeParameterDeclaration } from "oxc-parser";
import type { Declaration, Expr, Parameter, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { declareField } from "./fields.ts";
import { hashSyntax } from "./hash.ts";
import { keyName, type Walker } from "./walker.ts";

export const UNKNOWN_TYPE: TypeExpr = { is: "unknown" };
export const CALL_MEMBER = "()";
export const INDEX_MEMBER = "[]";

/** A possibly qualified name in a type. Each part is a mention. */
export function typeName(w: Walker, node: Node, kind: "type" | "reference" = "type"): Expr {
  const qualified = (left: Node, right: Node): Expr => {
    const of = typeName(w, left, kind);
    if (right.type !== "Identifier") return UNKNOWN;
    const target: Expr = { is: "member", of, name: right.name };
    w.mention(kind, target, right.name, right.start);
    return target;
  };
  if (node.type === "TSQualifiedName") return qualified(node.left, node.right);
  if (node.type === "MemberExpression") return qualified(node.object, node.property);
  if (node.type !== "Identifier") return UNKNOWN;
  const target = w.name(node.name);
  w.mention(kind, target, node.name, node.start);
  return target;
}

export const typeArguments = (w: Walker, list: { params: Node[] } | null | undefined): TypeExpr[] | undefined =>
  list?.params.map((each) => typeOf(w, each));

export const annotation = (w: Walker, node: { typeAnnotation: Node } | null | undefined): TypeExpr | undefined =>
  node ? typeOf(w, node.typeAnnotation) : undefined;

/** Runs `walk` with a declaration's type parameters in scope. */
export function withTypeParameters<T>(
  w: Walker,
  list: TSTypeParameterDeclaration | null | undefined,
  declaration: Declaration,
  walk: () => T,
): T {
  if (!list) return walk();
  return w.inBlock(() => {
    declaration.typeParameters = list.params.map((parameter) => {
      const bound = parameter.constraint ? typeOf(w, parameter.constraint) : undefined;
      if (parameter.default) typeOf(w, parameter.default);
      w.out.bind(w.context.scope, { name: parameter.name.name, space: "type", typeParameter: true, type: bound });
      return w.name(parameter.name.name);
    });
    return walk();
  });
}

/** A parameter's pattern and annotation, whatever wraps them. */
export function parameterParts(node: ParamPattern): {
  pattern: Node;
  type?: { typeAnnotation: Node } | null;
  parameter: Parameter;
} {
  const inner = node.type === "TSParameterProperty" ? node.parameter : node;
  const pattern =
    inner.type === "AssignmentPattern" ? inner.left : inner.type === "RestElement" ? inner.argument : inner;
  const { typeAnnotation, optional } = (inner.type === "RestElement" ? inner : pattern) as {
    typeAnnotation?: { typeAnnotation: Node };
    optional?: boolean;
  };
  const parameter: Parameter = {
    name: pattern.type === "Identifier" ? pattern.name : "",
    optional: optional || inner.type === "AssignmentPattern" || undefined,
    rest: inner.type === "RestElement" ? "positional" : undefined,
  };
  return { pattern, type: typeAnnotation, parameter };
}

/** What one argument of a rest parameter is. */
export const spreadElement = (type: TypeExpr | undefined): TypeExpr | undefined =>
  type?.is === "container" ? type.args[0] : type?.is === "named" ? type.args?.[0] : undefined;

interface Signature {
  typeParameters?: TSTypeParameterDeclaration | null;
  params: ParamPattern[];
  returnType?: { typeAnnotation: Node } | null;
}

/** Fills in a declaration that has a signature and no body. */
export function readSignature(w: Walker, node: Signature, declaration: Declaration): void {
  withTypeParameters(w, node.typeParameters, declaration, () => {
    declaration.parameters = node.params.flatMap((each) => {
      const { type: written, parameter } = parameterParts(each);
      const type = annotation(w, written);
      return parameter.name === "this" ? [] : { ...parameter, type: parameter.rest ? spreadElement(type) : type };
    });
    declaration.type = annotation(w, node.returnType);
  });
}

export function anonymousSignature(w: Walker, node: Signature): number {
  const declaration: Declaration = { name: "", kind: "function" };
  const index = w.out.declare(declaration);
  readSignature(w, node, declaration);
  return index;
}

/** Binds the members of an interface or a type literal. Those of a named one are symbols. */
export function bindSignatures(w: Walker, members: TSSignature[], scope: number, listed: boolean): void {
  const methods = new Map<string, Declaration>();
  for (const member of members) {
    if (member.type === "TSCallSignatureDeclaration" || member.type === "TSConstructSignatureDeclaration") {
      w.out.bind(scope, { name: CALL_MEMBER, declaration: anonymousSignature(w, member) });
    } else if (member.type === "TSIndexSignature") {
      const declaration = w.out.declare({ name: "", kind: "function", type: annotation(w, member.typeAnnotation) });
      w.out.bind(scope, { name: INDEX_MEMBER, declaration });
    } else {
      const name = keyName(member.key, member.computed);
      if (member.computed) typeName(w, member.key, "reference");
      if (member.type === "TSPropertySignature") {
        const naming = name && listed && !w.inComment && { name, at: member.key.start, whole: member, exported: true };
        const declaration = naming ? declareField(w, naming, member) : undefined;
        if (declaration !== undefined && !member.optional) w.out.declarationAt(declaration).abstract = "always";
        const type = w.within({ owner: declaration ?? w.context.owner }, () => annotation(w, member.typeAnnotation));
        if (name) w.out.bind(scope, { name, declaration, type });
        continue;
      }
      const earlier = name ? methods.get(name) : undefined;
      if (!name || member.kind === "set") anonymousSignature(w, member);
      else if (earlier) addOverload(w, earlier, member);
      else methods.set(name, bindMethodSignature(w, member, name, scope, listed));
    }
  }
}

type MethodSignature = Extract<TSSignature, { type: "TSMethodSignature" }>;

function bindMethodSignature(
  w: Walker,
  member: MethodSignature,
  name: string,
  scope: number,
  listed: boolean,
): Declaration {
  const declaration: Declaration = { name, kind: member.kind === "get" ? "property" : "method" };
  if (!member.optional) declaration.abstract = "always";
  const index = w.out.declare(declaration);
  if (listed && !w.inComment) {
    const hashes = {
      signatureHash: hashSyntax(member.typeParameters, member.params, member.returnType),
      bodyHash: hashSyntax(),
    };
    declaration.listing = w.listing(
      { name, at: member.key.start, whole: member, exported: true },
      { ...w.signature(member), ...hashes },
    );
  }
  w.within({ owner: declaration.listing ? index : w.context.owner }, () => readSignature(w, member, declaration));
  w.out.bind(scope, { name, declaration: index });
  return declaration;
}

function addOverload(w: Walker, first: Declaration, member: MethodSignature): void {
  first.overloads ??= [w.out.declare({ ...first, listing: undefined })];
  first.overloads.push(anonymousSignature(w, member));
  if (!first.listing) return;
  first.listing.endLine = w.out.lines.line(member.end - 1);
  first.listing.signatureHash = hashSyntax(
    first.listing.signatureHash,
    member.typeParameters,
    member.params,
    member.returnType,
  );
}

function importType(w: Walker, node: Extract<Node, { type: "TSImportType" }>): Expr {
  const request = { specifier: node.source.value, timing: "type" as const, silent: w.inComment || undefined };
  const span = w.inComment ? undefined : { start: node.source.start + 1, end: node.source.end - 1 };
  const module: Expr = { is: "import", import: w.out.import(request, span?.start ?? 0, span) };
  const within = (name: Node): Expr => {
    const last = name.type === "TSQualifiedName" ? name.right : name;
    const of = name.type === "TSQualifiedName" ? within(name.left) : module;
    if (last.type !== "Identifier") return UNKNOWN;
    const target: Expr = { is: "member", of, name: last.name };
    w.mention("type", target, last.name, last.start);
    return target;
  };
  return node.qualifier ? within(node.qualifier) : module;
}

export function typeLiteral(w: Walker, members: TSSignature[], listed: boolean): TypeExpr {
  const scope = w.out.scope("block");
  bindSignatures(w, members, scope, listed);
  return { is: "object", scope };
}

/** `named` holds the type literals whose members are symbols. */
export function typeOf(w: Walker, node: Node, named?: ReadonlySet<Node>): TypeExpr {
  const of = (part: Node | null): TypeExpr => (part ? typeOf(w, part, named) : UNKNOWN_TYPE);
  switch (node.type) {
    case "TSTypeReference":
      return { is: "named", name: typeName(w, node.typeName), args: node.typeArguments?.params.map(of) };
    case "TSImportType":
      return { is: "named", name: importType(w, node), args: typeArguments(w, node.typeArguments) };
    case "TSUnionType":
    case "TSIntersectionType": {
      const parts = node.types.map(of);
      // A union of many literals is as good as one of them.
      const kept = parts.filter((part, index) => part.is !== "builtin" || parts[index - 1]?.is !== "builtin");
      return { is: node.type === "TSUnionType" ? "union" : "intersection", of: kept };
    }
    case "TSArrayType":
      return { is: "container", shape: "list", args: [of(node.elementType)] };
    case "TSTupleType":
      return { is: "container", shape: "tuple", args: node.elementTypes.map(of) };
    case "TSNamedTupleMember":
      return of(node.elementType);
    case "TSOptionalType":
    case "TSJSDocNullableType":
    case "TSJSDocNonNullableType":
      return of(node.typeAnnotation);
    case "TSRestType":
      return spreadElement(of(node.typeAnnotation)) ?? UNKNOWN_TYPE;
    case "TSTypeOperator": {
      const operand = of(node.typeAnnotation);
      return node.operator === "readonly" ? operand : { is: "builtin" };
    }
    case "TSFunctionType":
    case "TSConstructorType":
      return { is: "function", declaration: anonymousSignature(w, node) };
    case "TSTypeLiteral":
      return typeLiteral(w, node.members, named?.has(node) ?? false);
    case "TSTypeQuery":
      typeArguments(w, node.typeArguments);
      return {
        is: "type-of",
        value:
          node.exprName.type === "TSImportType"
            ? importType(w, node.exprName)
            : typeName(w, node.exprName, "reference"),
      };
    case "TSIndexedAccessType": {
      const [object] = [of(node.objectType), of(node.indexType)];
      const key = node.indexType.type === "TSLiteralType" ? keyName(node.indexType.literal, true) : undefined;
      return key
        ? { is: "type-of", value: { is: "member", of: { is: "typed", type: object }, name: key } }
        : UNKNOWN_TYPE;
    }
    case "TSConditionalType":
      return w.inBlock(() => {
        for (const part of [node.checkType, node.extendsType, node.trueType, node.falseType]) of(part);
        return UNKNOWN_TYPE;
      });
    case "TSInferType":
      w.out.bind(w.context.scope, { name: node.typeParameter.name.name, space: "type", typeParameter: true });
      return UNKNOWN_TYPE;
    case "TSMappedType":
      return w.inBlock(() => {
        w.out.bind(w.context.scope, { name: node.key.name, space: "type", typeParameter: true });
        for (const part of [node.constraint, node.nameType, node.typeAnnotation]) of(part);
        return UNKNOWN_TYPE;
      });
    case "TSTemplateLiteralType":
      for (const part of node.types) of(part);
      return { is: "builtin" };
    case "TSTypePredicate":
      annotation(w, node.typeAnnotation);
      return { is: "builtin" };
    case "TSThisType":
      return { is: "self" };
    case "TSNullKeyword":
    case "TSUndefinedKeyword":
    case "TSVoidKeyword":
    case "TSNeverKeyword":
      return { is: "nothing" };
    case "TSStringKeyword":
    case "TSNumberKeyword":
    case "TSBooleanKeyword":
    case "TSBigIntKeyword":
    case "TSSymbolKeyword":
    case "TSLiteralType":
      return { is: "builtin" };
    default:
      return UNKNOWN_TYPE;
  }
}
