import type { Declaration, Expr } from "../../contract/facts.ts";
import { forTracing } from "../../shared/facts-builder.ts";
import { CONSTRUCTOR, methodName } from "../../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../../shared/syntax.ts";
import { hasModifier } from "../walker.ts";
import { argumentsIn, call } from "./calls.ts";
import { listFunction, overloadTagOf, signatureFrom } from "./functions.ts";
import { offerProperty } from "./interop.ts";
import { listProperty } from "./properties.ts";
import { heldType, type ReadParameter, readParameters } from "./types.ts";
import type { Walker } from "./walker.ts";

/** Declares a constructor of the class that is being walked, and walks what stands in its scope. */
function declareConstructor(w: Walker, node: SyntaxNode, id: SyntaxNode, walk: () => ReadParameter[]): number {
  const { name, traits } = w.out.declarationAt(w.context.type ?? 0);
  const listing = listFunction(w, node, id);
  if (node.type === "primary_constructor") {
    // Its signature starts at the bracket, or at `constructor`.
    const named = (text: string | undefined): string | undefined => text?.replace(/^(?=\()/, name);
    Object.assign(listing, { signature: named(listing.signature), bareSignature: named(listing.bareSignature) });
    listing.startLine = Math.min(listing.startLine, listing.line);
  }
  const declaration: Declaration = { name, kind: "constructor", listing, access: w.accessOf(node) };
  const index = w.out.declare(declaration);
  w.place(node, { name: CONSTRUCTOR, declaration: index });
  w.within(w.inside(index, w.out.scope("function", w.context.scope)), () => {
    declaration.scope = w.context.scope;
    declaration.decorators = w.annotations(node);
    const read = w.within({ callable: declaration }, walk);
    if (traits?.includes("actual")) for (const { parameter } of read) parameter.optional = true;
    Object.assign(declaration, signatureFrom(read));
    listing.overloadTag = overloadTagOf(read);
  });
  return index;
}

/** A data class can be copied with some properties changed, and taken apart in their order. */
function generateDataMembers(w: Walker, primary: number, fields: number[]): void {
  const { members = 0, type: owner = 0 } = w.context;
  const { parameters = [], parameterKey } = w.out.declarationAt(primary);
  const add = (name: string, rest: Partial<Declaration>): void =>
    w.out.bind(members, {
      name: methodName(name),
      declaration: w.out.declare({ name, kind: "method", sealed: true, ...rest }),
    });
  add("copy", {
    standsFor: primary,
    type: { is: "self" },
    parameters: parameters.map((each) => ({ ...each, optional: true, decorators: undefined })),
    parameterKey,
  });
  for (const [position, { type }] of parameters.entries())
    add(`component${position + 1}`, { standsFor: fields[position] ?? owner, type, parameters: [], parameterKey: [] });
}

/** Its `val` and `var` parameters are the class's fields. The others are in scope in its initial values. */
export function declarePrimary(w: Walker, type: SyntaxNode, initialScope: number): void {
  const [node, id] = [childOfType(type, "primary_constructor"), child(type, "name")];
  if (!node || !id) return;
  const list = child(node, "parameters");
  const fields = new Map<SyntaxNode, number>();
  for (const each of list?.children.filter(({ tokens }) => tokens.length > 0) ?? []) {
    const name = child(each, "name") as SyntaxNode;
    const field = { name: w.text(name), listing: listProperty(w, each, name), access: w.accessOf(each) };
    fields.set(
      each,
      w.out.declare({ ...field, kind: "field", sealed: w.isFinal(each) || undefined, traits: w.traitsOf(each) }),
    );
  }
  const index = declareConstructor(w, node, id, () => readParameters(w, list, (each) => fields.get(each)));
  const { parameters = [], scope = 0 } = w.out.declarationAt(index);
  for (const [position, parameter] of parameters.entries()) {
    const written = list?.children[position] as SyntaxNode;
    const { name, decorators } = parameter;
    const [declaration, held = { is: "unknown" } as const] = [fields.get(written), heldType(w, parameter)];
    const value = forTracing({ is: "name", name, scope });
    if (declaration === undefined) w.out.bind(initialScope, { name, space: "value", type: held, value });
    else {
      w.place(written, { name, space: "value", declaration, type: held, value, decorators });
      offerProperty(w, written, declaration, held);
    }
  }
  if (hasModifier(type, "data")) generateDataMembers(w, index, [...fields.values()]);
}

export function declareSecondary(w: Walker, node: SyntaxNode): void {
  const { type = 0 } = w.context;
  declareConstructor(w, node, child(node, "name") as SyntaxNode, () => {
    const read = readParameters(w, child(node, "parameters"));
    const delegation = childOfType(node, "delegation");
    const keyword = child(delegation, "name");
    if (delegation && keyword) {
      const bases = w.out
        .declarationAt(type)
        .bases?.flatMap((base) => (base.type.is === "named" ? base.type.name : []));
      const target: Expr =
        w.text(keyword) === "this" ? { is: "declaration", declaration: type } : { is: "either", of: bases ?? [] };
      call(w, { kind: "construct", target }, keyword, argumentsIn(w, delegation));
    }
    w.visit(child(node, "body"));
    return read;
  });
}
