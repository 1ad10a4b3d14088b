import type { Declaration, TypeExpr } from "../contract/facts.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { readSignature, typeIdentifier, typeOf } from "./types.ts";
import { MEMBERS, type Walker } from "./walker.ts";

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
