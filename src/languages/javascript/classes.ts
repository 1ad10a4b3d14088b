import type { Class, ClassElement, MethodDefinition, Node } from "oxc-parser";
import type { Base, Declaration, Expr } from "../contract/facts.ts";
import { NOTHING } from "../shared/facts-builder.ts";
import { oneLine } from "../shared/text.ts";
import { applyDecorator } from "./calls.ts";
import { declareField } from "./fields.ts";
import { declareFunction, injectedBy, noteMetadata } from "./functions.ts";
import { hashSyntax } from "./hash.ts";
import { DocTypes } from "./jsdoc.ts";
import { annotation, typeArguments, typeName, withTypeParameters } from "./type-nodes.ts";
import {
  bare,
  dottedName,
  type Handlers,
  type Hint,
  isCode,
  keyName,
  type Naming,
  namingOf,
  type Walker,
} from "./walker.ts";

interface ClassScopes {
  declaration: Expr;
  members: number;
  statics: number;
  decorated: boolean;
}

type Keyed = Extract<ClassElement, { key: unknown }>;

const isMethod = (node: ClassElement | undefined): node is MethodDefinition =>
  node?.type === "MethodDefinition" || node?.type === "TSAbstractMethodDefinition";

function memberNaming(w: Walker, node: Keyed, scopes: ClassScopes): Naming {
  const computedName = node.computed && dottedName(node.key);
  const name = keyName(node.key, node.computed) ?? (computedName ? `[${computedName}]` : "[computed]");
  const isPrivate = name.startsWith("#") || node.accessibility === "private";
  const lastDecorator = node.decorators.at(-1);
  if (node.computed) w.visit(node.key);
  return {
    name,
    at: node.key.start,
    whole: node,
    headAt: lastDecorator?.end,
    kind: "method",
    tag: node.static ? "static" : undefined,
    exported: !isPrivate,
    sealed: isPrivate || undefined,
    self: { is: "self", of: scopes.declaration, static: node.static || undefined },
    fields: node.static ? scopes.statics : scopes.members,
  };
}

function declareMethod(w: Walker, node: MethodDefinition, scopes: ClassScopes, overloads: Hint["overloads"]): void {
  const naming = memberNaming(w, node, scopes);
  if (node.kind !== "method") naming.kind = node.kind === "constructor" ? "constructor" : "property";
  if (node.kind === "set") naming.tag = "set";
  const declaration = declareFunction(w, node.value, {
    naming,
    overloads,
    decorators: node.decorators,
    decorated: scopes.decorated && node.kind === "constructor",
  });
  if (node.type === "TSAbstractMethodDefinition" && !node.optional)
    w.out.declarationAt(declaration).abstract = "always";
  w.out.bind(naming.fields as number, { name: node.kind === "set" ? `${naming.name}=` : naming.name, declaration });
}

function declareProperty(w: Walker, node: Exclude<Keyed, MethodDefinition>, scopes: ClassScopes): void {
  const naming = memberNaming(w, node, scopes);
  const { name, self, fields } = naming;
  const named = node.value && isCode(node.value) ? naming : undefined;
  const declaration = named ? undefined : declareField(w, naming, node);
  const owner = declaration ?? w.context.owner;
  const [decorators, type] = w.within(
    { owner },
    () =>
      [
        node.decorators.length > 0 ? node.decorators.map((each) => applyDecorator(w, each)) : undefined,
        annotation(w, node.typeAnnotation) ?? DocTypes.at(w, node.start)?.type(),
      ] as const,
  );
  if (node.decorators.length > 0) noteMetadata(w, type);
  const inside = {
    owner,
    self,
    fields,
    narrowed: undefined,
    local: true,
    deferred: w.context.deferred || !node.static,
  };
  const value = node.value
    ? w.within(inside, () =>
        w.visit(node.value, {
          naming: named,
          qualifier: declaration === undefined ? name : undefined,
          expected: type && { is: "typed", type },
        }),
      )
    : undefined;
  if (named && value?.is === "declaration") w.out.bind(fields as number, { name, declaration: value.declaration });
  else
    w.out.bind(fields as number, {
      name,
      declaration,
      type,
      decorators,
      value: value ?? (type ? injectedBy(w, decorators) : NOTHING),
    });
}

