import type { Node } from "oxc-parser";
import type { Declaration, Expr } from "../contract/facts.ts";
import { LITERAL, type Span } from "../shared/facts-builder.ts";
import { hashSyntax } from "./hash.ts";
import { bindSignatures, typeArguments, typeLiteral, typeName, typeOf, withTypeParameters } from "./type-nodes.ts";
import { type Handlers, type Hint, keyName, namingOf, type Walker } from "./walker.ts";

interface Named {
  id: { name: string; start: number };
  kind: "interface" | "type" | "enum" | "namespace";
  node: Span;
  headEnd: number;
  signatureParts: unknown;
  bodyParts: unknown;
}

/** Declares a named type or namespace, and runs `fill` inside it. */
function declareNamed(
  w: Walker,
  { id, kind, node, headEnd, signatureParts, bodyParts }: Named,
  hint: Hint,
  fill: (declaration: Declaration) => void,
): Expr {
  const onlyType = kind === "interface" || kind === "type";
  const naming = { ...namingOf(id, node, hint), tag: onlyType ? "type" : kind === "namespace" ? kind : undefined };
  const signature = w.signature({ start: node.start, end: headEnd });
  const listing = w.listing(naming, {
    ...signature,
    signatureHash: hashSyntax(signatureParts),
    bodyHash: hashSyntax(bodyParts),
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

export const typeDeclarationHandlers: Handlers = {
  TSInterfaceDeclaration: (w, node, hint) => {
    const { body } = node.body;
    const parts = {
      signatureParts: [node.typeParameters, node.extends],
      bodyParts: body.filter((each) => each.type !== "TSMethodSignature"),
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
    const parts = { signatureParts: node.typeParameters, bodyParts: aliased };
    return declareNamed(w, { id: node.id, kind: "type", node, headEnd: node.end, ...parts }, hint, (declaration) =>
      withTypeParameters(w, node.typeParameters, declaration, () => {
        declaration.type =
          aliased.type === "TSTypeLiteral" ? typeLiteral(w, aliased.members, true) : typeOf(w, aliased);
      }),
    );
  },
  TSEnumDeclaration: (w, node, hint) =>
    declareNamed(
      w,
      { id: node.id, kind: "enum", node, headEnd: node.id.end, signatureParts: [], bodyParts: node.body },
      hint,
      (declaration) => {
        const scope = w.out.scope("block", w.context.scope);
        declaration.statics = scope;
        declaration.inlined = node.const || undefined;
        for (const member of node.body.members) {
          const value = member.initializer ? w.within({ scope }, () => w.visit(member.initializer)) : LITERAL;
          w.out.bind(scope, { name: keyName(member.id, false) ?? "", value });
        }
      },
    ),
  TSModuleDeclaration: (w, node, hint) => namespace(w, node.id, node, hint),
};
