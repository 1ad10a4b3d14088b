import type { Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureSource } from "../shared/source-code.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { writtenCondition } from "./constraints.ts";
import {
  bindReceiverParameters,
  bindTypeParameters,
  readMembers,
  readParameters,
  readSignature,
  typeIdentifier,
  typeOf,
  underlyingMembers,
} from "./types.ts";
import { type Handlers, PREDECLARED, type Walker } from "./walker.ts";

function declareFunction(w: Walker, node: SyntaxNode): Expr {
  const [id, receiver, body] = [child(node, "name"), child(node, "receiver"), child(node, "body")];
  const owner = typeIdentifier(child(receiver?.children[0], "type"));
  const signature = w.signature({ start: node.start, end: body?.start ?? node.end });
  const listing = id && {
    ...w.listing(id, node, signature, { head: node.children.filter((each) => each !== id && each !== body), body }),
    qualifier: owner && w.text(owner),
  };
  // A call on a concrete type is static: embedding hides a method, but never overrides it.
  const declaration: Declaration = { name: w.text(id), kind: owner ? "method" : "function", listing, sealed: true };
  if (!id) declaration.inline = w.out.inline(w.code, node, w.context.owner);
  const index = w.out.declare(declaration);
  const binding = { name: declaration.name, declaration: index };
  if (owner)
    w.out.facts.attachments.push({ to: { is: "in", space: "type", of: w.name(owner) }, static: false, binding });
  else if (id && declaration.name !== "init") w.out.bind(w.context.scope, binding);
  // Such a function stands in for the built-in one where the compiler is too old to have it.
  if (!owner && PREDECLARED.has(declaration.name) && w.out.facts.buildCondition?.includes("!go1"))
    w.out.bind(w.context.scope, {
      name: declaration.name,
      alias: true,
      value: { is: "typed", type: { is: "builtin" } },
    });

  w.within({ owner: id ? index : w.context.owner, scope: w.out.scope("block", w.context.scope) }, () => {
    declaration.typeParameters = bindTypeParameters(w, child(node, "type_parameters"));
    bindReceiverParameters(w, child(receiver?.children[0], "type"));
    const variables = [...readParameters(w, receiver), ...readSignature(w, node, declaration)];
    // A closure sees only the names that are declared before it, as a block does.
    declaration.scope = w.out.scope(w.context.inside ? "block" : "function", w.context.scope);
    w.within({ scope: declaration.scope, inside: declaration }, () => {
      for (const { name, type, rest } of variables)
        w.out.bind(w.context.scope, {
          name,
          type: rest && type ? { is: "container", shape: "list", args: [type] } : type,
        });
      const scope = w.out.scope("block", w.context.scope);
      if (body) w.within({ scope, body: scope }, () => w.visitChildren(body));
    });
  });
  if (!owner && declaration.name === "main" && w.out.facts.packageName === "main")
    w.out.facts.main = { line: listing?.line ?? 1, reason: "has the main function" };
  return { is: "declaration", declaration: index };
}

function declareType(w: Walker, node: SyntaxNode): void {
  const [id, written] = [child(node, "name"), child(node, "type")];
  if (!id || !written) return;
  const hasMembers = written.type === "struct_type" || written.type === "interface_type";
  const kind = node.type === "type_alias" ? "type" : written.type === "interface_type" ? "interface" : "class";
  const signature = w.signature((text) => `type ${text(node).replace(/\s*\{[\s\S]*/, "")}`);
  const declaration: Declaration = {
    name: w.text(id),
    kind,
    listing: w.listing(id, node, signature, {
      head: [child(node, "type_parameters")],
      body: written,
      withoutFields: kind === "class" && hasMembers,
    }),
  };
  const index = w.out.declare(declaration);
  w.out.bind(w.context.scope, { name: declaration.name, declaration: index, at: w.atTopLevel ? undefined : id.start });
  w.within({ owner: index, scope: w.out.scope("block", w.context.scope) }, () => {
    declaration.typeParameters = bindTypeParameters(w, child(node, "type_parameters"));
    if (hasMembers && kind !== "type") declaration.members = readMembers(w, written, declaration);
    else {
      declaration.type = typeOf(w, written);
      if (kind === "class") declaration.members = underlyingMembers(w, declaration.type);
    }
  });
}