function declareMembers(w: Walker, elements: ClassElement[], scopes: ClassScopes): void {
  let overloads: NonNullable<Hint["overloads"]> = [];
  for (const [index, node] of elements.entries()) {
    if (isMethod(node)) {
      const next = elements[index + 1];
      const continues =
        !node.value.body &&
        isMethod(next) &&
        next.kind === node.kind &&
        next.static === node.static &&
        w.source(next.key) === w.source(node.key);
      if (continues) overloads.push({ node: node.value, whole: node });
      else {
        declareMethod(w, node, scopes, overloads);
        overloads = [];
      }
    } else if (node.type === "StaticBlock") {
      const self = { is: "self", of: scopes.declaration, static: true } as const;
      w.within({ self, fields: scopes.statics, local: true }, () => w.inBlock(() => w.visitStatements(node.body)));
    } else if (node.type !== "TSIndexSignature") declareProperty(w, node, scopes);
  }
}

function basesOf(w: Walker, node: Class): Base[] {
  const line = (at: Node): number => w.out.lines.line(at.start);
  const { superClass } = node;
  const extended: Base[] = superClass
    ? [
        {
          type: { is: "named", name: w.visit(bare(superClass)), args: typeArguments(w, node.superTypeArguments) },
          line: line(superClass),
        },
      ]
    : [];
  const implemented = (node.implements ?? []).map(
    (each): Base => ({
      type: { is: "named", name: typeName(w, each.expression), args: typeArguments(w, each.typeArguments) },
      line: line(each),
      implemented: true,
    }),
  );
  return [...extended, ...implemented];
}

function declareClass(w: Walker, node: Class, naming: Naming | undefined): number {
  const declaration: Declaration = {
    name: naming?.name ?? "",
    kind: "class",
    members: w.out.scope("class"),
    statics: w.out.scope("class"),
    // An ambient class only describes code that is elsewhere.
    abstract: node.abstract || node.declare ? "always" : undefined,
  };
  const index = w.out.declare(declaration);
  if (naming) {
    const headAt = Math.max(naming.headAt ?? naming.whole.start, node.decorators.at(-1)?.end ?? 0);
    const start = Math.min(naming.whole.start, node.decorators[0]?.start ?? Infinity);
    declaration.listing = w.listing(
      { ...naming, whole: { start, end: naming.whole.end } },
      {
        ...w.signature((text) =>
          oneLine(text({ start: headAt, end: node.body.start })).replace(/^export (default )?/, ""),
        ),
        signatureHash: hashSyntax(node.typeParameters, node.superClass, node.superTypeArguments, node.implements),
        // Methods and fields are symbols with hashes of their own.
        bodyHash: hashSyntax(
          node.decorators,
          node.body.body.filter((each) => !("key" in each)),
        ),
        wholeHash: hashSyntax(
          node.decorators,
          node.body.body.filter((each) => !isMethod(each) && !("value" in each && each.value && isCode(each.value))),
        ),
      },
    );
  }
  w.within({ owner: naming ? index : w.context.owner }, () => {
    if (node.decorators.length > 0) declaration.decorators = node.decorators.map((each) => applyDecorator(w, each));
    w.inBlock(() => {
      if (node.type === "ClassExpression" && node.id)
        w.out.bind(w.context.scope, { name: node.id.name, declaration: index });
      withTypeParameters(w, node.typeParameters, declaration, () => {
        const bases = basesOf(w, node);
        if (bases.length > 0) declaration.bases = bases;
        const [members, statics] = [declaration.members as number, declaration.statics as number];
        declareMembers(w, node.body.body, {
          declaration: { is: "declaration", declaration: index },
          members,
          statics,
          decorated: node.decorators.length > 0,
        });
      });
    });
  });
  return index;
}

export const classHandlers: Handlers = {
  ClassDeclaration: (w, node, hint) => {
    const declaration = declareClass(w, node, namingOf(node.id, node, hint));
    if (node.id) w.out.bind(w.context.scope, { name: node.id.name, declaration });
    return { is: "declaration", declaration };
  },
  ClassExpression: (w, node, hint) => ({
    is: "declaration",
    declaration: declareClass(w, node, hint.naming ?? (node.id ? namingOf(node.id, node, hint) : undefined)),
  }),
};
