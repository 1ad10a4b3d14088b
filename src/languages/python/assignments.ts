import type { Binding, Declaration, Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, commentAbove, type SyntaxNode } from "../shared/syntax.ts";
import { dedent, isBoilerplate } from "../shared/text.ts";
import { bindTypeParameters, typeOf } from "./annotations.ts";
import { defineLambda } from "./definitions.ts";
import { attributeKind, enumMemberType, noteAssignedField } from "./fields.ts";
import { type Handlers, lastName, plainString, type Walker } from "./walker.ts";

const SEQUENCES = /^(pattern_list|tuple_pattern|list_pattern|tuple|list|expression_list)$/;

function assignAttribute(
  w: Walker,
  target: SyntaxNode,
  held: Pick<Binding, "value" | "type">,
  statement?: SyntaxNode,
): void {
  const [object, attribute] = target.children;
  const name = w.text(attribute);
  const of = w.visit(object);
  w.out.mention(
    "reference",
    { is: "member", of, name: `${name}=` },
    name,
    attribute?.start ?? target.start,
    w.context.owner,
  );
  const { receiver } = w.context;
  if (receiver && w.text(object) === receiver.name) {
    const owner = w.out.declarationAt(receiver.owner);
    const binding = { name, ...held };
    w.out.bind((receiver.static ? owner.statics : owner.members) as number, binding);
    noteAssignedField(w, target, binding, statement);
  } else w.out.writeMember(name);
}

/** Binds each name in an assignment's target, from offset `at` on. */
export function assignTo(
  w: Walker,
  target: SyntaxNode | undefined,
  value: Expr | undefined,
  at: number,
  bindName?: (id: SyntaxNode, value: Expr | undefined) => void,
): void {
  if (!target) return;
  if (target.type === "identifier") {
    if (bindName) bindName(target, value);
    else w.bind({ name: w.text(target), value }, at);
  } else if (target.type === "attribute") assignAttribute(w, target, { value });
  else if (SEQUENCES.test(target.type)) {
    const starred = target.children.some((each) => each.type.startsWith("list_splat"));
    for (const [position, each] of target.children.entries()) {
      const item: Expr =
        !value || value.is === "unknown" || starred
          ? UNKNOWN
          : { is: "index", of: value, key: { is: "literal", value: position } };
      assignTo(w, each, value?.is === "tuple" && !starred ? (value.items[position] ?? UNKNOWN) : item, at, bindName);
    }
  } else if (target.type.startsWith("list_splat"))
    assignTo(w, target.children[0], { is: "list", items: [] }, at, bindName);
  else if (target.type === "as_pattern_target" || target.type === "parenthesized_expression")
    assignTo(w, target.children[0], value, at, bindName);
  // Setting `os.environ["X"]` is no look-up.
  else if (target.type === "subscript") w.visitChildren(target);
  else w.visit(target);
}

/** Keeps up with `__all__`. Where part of it is computed, the list is not to be trusted at all. */
function notePublicNames(w: Walker, value: SyntaxNode | undefined, extending: boolean): void {
  const read = (node: SyntaxNode | undefined): (string | undefined)[] => {
    if (
      node?.type === "binary_operator" ||
      node?.type === "parenthesized_expression" ||
      SEQUENCES.test(node?.type ?? "")
    )
      return node?.children.flatMap(read) ?? [];
    return [w.text(node) === "__all__" ? "" : plainString(w, node)];
  };
  const names = read(value);
  const { facts } = w.out;
  const earlier = extending || names.includes("") ? facts.publicNames : [];
  facts.publicNames =
    earlier && !names.includes(undefined) ? [...earlier, ...names.flatMap((name) => name || [])] : undefined;
}

