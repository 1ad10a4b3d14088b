import type { Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import type { Walker } from "./walker.ts";

/** One step of a qualified name. */
export interface Segment {
  id: SyntaxNode;
  name: string;
  /** Its template arguments. */
  args?: SyntaxNode;
}

export interface QualifiedName {
  qualifiers: Segment[];
  last: Segment;
  /** It starts with `::`. */
  isAbsolute: boolean;
}

function segmentOf(w: Walker, node: SyntaxNode): Segment {
  if (node.type === "dependent_name" && node.children[0]) return segmentOf(w, node.children[0]);
  const id = node.type.startsWith("template_") ? (child(node, "name") ?? node) : node;
  const end = id.type === "operator_cast" ? (child(id, "declarator")?.start ?? id.end) : id.end;
  // An operator's name may be written with spaces.
  const written = w.text({ start: id.start, end });
  const name = /^(operator\b|~)/.test(written)
    ? written
        .trim()
        .replace(/\s+/g, " ")
        .replace(/ (?!\w)|(?<!\w) /g, "")
        .replaceAll("::", " ")
    : written;
  return { id, name, args: id === node ? undefined : child(node, "arguments") };
}

export function pathOf(w: Walker, node: SyntaxNode): QualifiedName {
  const qualifiers: Segment[] = [];
  let rest = node;
  for (let inner = child(rest, "name"); rest.type === "qualified_identifier" && inner; inner = child(rest, "name")) {
    const scope = child(rest, "scope");
    if (scope) qualifiers.push(segmentOf(w, scope));
    rest = inner;
  }
  return {
    qualifiers,
    last: segmentOf(w, rest),
    isAbsolute: node.type === "qualified_identifier" && !child(node, "scope"),
  };
}

export const asType = (of: Expr): Expr => ({ is: "in", space: "type", of });

/** What each of a path's qualifiers stands for. Classes among them are mentioned. */
export function qualifiersOf(w: Walker, { qualifiers, isAbsolute }: QualifiedName): Expr[] {
  let outer: Expr | undefined = isAbsolute ? { is: "namespace", prefix: "" } : undefined;
  if (qualifiers[0]?.name === "std") {
    for (const { args } of qualifiers) w.visit(args);
    return qualifiers.map((_, at) => ({
      is: "namespace",
      prefix: qualifiers
        .slice(0, at + 1)
        .map(({ name }) => `${name}::`)
        .join(""),
    }));
  }
  return qualifiers.map(({ id, name, args }) => {
    w.visit(args);
    if (id.type === "decltype") outer = UNKNOWN;
    else {
      const target: Expr = outer ? { is: "member", of: outer, name } : w.name(name, id.start);
      w.out.mention("type", target, name, id.start, w.context.owner);
      outer = asType(target);
    }
    return outer;
  });
}

/** What a whole path stands for. Its last name is left for the caller to mention or call. */
export function targetOf(w: Walker, path: QualifiedName, called?: boolean): Expr {
  const { name, id } = path.last;
  const of: Expr | undefined =
    qualifiersOf(w, path).at(-1) ?? (path.isAbsolute ? { is: "namespace", prefix: "" } : undefined);
  return of ? { is: "member", of, name } : w.name(name, id.start, called);
}

/** The prefixes of the namespaces in scope, the nearest first. */
export function prefixesInScope(w: Walker): string[] {
  const prefixes: string[] = [];
  for (let scope: number | undefined = w.context.scope; scope !== undefined; scope = w.out.scopeAt(scope).parent)
    prefixes.push(...(w.out.scopeAt(scope).namespaces ?? []));
  return [...new Set(prefixes)];
}

/** The full names that a qualified declaration may have. */
export function fullNamesOf(w: Walker, { qualifiers, last, isAbsolute }: QualifiedName): string[] {
  const written = [...qualifiers, last].map(({ name }) => name).join("::");
  return isAbsolute ? [written] : prefixesInScope(w).map((prefix) => prefix + written);
}

/**
 * The qualifiers of a definition that are classes, since namespaces are no part of an id. One file seldom proves which
 * they are: a name in lower case is taken for a namespace, unless the file shows otherwise.
 */
export function classesAmong(w: Walker, { qualifiers }: QualifiedName): string[] {
  const { classes, namespaces } = w.file.scopeNames();
  const isClass = ({ name, args }: Segment, at: number): boolean =>
    classes.has(name) ||
    args !== undefined ||
    (!namespaces.has(name) &&
      (/^_*[A-Z]/.test(name) || (at === qualifiers.length - 1 && (at > 0 || w.context.prefix !== ""))));
  const first = qualifiers.findIndex(isClass);
  return first < 0 ? [] : qualifiers.slice(first).map(({ name }) => name);
}

/** A scope in which the members of a definition's qualifiers are seen, and the object that `this` is there. */
export function scopeOfQualifiers(w: Walker, path: QualifiedName): { scope: number; self?: Expr } {
  const prefixes = path.isAbsolute ? [""] : prefixesInScope(w);
  let [scope, written] = [w.context.scope, ""];
  let self: Expr | undefined;
  for (const [at, of] of qualifiersOf(w, path).entries()) {
    written += `${path.qualifiers[at]?.name}::`;
    scope = w.out.scope("block", scope);
    self = { is: "self", of };
    Object.assign(w.out.scopeAt(scope), { opens: self, namespaces: prefixes.map((prefix) => prefix + written) });
  }
  return { scope, self };
}
