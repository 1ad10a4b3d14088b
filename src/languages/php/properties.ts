import type { Binding, Expr, TypeExpr } from "../contract/facts.ts";
import { forTracing } from "../shared/facts-builder.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { listOf } from "./doc-types.ts";
import type { Enclosing, Walker } from "./walker.ts";

/** Lists a property as a symbol of its class. `whole` is its statement, or the parameter that is promoted to it. */
export function declareField(w: Walker, whole: SyntaxNode, element: SyntaxNode): number | undefined {
  const [id, initial, { type: owner }] = [child(element, "name"), child(element, "default_value"), w.context];
  if (!id || !owner || !w.out.declarationAt(owner.declaration).listing) return undefined;
  const boundAs = w.text(id).replace(/^&\s*/, "");
  const [name, first] = [boundAs.slice(1), childOfType(whole, "property_element") ?? id];
  const signature = w.signature((text) => text(w.headOf(whole, first.start)) + boundAs, initial);
  const listing = w.listing({ ...id, start: id.end - name.length }, whole, signature, {
    head: whole.children.filter((each) => each.field === "type" || each.type.endsWith("_modifier")),
    body: [childOfType(whole, "attribute_list"), initial, childOfType(whole, "property_hook_list")],
  });
  listing.parent = owner.declaration;
  const sealed = (!owner.isTrait && w.hasModifier(whole, "private", "final")) || undefined;
  return w.out.declare({ name, boundAs, kind: "field", listing, sealed });
}

export function bindProperty(w: Walker, binding: Binding & { value: Expr }): void {
  const [{ name, type, value }, { type: owner }] = [binding, w.context];
  if (!owner) return;
  if (!type) owner.untyped.add(name);
  const initial = value.is === "nothing" || value.is === "unknown" ? undefined : forTracing(value);
  w.out.bind(owner.members, type ? { ...binding, value: initial } : binding);
}

const RELATIONS = "has(?:One|Many)(?:Through)?|belongsTo(?:Many)?|morph(?:One|Many|To|ToMany|edByMany)";
const RETURNS_RELATION = new RegExp(String.raw`\breturn\s+\$this\s*->\s*(${RELATIONS})\s*\(\s*(?:([\w\\]+)::class)?`);
const RELATION_TYPE = new RegExp(`\\b(${RELATIONS})$`, "i");

/** What reading the property of an Eloquent relation gives: a record of the other model, or a list of them. */
function relatedType(w: Walker, [, relation = "", model]: RegExpExecArray, at: number): TypeExpr | undefined {
  if (!model) return undefined;
  const record: TypeExpr = { is: "hinted", of: { is: "named", name: w.classNamed(model, at) } };
  return relation.includes("Many") ? listOf(record) : record;
}

/** Eloquent's models run a relation's or an accessor's method when a property of its name is read. */
export function declareMagicProperty(w: Walker, owner: Enclosing, node: SyntaxNode, method: number): void {
  if (!owner.parent && !owner.isTrait) return;
  const [{ name: own, type: returned }, result] = [w.out.declarationAt(method), w.text(child(node, "return_type"))];
  const relation = RETURNS_RELATION.exec(w.text(child(node, "body")));
  const getter = /^get(\w+)Attribute$/.exec(own)?.[1];
  const attribute = getter ?? (/\bAttribute$/.test(result) ? own : undefined);
  const name = relation || RELATION_TYPE.test(result) ? own : attribute?.replace(/(?<!^)[A-Z]/g, "_$&").toLowerCase();
  if (!name || w.out.find(owner.members, `$${name}`)) return;
  const type = relation ? relatedType(w, relation, node.start) : getter ? returned : undefined;
  const declaration = w.out.declare({ name, kind: "property", standsFor: method, type });
  // A real property of that name, which a base may have, is read instead.
  w.out.bind(owner.members, { name: `$${name}`, declaration, requirement: true });
}