/** A variable is documented by a string under it, or by the comment lines above it. */
function variableDoc(w: Walker, statement: SyntaxNode): string | undefined {
  const below = /[ \t]*\n[ \t]*r?("""|''')([\s\S]*?)\1/y;
  below.lastIndex = statement.end;

  const doc = dedent(below.exec(w.code)?.[2] ?? commentAbove(w.commentLines, w.out.lines.line(statement.start)));
  return doc && !isBoilerplate(doc) ? doc : undefined;
}

/** The symbol for a variable of a module or a class. Every assignment to the name shares the first one's. */
function listVariable(
  w: Walker,
  id: SyntaxNode,
  statement: SyntaxNode,
  value: SyntaxNode | undefined,
  kind: "constant" | "type",
): number | undefined {
  const name = w.text(id);
  const { body, inClass, inMain } = w.context;
  const isAttribute = inClass !== undefined;
  if (!isAttribute && (body !== 0 || inMain || name === "__all__")) return undefined;
  const written = child(statement, "type");
  const found = w.out.find(body, name);
  const earlier = found?.scope === body && found.bindings.find((each) => each.declaration !== undefined || each.alias);
  if (earlier) {
    const first = earlier.declaration === undefined ? undefined : w.out.declarationAt(earlier.declaration);
    if (!first?.listing || !/^(constant|variable|field)$/.test(first.kind)) return undefined;
    first.kind = isAttribute ? "field" : "variable";
    w.declarative.add(statement);
    first.listing.bodyHash = w.hash({ ...statement, tokens: [first.listing.bodyHash] });
    return earlier.declaration;
  }
  const listing = w.listing(id, statement, {
    ...w.signature((text) => (written ? `${name}: ${text(written)}` : name), value),
    doc: variableDoc(w, statement),
    signatureHash: w.hash(written),
    bodyHash: w.hash(value),
  });
  return w.out.declare({ name, ...(isAttribute ? attributeKind(w, name, value) : { kind }), listing });
}

const TYPE_FORMS =
  /^(Union|Optional|Callable|Literal|Annotated|Type|type|List|list|Dict|dict|Tuple|tuple|Set|set|Sequence|Mapping|Iterable)$/;

/** `list[int]` or `str | None`, but not `READ | WRITE`. */
function spellsType(w: Walker, node: SyntaxNode | undefined): boolean {
  if (node?.type === "parenthesized_expression") return spellsType(w, node.children[0]);
  if (node?.type === "subscript") return TYPE_FORMS.test(lastName(w, node));
  const isUnion = node?.type === "binary_operator" && node.tokens[0] === "|";
  return (
    isUnion &&
    node.children.some((each) => /^(None|str|int|float|bytes|bool)$/.test(w.text(each)) || spellsType(w, each))
  );
}

function assignName(w: Walker, node: SyntaxNode, id: SyntaxNode, right: SyntaxNode | undefined): Expr {
  const name = w.text(id);
  const written = child(node, "type");
  if (name === "__all__" && w.context.body === 0) {
    notePublicNames(w, right, false);
    w.declarative.add(node);
  }
  if (right?.type === "lambda") {
    const declaration = defineLambda(w, right, { id, whole: node });
    w.bind({ name, declaration }, node.end);
    return { is: "declaration", declaration };
  }
  if (right?.type === "call" && lastName(w, right) === "TypeVar") {
    w.declarative.add(node);
    const bound = right.children[1]?.children.find(
      (each) => each.type === "keyword_argument" && w.text(each.children[0]) === "bound",
    );
    w.bind({ name, typeParameter: true, type: bound && typeOf(w, bound.children[1]) }, node.end);
    return UNKNOWN;
  }
  const isAlias = lastName(w, written) === "TypeAlias" || spellsType(w, right);
  const declaration = listVariable(w, id, node, right, isAlias ? "type" : "constant");
  const declared = declaration === undefined ? undefined : w.out.declarationAt(declaration);
  const { type, value } = w.within({ owner: declaration ?? w.context.owner }, (): Pick<Binding, "type" | "value"> => {
    if (declared?.kind !== "type") return { type: written && typeOf(w, written), value: right && w.visit(right) };
    declared.type = typeOf(w, right);
    return {};
  });
  w.bind({ name, declaration, type: enumMemberType(w, declared) ?? type, value }, node.end);
  return value ?? UNKNOWN;
}

function assignment(w: Walker, node: SyntaxNode): Expr {
  const [left, right, written] = [child(node, "left"), child(node, "right"), child(node, "type")];
  if (left?.type === "identifier") return assignName(w, node, left, right);
  const value = right && w.visit(right);
  // A module that puts another object in its own place may have any name.
  if (/^(sys\.)?modules\[\s*__name__\s*\]$/.test(left?.type === "subscript" ? w.text(left) : "")) {
    const [module] = w.out.facts.scopes;
    if (module) module.wildcards = [...(module.wildcards ?? []), { of: UNKNOWN, at: node.end }];
  }
  if (left?.type === "attribute") assignAttribute(w, left, { value, type: written && typeOf(w, written) }, node);
  else {
    assignTo(w, left, value, node.end, (id, part) => {
      w.bind({ name: w.text(id), declaration: listVariable(w, id, node, right, "constant"), value: part }, node.end);
    });
  }
  return value ?? UNKNOWN;
}

function typeAlias(w: Walker, node: SyntaxNode): void {
  const [left, right] = [child(node, "left")?.children[0], child(node, "right")];
  const [id, parameters] = left?.type === "generic_type" ? left.children : [left];
  if (!id) return;
  const listing = w.listing(id, node, {
    ...w.signature((text) => `type ${text(left)}`, right),
    signatureHash: w.hash(parameters),
    bodyHash: w.hash(right),
  });
  const declaration: Declaration = { name: w.text(id), kind: "type", listing };
  const index = w.out.declare(declaration);
  w.within({ owner: index, scope: w.out.scope("block", w.context.scope) }, () => {
    declaration.typeParameters = parameters && bindTypeParameters(w, parameters);
    declaration.type = typeOf(w, right);
  });
  w.bind({ name: declaration.name, declaration: index }, node.start);
}

export const assignmentHandlers: Handlers = {
  assignment,
  type_alias_statement: typeAlias,
  augmented_assignment: (w, { children: [left, right] }) => {
    if (w.text(left) === "__all__") notePublicNames(w, right, true);
    const [list, added] = [w.visit(left), w.visit(right)];
    // What a module adds to one of its lists, as to `urlpatterns`, is known by that list.
    if (w.context.body === 0 && left && added.is !== "literal")
      w.impliedCall(list, "__iadd__", left.start, [{ value: added }]);
  },
  named_expression: (w, node) => {
    const value = w.visit(child(node, "value"));
    w.bind({ name: w.text(child(node, "name")), value }, w.context.scope === w.context.body ? node.end : 0);
    return value;
  },
  expression_statement: (w, node) => {
    const [callee, args] = node.children[0]?.type === "call" ? node.children[0].children : [];
    if (w.context.body === 0 && /^__all__\.(extend|append)$/.test(w.text(callee)))
      notePublicNames(w, args?.children[0], true);
    for (const each of node.children) w.visit(each);
  },
};