/** What each of `count` names gets from the right of `:=` or `=`. */
export function valuesFor(
  w: Walker,
  right: SyntaxNode | undefined,
  count: number,
  owners: (number | undefined)[] = [],
): Expr[] {
  const values = (right?.type === "expression_list" ? right.children : [right]).map((each, position) =>
    owners[position] === undefined ? w.visit(each) : w.within({ owner: owners[position] }, () => w.visit(each)),
  );
  const [only = UNKNOWN] = values;
  if (values.length === count) return values;
  // A call gives several results; a lookup or an assertion gives its value and a flag.
  return Array.from(
    { length: count },
    (_, position): Expr =>
      only.is === "result" ? { is: "member", of: only, name: `.${position}` } : position === 0 ? only : UNKNOWN,
  );
}

/** Imports the files that the `//go:embed` comments above a variable name. */
function embedInto(w: Walker, node: SyntaxNode, variable: number | undefined): void {
  const listing = w.out.facts.declarations[variable ?? -1]?.listing;
  for (let next = w.embeds.at(-1); listing && next && next.at < node.start; next = w.embeds.at(-1)) {
    w.embeds.pop();
    w.out.import({ specifier: next.pattern, form: "embed", timing: "load" }, node.start);
    listing.wholeHash ??= listing.bodyHash;
    listing.bodyHash += ` ${next.pattern}`;
  }
}

function declareConstants(w: Walker, node: SyntaxNode): void {
  let above: TypeExpr | undefined;
  for (const each of node.children) above = declareVariables(w, each, above);
}

/** Gives their type. A constant without a value repeats that of the one above it. */
function declareVariables(w: Walker, node: SyntaxNode, repeated?: TypeExpr): TypeExpr | undefined {
  const [ids, written, right] = [childrenAt(node, "name"), child(node, "type"), child(node, "value")];
  const kind = node.type === "const_spec" ? "constant" : "variable";
  const symbols = ids.map((id) => {
    const head: SignatureSource = (text) => `${kind === "constant" ? "const" : "var"} ${text(id)} ${text(written)}`;
    const listed = w.atTopLevel && w.text(id) !== "_";
    return listed
      ? w.out.declare({
          name: w.text(id),
          kind,
          listing: w.listing(id, node, w.signature(head, right), { head: [written], body: right }),
        })
      : undefined;
  });
  if (kind === "variable") embedInto(w, node, symbols[0]);
  const { type, values } = w.within({ owner: symbols[0] ?? w.context.owner }, () => ({
    type: written ? typeOf(w, written) : right ? undefined : repeated,
    values: valuesFor(w, right, ids.length, symbols),
  }));
  for (const [position, id] of ids.entries()) {
    w.out.bind(w.context.scope, {
      name: w.text(id),
      declaration: symbols[position],
      type,
      value: values[position],
      at: w.atTopLevel ? undefined : node.end,
    });
  }
  return type;
}

function importPackage(w: Walker, node: SyntaxNode): void {
  const [name, path] = [child(node, "name"), child(node, "path")];
  if (!path) return;
  const span = { start: path.start + 1, end: path.end - 1 };
  const value: Expr = {
    is: "import",
    import: w.out.import({ specifier: w.text(span), timing: "load", form: name && "named" }, node.start, span),
  };
  if (name?.type === "dot") w.out.wildcard(0, { of: value });
  else if (name) w.out.bind(0, { name: w.text(name), alias: true, value });
}

export const declarationHandlers: Handlers = {
  package_clause: (w, node) => {
    w.out.facts.packageName = w.text(node.children[0]);
    w.out.facts.doc = w.docAbove(node);
    const line = w.out.lines.line(node.start);
    w.out.facts.buildCondition = writtenCondition([...w.commentLines].flatMap(([at, text]) => (at < line ? text : [])));
  },
  import_spec: importPackage,
  function_declaration: declareFunction,
  method_declaration: declareFunction,
  func_literal: declareFunction,
  type_spec: declareType,
  type_alias: declareType,
  const_declaration: declareConstants,
  var_spec: (w, node) => void declareVariables(w, node),
};
