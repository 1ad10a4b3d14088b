import type { Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { CONSTRUCTOR } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { construct } from "./calls.ts";
import { declareMacroFunction } from "./macro-functions.ts";
import { classesAmong, fullNamesOf, pathOf, type QualifiedName, scopeOfQualifiers, targetOf } from "./names.ts";
import { type ReadParameter, readParameters } from "./parameters.ts";
import { looksLikeMacro } from "./source/keywords.ts";
import { type Declarator, declaratorOf, derivedType, hasWord, typeOf } from "./types.ts";
import type { Walker } from "./walker.ts";

const MAIN = /^(w?main|_tmain|w?WinMain|LLVMFuzzerTestOneInput)$/;

/**
 * Specifiers that a prototype or its definition may omit. They are left out of the signature hash, so that the two
 * agree.
 */
const UNSHARED = /^(extern|inline|static|override|final|explicit|;)$/;

function traitsOf(w: Walker, node: SyntaxNode, own: SyntaxNode | undefined): string[] {
  const has = { const: hasWord(w, own, "const"), final: hasWord(w, own, "final"), static: hasWord(w, node, "static") };
  const traits = Object.entries(has).flatMap(([trait, holds]) => (holds ? trait : []));
  return hasWord(w, own, "override") ? [...traits, "overrider"] : traits;
}

/** A constructor's `: Base(a), field(b)`. */
function initialiseMembers(w: Walker, list: SyntaxNode | undefined): void {
  for (const { children: [name, args] = [] } of list?.children ?? []) {
    if (!name) continue;
    const path = pathOf(w, name);
    const { id, name: written } = path.last;
    // A parameter of the same name does not hide the field.
    const target: Expr =
      path.qualifiers.length > 0
        ? targetOf(w, path)
        : { is: "name", name: written, scope: w.out.scopeAt(w.context.scope).parent ?? 0 };
    w.visit(path.last.args);
    w.out.mention("reference", target, written, id.start, w.context.owner);
    construct(w, target, path.last, args, true);
  }
}

function linkageOf(
  w: Walker,
  node: SyntaxNode,
  path: QualifiedName,
  signature: string,
  defines: boolean,
): Declaration["linkage"] {
  const { table, prefix, isInternal, isExternC, isLocal } = w.context;
  const { name } = path.last;
  if (isLocal || (table && defines)) return undefined;
  if (table) return { names: [table.prefix + name], signature, defines, internal: !w.file.isHeader || undefined };
  if (path.qualifiers.length > 0) return { names: fullNamesOf(w, path), signature, defines };
  const internal = isInternal || hasWord(w, node, "static") || undefined;
  const goesByName = w.file.isPlainC || (isExternC && !internal);
  return {
    names: [goesByName ? name : prefix + name],
    signature: goesByName ? undefined : signature,
    defines,
    internal,
  };
}

function describeParameters(
  w: Walker,
  declaration: Declaration,
  parameters: ReadParameter[],
  list: SyntaxNode | undefined,
): void {
  // In C, empty brackets say nothing of the parameters.
  const isUnsaid = w.file.isC && list?.children.length === 0;
  declaration.parameters = isUnsaid
    ? undefined
    : parameters.map(({ name, type, optional, rest }) => ({ name, type, optional, rest }));
  if (w.file.isPlainC) return;
  declaration.parameterKey = parameters.map(({ key }) => (key.includes("#") ? "*" : key));
  if (declaration.listing && !w.file.isC)
    declaration.listing.overloadTag = `(${parameters.map(({ tag }) => tag).join(",")})`;
}

/** A function's definition or prototype. `result` reads its type, in the function's own context. */
export function declareFunction(w: Walker, node: SyntaxNode, declarator: Declarator, result: () => TypeExpr): void {
  const { table, template, isInternal } = w.context;
  if (!declarator.name || childOfType(node, "delete_method_clause")) return;
  const path = pathOf(w, declarator.name);
  const { name, id } = path.last;
  const [own, initialisers] = [declarator.function, childOfType(node, "field_initializer_list")];
  const body = child(node, "body") ?? childOfType(node, "try_statement");
  const defines = body !== undefined || childOfType(node, "default_method_clause") !== undefined;
  const isPure = !defines && (childOfType(node, "pure_virtual_clause") ?? child(node, "default_value")) !== undefined;
  const classes = classesAmong(w, path);
  const className = table ? w.out.declarationAt(table.declaration).name : path.qualifiers.at(-1)?.name;
  const kind =
    name === className && !child(node, "type") ? "constructor" : table || classes.length > 0 ? "method" : "function";
  const whole = w.wholeOf(node);
  const head: Span = { start: whole.start, end: (initialisers ?? body)?.start ?? node.end };
  const shown = w.signature({ start: template?.start ?? node.start, end: head.end });
  const listing = w.listing(id, whole, shown, { signatureHash: "", bodyHash: "" });
  const traits = [...traitsOf(w, node, own), ...(defines ? [] : ["prototype"])];
  const isVirtual = hasWord(w, node, "virtual") || traits.includes("overrider");
  const isQualified = path.qualifiers.length > 0;
  if (!table) listing.exported = !isInternal && (w.file.isHeader || !traits.includes("static"));
  if (classes.length > 0) listing.qualifier = classes.join(".");
  if (path.qualifiers.length > classes.length) listing.tag = path.qualifiers.at(-1 - classes.length)?.name;
  if (traits.includes("const")) listing.tag = "const";
  if (path.last.args) listing.tag = w.text(path.last.args).replace(/\s+/g, "");
  const declaration: Declaration = {
    name,
    kind,
    listing,
    traits: traits.length > 0 ? traits : undefined,
    typeParameters: template?.parameters.length ? template.parameters : undefined,
    sealed: !isVirtual || traits.includes("final") || undefined,
    abstract: isPure ? "when-constructed" : undefined,
  };
  const index = w.out.declare(declaration);
  // A call names the template, and not one of its specialisations.
  if (!isQualified && !(template?.isSpecialisation && !table)) {
    const isShared = !table && listing.exported;
    w.bind(
      {
        name: kind === "constructor" ? CONSTRUCTOR : name,
        space: "value",
        declaration: index,
        ...(isShared && { private: undefined }),
      },
      id.start,
    );
  }
  if (!defines) w.out.mention("link", { is: "declaration", declaration: index }, name, id.start, undefined);
  if (defines && kind === "function" && MAIN.test(name) && !w.context.prefix)
    w.out.facts.main ??= { line: listing.line, reason: `has a ${name} function` };

  let parameters: ReadParameter[] = [];
  w.over(whole, { owner: index, template: undefined }, () => {
    const around = isQualified ? scopeOfQualifiers(w, path) : w.context;
    const scope = w.out.scope("block", around.scope);
    const isReadOnly = around.self && traits.includes("const");
    w.within({ scope, self: around.self, isReadOnly, table: undefined, isLocal: defines }, () => {
      declaration.scope = scope;
      const trailing = childOfType(own, "trailing_return_type")?.children[0];
      const type = trailing ? undefined : derivedType(result(), declarator);
      parameters = readParameters(w, child(own, "parameters"));
      declaration.type = type ?? typeOf(w, trailing);
      describeParameters(w, declaration, parameters, child(own, "parameters"));
      for (const each of declarator.others) w.visit(each);
      initialiseMembers(w, initialisers ?? childOfType(body, "field_initializer_list"));
      w.visit(body);
      w.readSkippedBefore(whole.end);
    });
  });

  const references = w.text(childOfType(own, "ref_qualifier"));
  const signature = `${parameters.map(({ key }) => key).join()}${traits.includes("const") ? " const" : ""}${references}`;
  declaration.linkage = linkageOf(w, node, path, signature, defines);
  // Callers rely on the types alone, so the names of the parameters count with the body.
  const names = parameters.flatMap((each) => each.id ?? []);
  const nameSpan = { start: declarator.name.start, end: id.type === "operator_cast" ? id.start : declarator.name.end };
  const headTokens = w.tokens.outside(head, [nameSpan, ...names]);
  listing.signatureHash = w.tokens.hash(
    headTokens.filter((token) => !w.tokens.isAnnotation(token) && !UNSHARED.test(token.text)),
  );
  const rest = [
    ...headTokens.filter((token) => w.tokens.isAnnotation(token)),
    ...names.flatMap((each) => w.tokens.in(each)),
  ];
  listing.bodyHash = w.tokens.hash([...rest, ...w.tokens.in({ start: head.end, end: whole.end })]);
}

export function functionDefinition(w: Walker, node: SyntaxNode): void {
  const declarator = declaratorOf(child(node, "declarator"));
  const { name: id } = declarator;
  const { table, isLocal } = w.context;
  const name = id?.type === "identifier" ? w.text(id) : "";
  const isMacro = name && !child(node, "type") && name !== (table && w.out.declarationAt(table.declaration).name);
  if (isLocal && !table) w.visitChildren(node);
  else if (id && isMacro && (looksLikeMacro(name) || name === "Test")) declareMacroFunction(w, node, id, declarator);
  else declareFunction(w, node, declarator, () => typeOf(w, child(node, "type")));
}
