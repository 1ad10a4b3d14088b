import type { Node, TSSignature } from "oxc-parser";
import type { Declaration, Expr } from "../contract/facts.ts";
import { LITERAL, type Span } from "../shared/facts-builder.ts";
import { hashSyntax, hashWithout } from "./hash.ts";
import { bindSignatures, typeArguments, typeName, typeOf, withTypeParameters } from "./type-nodes.ts";
import { dottedName, type Handlers, type Hint, keyName, type NodeOf, namingOf, type Walker } from "./walker.ts";

interface Named {
  id: { name: string; start: number };
  kind: "interface" | "type" | "enum" | "namespace";
  node: Span;
  headEnd: number;
  signatureParts: unknown;
  bodyParts: unknown;
  /** What of the body is a symbol with hashes of its own. */
  members?: Node[];
}

/** Declares a named type or namespace, and runs `fill` inside it. */
function declareNamed(
  w: Walker,
  { id, kind, node, headEnd, signatureParts, bodyParts, members = [] }: Named,
  hint: Hint,
  fill: (declaration: Declaration) => void,
): Expr {
  const onlyType = kind === "interface" || kind === "type";
  const naming = { ...namingOf(id, node, hint), tag: onlyType ? "type" : kind === "namespace" ? kind : undefined };
  const signature = w.signature({ start: node.start, end: headEnd });
  const listing = w.listing(naming, {
    ...signature,
    signatureHash: hashSyntax(signatureParts),
    bodyHash: hashWithout(bodyParts, new Set(members)),
    wholeHash: members.length > 0 ? hashSyntax(bodyParts) : undefined,
  });
  const declaration: Declaration = { name: id.name, kind, listing };
  const index = w.out.declare(declaration);
  w.out.bind(w.context.scope, { name: id.name, space: onlyType ? "type" : undefined, declaration: index });
  w.within({ owner: index }, () => fill(declaration));
  return { is: "declaration", declaration: index };
}

function namespace(
  w: Walker,
  path: Node,
  node: Extract<Node, { type: "TSModuleDeclaration" }>,
  hint: Hint,
  inner?: () => void,
): void {
  const body = (): void => w.visitStatements(node.body?.body ?? []);
  // `namespace A.B {}` is `namespace A { export namespace B {} }`.
  if (path.type === "TSQualifiedName")
    namespace(w, path.left, node, hint, () => namespace(w, path.right, node, { exportedBy: node }, inner));
  else if (path.type !== "Identifier" || node.kind === "global") w.inBlock(() => w.within({ namespace: true }, body));
  else {
    declareNamed(
      w,
      { id: path, kind: "namespace", node, headEnd: node.id.end, signatureParts: [], bodyParts: [] },
      hint,
      (declaration) => {
        const scope = w.out.scope("block", w.context.scope);
        declaration.statics = scope;
        w.within({ scope, varScope: scope, namespace: true }, inner ?? body);
      },
    );
  }
}

const isNamed = (member: TSSignature): boolean => "key" in member && keyName(member.key, member.computed) !== undefined;

/** The type literals whose members are those of an alias, as in `Base & Readonly<{ id: string }>`. */
function literalsOf(node: Node): NodeOf<"TSTypeLiteral">[] {
  if (node.type === "TSTypeLiteral") return [node];
  if (node.type === "TSUnionType" || node.type === "TSIntersectionType") return node.types.flatMap(literalsOf);
  const keepsMembers =
    node.type === "TSTypeReference" && /^(Readonly|Partial|Required)$/.test(dottedName(node.typeName) ?? "");
  return keepsMembers ? (node.typeArguments?.params.flatMap(literalsOf) ?? []) : [];
}

function declareEnumMembers(w: Walker, members: NodeOf<"TSEnumMember">[]): void {
  // A member with no value of its own counts on from the last that has one.
  let [start, steps]: [Node | null, number] = [null, 0];
  for (const member of members) {
    const { id, initializer } = member;
    [start, steps] = initializer ? [initializer, 0] : [start, steps + 1];
    const name = keyName(id, false) ?? "";
    const listing = w.listing(
      { name, at: id.start, whole: member, exported: true },
      { ...w.signature(() => name, initializer), signatureHash: "", bodyHash: hashSyntax(start, steps) },
    );
    const declaration = w.out.declare({ name, kind: "constant", stored: true, listing });
    const value = initializer ? w.within({ owner: declaration }, () => w.visit(initializer)) : LITERAL;
    w.out.bind(w.context.scope, { name, declaration, value });
  }
}

export const typeDeclarationHandlers: Handlers = {
  TSInterfaceDeclaration: (w, node, hint) => {
    const { body } = node.body;
    const parts = {
      signatureParts: [node.typeParameters, node.extends],
      bodyParts: body.filter((each) => each.type !== "TSMethodSignature"),
      members: body.filter(isNamed),
    };
    return declareNamed(
      w,
      { id: node.id, kind: "interface", node, headEnd: node.body.start, ...parts },
      hint,
      (declaration) =>
        withTypeParameters(w, node.typeParameters, declaration, () => {
          if (node.extends.length > 0) {
            declaration.bases = node.extends.map((base) => ({
              type: { is: "named", name: typeName(w, base.expression), args: typeArguments(w, base.typeArguments) },
              line: w.out.lines.line(base.start),
            }));
          }
          declaration.members = w.out.scope("class");
          bindSignatures(w, body, declaration.members, true);
        }),
    );
  },
  TSTypeAliasDeclaration: (w, node, hint) => {
    const aliased = node.typeAnnotation;
    const literals = literalsOf(aliased);
    const members = literals.flatMap((each) => each.members.filter(isNamed));
    const parts = { signatureParts: node.typeParameters, bodyParts: aliased, members };
    return declareNamed(w, { id: node.id, kind: "type", node, headEnd: node.end, ...parts }, hint, (declaration) =>
      withTypeParameters(w, node.typeParameters, declaration, () => {
        declaration.type = typeOf(w, aliased, new Set(literals));
      }),
    );
  },
  TSEnumDeclaration: (w, node, hint) =>
    declareNamed(
      w,
      {
        id: node.id,
        kind: "enum",
        node,
        headEnd: node.id.end,
        signatureParts: [],
        bodyParts: node.body,
        members: node.body.members,
      },
      hint,
      (declaration) => {
        const scope = w.out.scope("block", w.context.scope);
        declaration.statics = scope;
        declaration.inlined = node.const || undefined;
        w.within({ scope }, () => declareEnumMembers(w, node.body.members));
      },
    ),
  TSModuleDeclaration: (w, node, hint) => namespace(w, node.id, node, hint),
};
