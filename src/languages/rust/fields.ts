import type { Parameter, TypeExpr } from "../contract/facts.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { typeOf } from "./types.ts";
import type { Walker } from "./walker.ts";

/** Binds the fields of a struct or a variant in a new scope. Those that have names are symbols. */
export function readFields(
  w: Walker,
  body: SyntaxNode | undefined,
  ofVariant = false,
): { scope: number; parameters: Parameter[] } {
  const scope = w.out.scope("class");
  const parameters: Parameter[] = [];
  const add = (name: string, type: TypeExpr, declaration?: number): void => {
    parameters.push({ name, type });
    w.out.bind(scope, { name: `.${name}`, type, declaration });
  };
  if (body?.type === "ordered_field_declaration_list")
    for (const [position, each] of childrenAt(body, "type").entries()) add(`${position}`, typeOf(w, each));
  else
    w.each(body?.children ?? [], (field) => {
      const id = child(field, "name");
      if (!id) return;
      const listing = w.listing(id, field, w.signature(field));
      // A variant's fields are as public as the variant.
      listing.exported ||= ofVariant;
      const name = w.identifier(id);
      const owner = w.out.declare({ name, kind: "field", sealed: true, listing });
      add(
        name,
        w.within({ owner }, () => typeOf(w, child(field, "type"))),
        owner,
      );
    });
  return { scope, parameters };
}
