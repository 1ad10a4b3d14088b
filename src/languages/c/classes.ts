import type { Base, Declaration, Expr, SymbolListing, TypeExpr } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { CONSTRUCTOR, declaredType, UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { classesAmong, fullNamesOf, pathOf, type QualifiedName, scopeOfQualifiers } from "./names.ts";
import { declaratorOf, derivedType, isNamed, typeOf } from "./types.ts";
import type { EnclosingClass, Walker } from "./walker.ts";

export const definesClass = (type: SyntaxNode | undefined): boolean => child(type, "body") !== undefined;

/** How a class or an enum stands in its declaration. */
interface ClassPlacement {
  /** The `typedef` that names it, where it has no name of its own. */
  alias?: { id: SyntaxNode; whole: Span };
  /** The variable or field whose type it is. */
  holder?: string;
  standsAlone?: boolean;
}

/** `struct node;` says only that there is such a type, which may be defined in a file that this one never sees. */
function announce(w: Walker, name: string): void {
  const { table, prefix, isLocal } = w.context;
  if (isLocal) return;
  const outer = table && !w.file.isC ? table.prefix : prefix;
  w.out.bind(0, { name: outer + name, space: "type", requirement: true, private: true });
  if (table && !w.file.isC)
    w.out.bind(table.members, {
      name,
      alias: true,
      value: { is: "in", space: "type", of: { is: "member", of: { is: "namespace", prefix: outer }, name } },
    });
}

function declareEnumerators(w: Walker, body: SyntaxNode, owner: number | undefined, isScoped: boolean): void {
  const members = owner === undefined ? undefined : w.out.declarationAt(owner).statics;
  for (const node of body.children) {
    const [id, value] = [child(node, "name"), child(node, "value")];
    if (!id || !w.text(id) || node.type !== "enumerator") continue;
    const name = w.text(id);
    const listing = w.listing(id, node, w.signature(id, value), {
      signatureHash: w.tokens.hash([]),
      bodyHash: w.tokens.hash(value ? w.tokens.in(value) : []),
    });
    if (owner !== undefined) Object.assign(listing, { parent: owner, qualifier: undefined, exported: true });
    const declaration = w.out.declare({ name, kind: "constant", listing, sealed: true });
    const binding = { name, declaration, type: owner === undefined ? UNKNOWN_TYPE : declaredType(owner) };
    if (members !== undefined) w.out.bind(members, binding);
    if (!isScoped) w.bind({ ...binding, space: w.file.isC ? "value" : undefined }, id.start);
    else w.out.bind(w.context.scope, binding);
    w.over(node, { owner: declaration }, () => w.visit(value));
  }
}

function walkMembers(w: Walker, body: SyntaxNode, table: EnclosingClass): void {
  for (const node of body.children) {
    if (node.type === "access_specifier") table.isPrivate = w.text(node) === "private";
    else w.visit(node);
  }
}

/** Whether it has implicit conversions from or to other types. */
function isConvertible(w: Walker, members: number): boolean {
  return w.out.scopeAt(members).bindings.some(({ name, declaration = -1 }) => {
    const { parameters = [], parameterKey = [], listing } = w.out.facts.declarations[declaration] ?? {};
    if (/\bexplicit\b/.test(listing?.signature ?? "")) return false;
    const takesOne = parameters.length > 0 && parameters.slice(1).every(({ optional, rest }) => optional || rest);
    const copies = parameterKey[0]?.replace(/^const |&+$/g, "") === w.out.facts.declarations[declaration]?.name;
    return name === CONSTRUCTOR ? takesOne && !copies : /^operator (?!new|delete)/.test(name);
  });
}

function bindType(
  w: Walker,
  path: QualifiedName | undefined,
  name: string,
  declaration: number,
  isTag: boolean,
  at: number,
): void {
  // In C, `struct stat` and the function `stat` are in separate namespaces.
  const space = w.file.isPlainC && isTag ? "type" : undefined;
  if (!path?.qualifiers.length) w.bind({ name, declaration, space }, at);
  else
    for (const full of fullNamesOf(w, path))
      w.out.bind(0, { name: full, declaration, private: !w.file.isHeader || undefined });
}

function define(w: Walker, node: SyntaxNode, body: SyntaxNode, { alias, holder }: ClassPlacement): TypeExpr {
  const written = child(node, "name") ?? alias?.id;
  const path = written && pathOf(w, written);
  const name = path?.last.name ?? "";
  const isEnum = node.type === "enum_specifier";
  const { template, table: outer, prefix } = w.context;
  const whole = alias?.whole ?? w.wholeOf(node);
  const head = { start: template?.start ?? node.start, end: body.start };
  let listing: SymbolListing | undefined;
  if (path && name) {
    const signature = w.signature((text) => (child(node, "name") ? text(head) : `typedef ${text(head)} ${name}`));
    listing = w.listing(path.last.id, whole, signature, {
      signatureHash: w.tokens.hash(w.tokens.outside(head, [written])),
      bodyHash: "",
    });
    listing.qualifier ??= classesAmong(w, path).join(".") || undefined;
    listing.tag = path.last.args ? w.text(path.last.args).replace(/\s+/g, "") : (listing.tag ?? "type");
  }
  const members = w.out.scope("class");
  const isScoped = isEnum && node.tokens.some((token) => token === "class" || token === "struct");
  const declaration: Declaration = {
    name,
    kind: isEnum ? "enum" : "class",
    listing,
    statics: members,
    namespace: w.file.isC ? undefined : prefix,
    typeParameters: template?.parameters.length ? template.parameters : undefined,
    sealed: childOfType(node, "virtual_specifier") && true,
    convertible: (isEnum && !isScoped) || undefined,
  };
  const index = w.out.declare(declaration);
  if (path) bindType(w, path, name, index, !alias, whole.start);
  const [listedBefore, invocations] = [w.listed.length, w.invocations];
  const owner = listing ? index : w.context.owner;
  w.over(whole, { owner, template: undefined }, () => {
    const around = path?.qualifiers.length ? scopeOfQualifiers(w, path).scope : w.context.scope;
    w.visit(path?.last.args);
    const bases = w.within({ scope: around }, () =>
      (childOfType(node, "base_class_clause")?.children ?? [])
        .filter((each) => each.type !== "access_specifier" && each.type !== "virtual")
        .map(
          (each): Base => ({
            type: isNamed(each) ? typeOf(w, each) : UNKNOWN_TYPE,
            line: w.out.lines.line(each.start),
          }),
        ),
    );
    if (bases.length > 0) declaration.bases = bases;
    if (isEnum) {
      w.within({ scope: isScoped ? w.out.scope("block", around) : around }, () =>
        declareEnumerators(w, body, listing && index, isScoped),
      );
      return;
    }
    const scope = w.out.scope("block", around);
    const self: Expr = { is: "self", of: { is: "declaration", declaration: index } };
    if (!w.file.isC) w.out.scopeAt(scope).opens = self;
    const full = path?.qualifiers.length ? fullNamesOf(w, path)[0] : (outer?.prefix ?? prefix) + name;
    const qualifier = listing ? undefined : [outer?.qualifier, holder].filter(Boolean).join(".") || undefined;
    const table: EnclosingClass = {
      declaration: index,
      members,
      prefix: `${full}::`,
      qualifier,
      isPrivate: node.type === "class_specifier",
    };
    w.over(body, { scope, self, table }, () => walkMembers(w, body, table));
    if (isConvertible(w, members)) declaration.convertible = true;
    // A class knows its own name, and so do its subclasses in other namespaces. A template's may mean a specialisation.
    if (name && !w.file.isC && !template && !w.out.scopeAt(members).bindings.some((each) => each.name === name))
      w.out.bind(members, { name, declaration: index });
    // Macros and included files may give it members that are not in sight.
    if (w.invocations > invocations || /#\s*include/.test(w.text(body))) declaration.decorators = [];
  });
  if (listing) {
    const inner = w.listed.slice(listedBefore);
    // The order of its fields or items is part of a type, so their names count.
    const order = w.out
      .scopeAt(members)
      .bindings.flatMap(({ name: text, declaration: member = -1 }) =>
        /^(field|constant)$/.test(w.out.facts.declarations[member]?.kind ?? "") && isEnum ? { text } : [],
      );
    listing.bodyHash = w.tokens.hash([
      ...w.tokens.outside(body, inner).filter(({ text }) => text !== "," && text !== ";"),
      ...order,
    ]);
  }
  return declaredType(index);
}

/** Declares the class, struct, union or enum that a specifier defines, or mentions the one that it names. */
export function declareClass(w: Walker, node: SyntaxNode, setting: ClassPlacement = {}): TypeExpr {
  const [id, body] = [child(node, "name"), child(node, "body")];
  const { table } = w.context;
  if (!body) {
    if (id?.type === "type_identifier" && (setting.standsAlone || setting.alias)) announce(w, w.text(id));
    return setting.standsAlone ? UNKNOWN_TYPE : typeOf(w, id);
  }
  // The members of a union or struct with no name at all are those of the class around it.
  if (!id && setting.standsAlone && table && node.type !== "enum_specifier") {
    w.visitChildren(body);
    return UNKNOWN_TYPE;
  }
  // In C a type is never a member of another.
  const escapes = w.file.isC && table && (id || node.type === "enum_specifier");
  return w.within(escapes ? { table: undefined } : {}, () => define(w, node, body, setting));
}

function declareAlias(
  w: Walker,
  node: SyntaxNode,
  id: SyntaxNode,
  body: SyntaxNode | undefined,
  read: () => TypeExpr,
): void {
  const { template } = w.context;
  const whole = body ? { start: id.start, end: node.end } : w.wholeOf(node);
  const head = { start: template?.start ?? node.start, end: node.end };
  const signature = w.signature((text) =>
    body ? `${text({ start: head.start, end: body.start })} ${text({ start: body.end, end: head.end })}` : text(head),
  );
  const listing = w.listing(id, whole, signature, {
    signatureHash: w.tokens.hash(w.tokens.outside(head, [id, body])),
    bodyHash: w.tokens.hash([]),
  });
  const declaration: Declaration = {
    name: w.text(id),
    kind: "type",
    listing,
    sealed: true,
    typeParameters: template?.parameters,
  };
  const index = w.out.declare(declaration);
  w.bind({ name: declaration.name, declaration: index }, id.start);
  declaration.type = w.over(whole, { owner: index, template: undefined }, read);
}

export const aliasDeclaration = (w: Walker, node: SyntaxNode): void => {
  const id = child(node, "name");
  if (id && w.text(id)) declareAlias(w, node, id, undefined, () => typeOf(w, node.children.at(-1)));
};

export function typeDefinition(w: Walker, node: SyntaxNode): void {
  const type = child(node, "type");
  const declarators = node.children.filter(({ field }) => field === "declarator").map(declaratorOf);
  const isClass = type !== undefined && /^(class|struct|union|enum)_specifier$/.test(type.type);
  const tag = isClass ? w.text(child(type, "name")) : undefined;
  // `typedef struct node node` and `typedef struct { … } node` each declare one thing.
  const same = declarators.find(
    ({ name, pointers, arrays, isCallable, function: own }) =>
      name && pointers + arrays === 0 && !isCallable && !own && (tag === "" || tag === w.text(name)),
  );
  const alias = same?.name && { id: same.name, whole: w.wholeOf(node) };
  if (isClass && tag && !definesClass(type) && !same) announce(w, tag);
  const defined = isClass && (same || definesClass(type)) ? declareClass(w, type, { alias }) : undefined;
  for (const declarator of declarators) {
    if (declarator === same || !declarator.name) continue;
    declareAlias(w, node, declarator.name, child(type, "body"), () => {
      const base = defined ?? typeOf(w, type);
      if (defined?.is === "named" && tag)
        w.out.mention("type", defined.name, tag, child(type, "name")?.start ?? 0, w.context.owner);
      for (const each of [...declarator.others, child(declarator.function, "parameters")]) w.visit(each);
      return declarator.function ? UNKNOWN_TYPE : derivedType(base, declarator);
    });
  }
}
