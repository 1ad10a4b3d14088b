import type { AssignmentExpression, Node, VariableDeclaration, VariableDeclarator } from "oxc-parser";
import type { Binding, Expr } from "../contract/facts.ts";
import { NOTHING, type Span, UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureSource } from "../shared/source-code.ts";
import { exportsObject, extendPrototype } from "./commonjs.ts";
import { declareAssignedWrapper, noteAssignedField } from "./fields.ts";
import { hashData, hashSyntax } from "./hash.ts";
import { DocTypes } from "./jsdoc.ts";
import { destructure } from "./patterns.ts";
import { annotation } from "./type-nodes.ts";
import { bare, dottedName, type Handlers, type Hint, isCode, keyName, type Naming, type Walker } from "./walker.ts";

/** Declares a module-level constant or variable as a symbol. */
export function declareConstant(
  w: Walker,
  naming: Naming,
  head: SignatureSource,
  value: Node | null,
  type?: unknown,
): number {
  const hashes = { signatureHash: hashSyntax(type), bodyHash: hashData(value) };
  const signature = w.signature(head, value);
  return w.out.declare({
    name: naming.name,
    kind: naming.kind ?? "constant",
    listing: w.listing(naming, { ...signature, ...hashes }),
  });
}

/** Whether it is a module, or a member of one: then the variable is an import by another spelling. */
function isRequired(node: Node | null): boolean {
  const inner = node && bare(node);
  if (inner?.type === "MemberExpression") return isRequired(inner.object);
  if (inner?.type === "AwaitExpression") return inner.argument.type === "ImportExpression";
  return inner?.type === "CallExpression" && dottedName(inner.callee) === "require";
}

function declareVariable(
  w: Walker,
  statement: VariableDeclaration,
  { id, init, ...span }: VariableDeclarator,
  hint: Hint,
): void {
  const scope = statement.kind === "var" ? w.context.varScope : w.context.scope;
  const first = statement.declarations[0]?.start === span.start;
  const whole: Span = { start: first ? (hint.exportedBy ?? statement).start : span.start, end: span.end };
  const named = (target: { name: string; start: number }): Naming => ({
    name: target.name,
    at: target.start,
    whole,
    headAt: first ? statement.start : span.start,
    exported: hint.exportedBy !== undefined,
  });
  const written = (id as { typeAnnotation?: { typeAnnotation: Node } | null }).typeAnnotation;
  const alias = isRequired(init) || undefined;
  const listed = !w.context.local && scope === w.context.varScope && !alias;
  const kind = statement.kind === "let" || statement.kind === "var" ? "variable" : "constant";
  const typeOfVariable = (): Binding["type"] => annotation(w, written) ?? DocTypes.at(w, whole.start)?.type();

  if (id.type === "Identifier" && init && isCode(init)) {
    const type = annotation(w, written);
    const value = w.visit(init, { naming: named(id), expected: type && { is: "typed", type } });
    if (value.is === "declaration") {
      const declaration = w.out.declarationAt(value.declaration);
      const { listing, kind: declared, parameters } = declaration;
      if (listing && written) {
        listing.signatureHash = hashSyntax(listing.signatureHash, written);
        // Callers must fit the variable's type, which the function's own parameters need not spell out.
        declaration.parameters = parameters && [
          ...parameters.map(({ name, rest }) => ({ name, rest, optional: true })),
          { name: "arguments", rest: "positional" },
        ];
      }
      w.out.bind(scope, {
        name: id.name,
        space: declared === "class" ? undefined : "value",
        declaration: value.declaration,
      });
    }
  } else if (id.type === "Identifier") {
    const declaration = listed
      ? declareConstant(w, { ...named(id), kind }, (text) => `${statement.kind} ${text(id)}`, init, written)
      : undefined;
    w.within({ owner: declaration ?? w.context.owner }, () => {
      const type = typeOfVariable();
      const qualifier = listed ? undefined : id.name;
      const value = init
        ? w.visit(init, { qualifier, expected: type && { is: "typed", type } })
        : statement.declare || type
          ? undefined
          : NOTHING;
      w.out.bind(scope, { name: id.name, space: alias ? undefined : "value", declaration, type, value, alias });
    });
  } else {
    const type = typeOfVariable();
    const value = w.visit(init);
    destructure(w, id, type ? { is: "typed", type } : value, (target, part) => {
      if (target.type !== "Identifier") return;
      const declaration = listed
        ? declareConstant(w, { ...named(target), kind }, () => `${statement.kind} { ${target.name} }`, init)
        : undefined;
      if (alias) w.mention("link", part, target.name, target.start);
      w.out.bind(scope, { name: target.name, space: alias ? undefined : "value", declaration, value: part, alias });
    });
  }
}

/** Gives a value a name among the file's exports. Anything but a name or a module becomes a symbol. */
export function exportValue(w: Walker, node: Node, naming: Naming, head: SignatureSource): Omit<Binding, "name"> {
  const inner = bare(node);
  if (isCode(node)) {
    const ownName =
      naming.name === "default" && "id" in inner && inner.id?.type === "Identifier"
        ? { name: inner.id.name, at: inner.id.start }
        : {};
    const self =
      naming.name === "default"
        ? undefined
        : ({ is: "self", of: { is: "object", scope: w.out.facts.exports } } as const);
    return {
      alias: true,
      value: w.visit(node, { naming: { ...naming, ...ownName, self: /^[a-z]/.test(naming.name) ? self : undefined } }),
    };
  }
  const passesOn =
    dottedName(inner) !== undefined ||
    isRequired(node) ||
    inner.type === "AssignmentExpression" ||
    inner.type === "UnaryExpression";
  if (passesOn || w.context.local) return { alias: true, value: w.visit(node) };
  const declaration = declareConstant(w, naming, head, node);
  return { declaration, value: w.within({ owner: declaration }, () => w.visit(node)) };
}

