import type { Declaration, Expr, Parameter, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { MEMBERS, type Walker } from "./walker.ts";

/** The name of a type, past any pointer, package or type arguments. */
export function typeIdentifier(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || node.type === "type_identifier") return node;
  return typeIdentifier(node.type === "qualified_type" ? child(node, "name") : node.children[0]);
}

export function readParameters(w: Walker, list: SyntaxNode | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((node) => {
    const type = typeOf(w, child(node, "type"));
    const names = childrenAt(node, "name").map((name) => w.text(name));
    const rest = node.type.startsWith("variadic") ? "positional" : undefined;
    return (names.length > 0 ? names : [""]).map((name): Parameter => ({ name, type, rest }));
  });
}

/** Fills in parameters and result, and returns all that a body would have in scope. */
export function readSignature(w: Walker, node: SyntaxNode, declaration: Declaration): Parameter[] {
  const result = child(node, "result");
  const results =
    result?.type === "parameter_list"
      ? readParameters(w, result)
      : result
        ? [{ name: "", type: typeOf(w, result) }]
        : [];
  const types = results.map((each) => each.type ?? UNKNOWN_TYPE);
  declaration.parameters = readParameters(w, child(node, "parameters"));
  declaration.type = types.length > 1 ? { is: "container", shape: "tuple", args: types } : types[0];
  return [...declaration.parameters, ...results];
}

/** A method names its type's parameters anew, and these hide any namesakes. */
export function bindReceiverParameters(w: Walker, type: SyntaxNode | undefined): void {
  if (type?.type === "pointer_type") bindReceiverParameters(w, type.children[0]);
  for (const each of child(type, "type_arguments")?.children ?? [])
    w.out.bind(w.context.scope, { name: w.text(each), typeParameter: true });
}

export function bindTypeParameters(w: Walker, list: SyntaxNode | undefined): Expr[] | undefined {
  return list?.children.flatMap((node) =>
    childrenAt(node, "name").map((id): Expr => {
      const name = w.text(id);
      w.out.bind(w.context.scope, { name, typeParameter: true, type: typeOf(w, child(node, "type")) });
      return { is: "name", name, scope: w.context.scope };
    }),
  );
}

export function typeOf(w: Walker, node: SyntaxNode | undefined): TypeExpr {
  const named = (name: Expr, id: SyntaxNode): TypeExpr => {
    w.out.mention("type", name, w.text(id), id.start, w.context.owner);
    return { is: "named", name };
  };
  const [first, second] = node?.children ?? [];
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
      return named(w.name(node), node);
    case "qualified_type":
      return first && second ? named({ is: "member", of: w.name(first), name: w.text(second) }, second) : UNKNOWN_TYPE;
    case "generic_type": {
      const type = typeOf(w, first);
      return type.is === "named" ? { ...type, args: second?.children.map((each) => typeOf(w, each)) } : type;
    }
    case "pointer_type":
    case "parenthesized_type":
    case "negated_type":
      return typeOf(w, first);
    case "type_elem":
    case "type_constraint": {
      const [only = UNKNOWN_TYPE, ...others] = node.children.map((each) => typeOf(w, each));
      return others.length === 0 ? only : UNKNOWN_TYPE;
    }
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
    case "channel_type":
      w.visit(child(node, "length"));
      return { is: "container", shape: "list", args: [typeOf(w, node.children.at(-1))] };
    case "map_type":
      return { is: "container", shape: "map", args: [typeOf(w, first), typeOf(w, second)] };
    case "function_type": {
      const declaration: Declaration = { name: "", kind: "function" };
      readSignature(w, node, declaration);
      return { is: "function", declaration: w.out.declare(declaration) };
    }
    case "struct_type":
    case "interface_type":
      return { is: "object", scope: readMembers(w, node, { name: "", kind: "class" }) };
    default:
      return UNKNOWN_TYPE;
  }
}

/** The fields of a struct that has no name are symbols where it is itself a field's type. */
const listsFields = (w: Walker, declaration: Declaration): boolean =>
  declaration.listing !== undefined || w.out.facts.declarations[w.context.owner ?? -1]?.kind === "field";

/** Binds one line of a struct, and gives the type that it states. */
function readField(w: Walker, node: SyntaxNode, members: number, isListed: boolean): TypeExpr {
  const [named, written, tag] = [childrenAt(node, "name"), child(node, "type"), child(node, "tag")];
  const ids = named.length > 0 ? named : [typeIdentifier(written)].filter((id) => id !== undefined);
  const isInline = /struct\s*\{/.test(w.text(written));
  const fields = ids.map((id) => {
    if (!isListed || w.text(id) === "_") return undefined;
    const signature = w.signature((text) =>
      named.length > 0
        ? `${text(id)} ${text(written).replace(/\s*\{\s*\n[\s\S]*/, "")}`
        : text({ start: node.start, end: written?.end ?? node.end }),
    );
    const listing = w.listing(id, node, signature, { head: [written], body: tag, withoutFields: isInline });
    // Of a field's tags, the one that maps it to a database.
    const traits = /\bgorm:"[^"]*"/.exec(w.text(tag))?.slice(0, 1);
    return w.out.declare({ name: w.text(id), kind: "field", sealed: true, listing, traits });
  });
  // What is embedded stays a part of the struct itself, whose methods it gives.
  const owner = named.length > 0 ? (fields[0] ?? w.context.owner) : w.context.owner;
  const type = w.within({ owner }, () => typeOf(w, written));
  for (const [position, id] of ids.entries())
    w.out.bind(members, { name: w.text(id), type, declaration: fields[position] });
  return type;
}

function readMethod(w: Walker, node: SyntaxNode, id: SyntaxNode, members: number, isListed: boolean): void {
  const listing = isListed ? w.listing(id, node, w.signature(node), { head: node.children.slice(1) }) : undefined;
  const method: Declaration = { name: w.text(id), kind: "method", listing };
  w.out.bind(members, { name: method.name, declaration: w.out.declare(method) });
  readSignature(w, node, method);
}

/** Binds a struct's fields or an interface's methods. What it embeds becomes its bases. */
export function readMembers(w: Walker, node: SyntaxNode, declaration: Declaration): number {
  const members = w.out.scope("class");
  const embed = (type: TypeExpr | undefined, at: SyntaxNode): void => {
    if (type?.is === "named")
      declaration.bases = [...(declaration.bases ?? []), { type, line: w.out.lines.line(at.start) }];
  };
  for (const member of node.type === "struct_type" ? (node.children[0]?.children ?? []) : node.children) {
    const id = child(member, "name");
    if (node.type === "struct_type") {
      const type = readField(w, member, members, listsFields(w, declaration));
      if (!id) embed(type, member);
    } else if (id) readMethod(w, member, id, members, declaration.listing !== undefined);
    else {
      // A union only limits which types fit, and brings no methods.
      const [only, ...others] = member.children.map((each) => typeOf(w, each));
      if (others.length === 0) embed(only, member);
    }
  }
  return members;
}

/** What a defined type keeps of the type that it is made from: its fields, its items or its signature. */
export function underlyingMembers(w: Walker, type: TypeExpr): number {
  const members = w.out.scope("class");
  const item = type.is === "container" ? type.args.at(-1) : undefined;
  if (item) {
    const declaration = w.out.declare({ name: "", kind: "function", type: item });
    w.out.bind(members, { name: MEMBERS.index, type: { is: "function", declaration } });
  } else if (type.is === "function") w.out.bind(members, { name: MEMBERS.call, type });
  else if (type.is === "named") w.out.bind(members, { name: MEMBERS.underlying, type });
  return members;
}
