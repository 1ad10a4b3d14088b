import type { Declaration, TypeExpr } from "../contract/facts.ts";
import { forTracing } from "../shared/facts-builder.ts";
import { withBody } from "../shared/listing-walker.ts";
import { arrayOf, CONSTRUCTOR } from "../shared/static-types.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { generateMethod } from "./generated.ts";
import { injectedInto, plainParameter, readParameter, typeOf, withDimensions } from "./types.ts";
import { hasModifier, modifiersOf, type Walker } from "./walker.ts";

const isConstant = (node: SyntaxNode): boolean =>
  node.type === "constant_declaration" || (hasModifier(node, "static") && hasModifier(node, "final"));

function declareField(w: Walker, node: SyntaxNode, id: SyntaxNode, initial: SyntaxNode | undefined): number {
  const [name, written, modifiers] = [w.text(id), child(node, "type"), modifiersOf(node)];
  const signature = w.signature((text) => `${modifiers?.tokens.join(" ") ?? ""} ${text(written)} ${name}`, initial);
  const listing = w.listing(id, node, signature, { head: [written], body: [initial] });
  const isFunction = initial?.type === "lambda_expression";
  return w.out.declare({
    name,
    kind: isFunction ? "method" : isConstant(node) ? "constant" : "field",
    stored: isFunction || undefined,
    // A subclass can hide a field, and never override it.
    sealed: true,
    access: w.accessOf(node),
    listing: withBody(w.code, listing, [modifiers, initial]),
  });
}

/** Fields and local variables. */
export function declareVariables(w: Walker, node: SyntaxNode): void {
  const { members } = w.context;
  for (const declarator of childrenAt(node, "declarator")) {
    const [id, initial] = [child(declarator, "name"), child(declarator, "value")];
    if (!id) continue;
    const declaration = members === undefined ? undefined : declareField(w, node, id, initial);
    w.within({ owner: declaration ?? w.context.owner, members: undefined }, () => {
      const decorators = w.annotations(modifiersOf(node));
      const declared = withDimensions(w, typeOf(w, child(node, "type")), child(declarator, "dimensions"));
      const value = w.within({ expected: { is: "typed", type: declared } }, () => w.visit(initial));
      const type: TypeExpr =
        declared.is === "unknown" ? { is: "type-of", value: { is: "widened", of: value } } : declared;
      // Only a final variable is sure to keep the object that it was given.
      const kept = isConstant(node) || hasModifier(node, "final");
      const given = injectedInto(w, declared, decorators) ?? (initial && declared.is !== "unknown" ? value : undefined);
      w.out.bind(members ?? w.context.scope, {
        name: w.text(id),
        space: "value",
        declaration,
        type,
        value: kept && initial ? value : given && forTracing(given),
        decorators,
        at: members === undefined ? id.start : undefined,
      });
      if (declaration !== undefined)
        w.context.fields?.push({ declaration, type, node, hasValue: initial !== undefined });
    });
  }
}

/** A record's components are its fields. Unless it spells them out, it has an accessor for each and a constructor for all. */
export function declareComponents(w: Walker, record: SyntaxNode): Pick<Declaration, "parameters" | "parameterKey"> {
  const components = (child(record, "parameters")?.children ?? []).map((node) => {
    const id = child(node.type === "spread_parameter" ? node.children.at(-1) : node, "name") ?? node;
    const head = node.children.filter((each) => each !== id && each.type !== "modifiers");
    const listing = w.listing(id, node, w.signature(w.headOf(node)), { head, body: [modifiersOf(node)] });
    const name = w.text(id);
    const declaration = w.out.declare({ name, kind: "field", sealed: true, listing: { ...listing, exported: true } });
    const parameter = w.within({ owner: declaration }, () => readParameter(w, node));
    const type = parameter.rest && parameter.type ? arrayOf(parameter.type) : parameter.type;
    w.out.bind(w.context.members as number, { name, space: "value", declaration, type });
    w.context.fields?.push({ declaration, type, node, hasValue: false });
    w.context.afterBody?.push(() => generateMethod(w, name, { type, standsFor: declaration }));
    return parameter;
  });
  const canonical = {
    parameters: components.map(plainParameter),
    parameterKey: components.map(({ written }) => w.parameterKey(written)),
  };
  w.context.afterBody?.push(() => generateMethod(w, CONSTRUCTOR, canonical));
  return canonical;
}

export function declareEnumConstant(w: Walker, node: SyntaxNode, id: SyntaxNode, type: TypeExpr): number {
  const [args, name] = [child(node, "arguments"), w.text(id)];
  const listing = w.listing(id, node, w.signature(w.headOf(node)), { head: [], body: [args] });
  const declaration = w.out.declare({
    name,
    kind: "constant",
    sealed: true,
    listing: { ...withBody(w.code, listing, [modifiersOf(node), args]), exported: true },
  });
  w.out.bind(w.context.members ?? w.context.scope, { name, space: "value", declaration, type });
  return declaration;
}