function assignModuleExports(w: Walker, node: AssignmentExpression): Expr {
  const naming: Naming = { name: "default", at: node.left.start, whole: node, exported: true };
  const exported =
    bare(node.right).type === "ObjectExpression"
      ? { value: w.visit(node.right) }
      : exportValue(w, node.right, naming, () => "module.exports");
  const { declaration, value = UNKNOWN } = exported as Omit<Binding, "name">;
  if (declaration === undefined) w.exportValues.push(value);
  else {
    // Through a scope of its own, so that calling the module mentions the constant.
    const scope = w.out.scope("block");
    w.out.bind(scope, { name: "default", declaration, value });
    w.exportValues.push({ is: "name", name: "default", scope });
  }
  return value;
}

function assignMember(
  w: Walker,
  node: AssignmentExpression,
  left: Extract<Node, { type: "MemberExpression" }>,
  name: string,
): Expr {
  const naming: Naming = { name, at: left.property.start, whole: node, exported: !w.context.local };
  if (exportsObject(w, left.object)) {
    const binding = exportValue(w, node.right, naming, left);
    w.out.bind(w.out.facts.exports, { name, ...binding });
    return binding.value ?? UNKNOWN;
  }
  const path = dottedName(left.object);
  if (name === "prototype" && path && bare(node.right).type === "ObjectExpression") {
    extendPrototype(w, left.object, node.right);
    return UNKNOWN;
  }
  const onPrototype = left.object.type === "MemberExpression" && path?.endsWith(".prototype");
  const to = w.visit(onPrototype ? (left.object as typeof left).object : left.object);
  w.mention("reference", { is: "member", of: to, name: `${name}=` }, name, left.property.start);
  const expected: Expr = { is: "member", of: to, name };
  const { fields, self } = w.context;

  if (left.object.type === "ThisExpression" && self) {
    const declares = !w.script.typescript && isCode(node.right);
    const wrapper = declareAssignedWrapper(w, naming, node.right);
    const value = w.within({ owner: wrapper ?? w.context.owner }, () =>
      w.visit(node.right, { expected, naming: declares ? { ...naming, kind: "method", self, fields } : undefined }),
    );
    const rebindsMethod = value.is === "member" && value.name === name && value.of.is === "self";
    const binding: Binding =
      declares && value.is === "declaration"
        ? { name, declaration: value.declaration }
        : { name, declaration: wrapper, value, type: DocTypes.at(w, node.start)?.type() };
    if (rebindsMethod) return value;
    if (binding.declaration === undefined) noteAssignedField(w, left, left.property.start, binding);
    if (fields !== undefined) w.out.bind(fields, binding);
    else w.out.facts.attachments.push({ to: self.of, static: self.static ?? false, binding });
    return value;
  }

  const qualifier = onPrototype ? path?.slice(0, -".prototype".length) : path;
  const declares = qualifier !== undefined && isCode(node.right);
  const receiver = { is: "self", of: to, static: !onPrototype } as const;
  const value = w.visit(node.right, {
    expected,
    naming: declares
      ? {
          ...naming,
          kind: "method",
          qualifier,
          self: bare(node.right).type === "FunctionExpression" ? receiver : undefined,
        }
      : undefined,
  });
  // Setting a library's default is a call in all but spelling. With no name it makes no edge.
  if (to.is === "member" && to.name === "defaults")
    w.out.call(
      { kind: "call", target: expected, name: "", owner: w.context.owner, args: [{ value }] },
      left.property.start,
    );
  if (declares && value.is === "declaration") {
    w.out.facts.attachments.push({ to, static: !onPrototype, binding: { name, declaration: value.declaration } });
    if (w.context.local) w.mention("reference", value, name, left.property.start);
  } else if (qualifier && (onPrototype || !w.context.deferred)) {
    w.out.facts.attachments.push({ to, static: !onPrototype, binding: { name, alias: true, value } });
  } else w.out.writeMember(name);
  return value;
}

function assign(w: Walker, node: AssignmentExpression): Expr {
  const left = bare(node.left);
  if (!/^(\?\?|\|\||&&)?=$/.test(node.operator)) {
    w.visitChildren(node);
    return UNKNOWN;
  }
  if (left.type === "MemberExpression" && exportsObject(w, left)) return assignModuleExports(w, node);
  const name = left.type === "MemberExpression" ? keyName(left.property, left.computed) : undefined;
  if (left.type === "MemberExpression" && name !== undefined) return assignMember(w, node, left, name);

  const declares = left.type === "Identifier" && isCode(node.right) && !w.context.local;
  const value = w.visit(node.right, declares ? { naming: { name: left.name, at: left.start, whole: node } } : {});
  assignTo(w, left, value);
  return value;
}

/** Assigns to the variables, or writes to the members, that a pattern names. */
export function assignTo(w: Walker, pattern: Node, value: Expr): void {
  destructure(w, pattern, value, (target, part) => {
    if (target.type === "Identifier") w.out.reassign(w.context.scope, target.name, part);
    else if (target.type === "MemberExpression" && !target.computed)
      w.out.writeMember(keyName(target.property, false) ?? "");
    w.visit(target);
  });
}

export const variableHandlers: Handlers = {
  VariableDeclaration: (w, node, hint) => {
    for (const declarator of node.declarations) declareVariable(w, node, declarator, hint);
  },
  AssignmentExpression: assign,
};
