import type { Argument, Binding, Declaration, Expr, TypeExpr } from "../contract/facts.ts";
import { concatenation, either, sample, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { keepReturned } from "../shared/held-values.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { valuesFor } from "./declarations.ts";
import { typeOf } from "./types.ts";
import { type Handlers, isExported, type Walker } from "./walker.ts";

// Types decide Go's calls. What is put into variables, fields and results is stated for tracing.

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\\": "\\", '"': '"' };

/** A value that is made from the old one, as in `q = q.Where(…)`, says nothing new of where that came from. */
const mentions = (w: Walker, node: SyntaxNode | undefined, name: string): boolean =>
  w
    .text(node)
    .split(/[^\p{L}\p{N}_.]+/u)
    .some((path) => `.${path}.`.includes(name));

function noteField(w: Walker, struct: TypeExpr, field: string, value: Expr, written: SyntaxNode | undefined): void {
  // Decoders and other packages fill exported fields too, so one plain value proves nothing of them.
  if (value.is === "nothing" || (value.is === "literal" && isExported(field))) return;
  if (!mentions(w, written, `.${field}.`) || w.text(written) === field) w.fieldValues.push({ struct, field, value });
}

/** The declaration of a type, where the file itself has it. */
function declarationOf(out: Walker["out"], type: TypeExpr): Declaration | undefined {
  if (type.is !== "named" || type.name.is !== "name") return undefined;
  return out.facts.declarations[out.find(type.name.scope, type.name.name)?.bindings[0]?.declaration ?? -1];
}

/** The scope of the members of a struct that the file itself declares. */
function membersOf(out: Walker["out"], struct: TypeExpr): number | undefined {
  const declaration = declarationOf(out, struct);
  return declaration?.type ? undefined : declaration?.members;
}

const isContainer = ({ out }: Walker, type: TypeExpr): boolean =>
  (declarationOf(out, type)?.type ?? type).is === "container";

const fieldNamesOf = ({ out }: Walker, struct: TypeExpr): string[] =>
  out.facts.scopes[membersOf(out, struct) ?? -1]?.bindings.flatMap(({ name, type }) => (type ? name : [])) ?? [];

function composite(w: Walker, type: TypeExpr, body: SyntaxNode): Expr {
  const made: Expr = { is: "typed", type };
  const partTypes: TypeExpr[] =
    type.is === "container" ? type.args : [{ is: "type-of", value: { is: "index", of: made, key: UNKNOWN } }];
  const read = (element: SyntaxNode | undefined, partType = partTypes.at(-1)): Expr => {
    const node = element?.type === "literal_element" ? element.children[0] : element;
    return node?.type === "literal_value" ? composite(w, partType ?? { is: "unknown" }, node) : w.visit(node);
  };
  const [items, fields]: [Expr[], Argument[]] = [[], []];
  if (type.is === "container" && type.shape === "map") {
    const pairs = body.children
      .filter((each) => each.type === "keyed_element")
      .map(({ children }) => children.map((each, at) => read(each, partTypes[at])));
    const column = (at: number): Expr[] => sample(pairs.map((pair) => pair[at] ?? UNKNOWN));
    return { is: "typed", type, of: pairs.length > 0 ? { is: "map", keys: column(0), items: column(1) } : undefined };
  }
  for (const element of body.children) {
    const [key, written] = element.children;
    if (element.type !== "keyed_element") items.push(read(element));
    // A plain key is a field's name, but in a list or a map it is a constant.
    else if (key?.children[0]?.type === "identifier" && !isContainer(w, type)) {
      const name = w.text(key);
      w.out.mention("reference", { is: "member", of: made, name }, name, key.start, w.context.owner);
      const value = read(written);
      fields.push({ keyword: name, value });
      noteField(w, type, name, value, written);
    } else for (const each of element.children) read(each);
  }
  if (type.is === "container" && items.length > 0)
    return { is: "typed", type, of: { is: "list", items: sample(items) } };
  const names = items.length > 0 ? fieldNamesOf(w, type) : [];
  if (names.length === items.length) fields.push(...items.map((value, at) => ({ keyword: names[at], value })));
  if (type.is !== "named" || fields.length === 0) return made;
  const { index } = w.out.call(
    { kind: "construct", target: { ...type.name }, name: "", owner: w.context.owner, fields },
    body.start,
  );
  return { is: "typed", type, of: { is: "result", use: index } };
}

const bindingOf = (w: Walker, id: SyntaxNode | undefined): Binding | undefined =>
  id?.type === "identifier" ? w.out.find(w.context.scope, w.text(id))?.bindings[0] : undefined;

/** The type of a variable, where its declaration spells it. */
function spelledType({ type }: Binding): TypeExpr | undefined {
  return type?.is === "type-of" && type.value.is === "typed" ? type.value.type : type;
}

function addValue(binding: Binding, value: Expr): void {
  binding.value = binding.value ? either([binding.value, value]) : value;
}

function assignVariable(binding: Binding, value: Expr): void {
  const first = binding.type?.is === "type-of" ? binding.type.value : undefined;
  if (first?.is === "literal" || first?.is === "template") binding.value ??= first;
  if (binding.type?.is === "named" || /^(literal|template|either)$/.test(binding.value?.is ?? ""))
    addValue(binding, value);
}

function assignment(w: Walker, node: SyntaxNode): void {
  const [targets, right] = [child(node, "left")?.children ?? [], child(node, "right")];
  for (const target of targets) w.visit(target);
  const values = valuesFor(w, right, targets.length);
  for (const [position, target] of node.tokens.includes("=") ? targets.entries() : []) {
    const value = values[position] ?? UNKNOWN;
    const [holder, field] = target.type === "selector_expression" ? target.children : [target];
    const binding = bindingOf(w, holder);
    const struct = binding && spelledType(binding);
    if (field && struct) noteField(w, struct, w.text(field), value, right);
    else if (!field && binding && value.is !== "nothing" && !mentions(w, right, `.${binding.name}.`))
      assignVariable(binding, value);
  }
}

/** Gives the fields of the file's own structs what the file puts into them. */
export function fillFields({ out, fieldValues }: Walker): void {
  for (const { struct, field, value } of fieldValues) {
    const members = membersOf(out, struct);
    const binding = members === undefined ? undefined : out.find(members, field)?.bindings[0];
    if (binding?.type?.is === "named") addValue(binding, value);
  }
}

function returnStatement(w: Walker, { children: [list] }: SyntaxNode): void {
  const values = (list?.type === "expression_list" ? list.children : [list]).map((each) => w.visit(each));
  const { inside } = w.context;
  const [first] = values;
  // `return nil, err` gives nothing worth following.
  if (!inside?.type || !list || !first || first.is === "nothing") return;
  const types = inside.type.is === "container" ? inside.type.args : [];
  const items = values.map((of, at): Expr => ({ is: "typed", type: types[at] ?? { is: "unknown" }, of }));
  keepReturned(inside, values.length > 1 ? { is: "tuple", items } : first);
}

export const valueHandlers: Handlers = {
  composite_literal: (w, { children: [type, body] }) => (body ? composite(w, typeOf(w, type), body) : UNKNOWN),
  assignment_statement: assignment,
  return_statement: returnStatement,
  binary_expression: (w, { children: [left, right], tokens }) => {
    const operands = [w.visit(left), w.visit(right)] as const;
    return tokens[0] === "+" ? concatenation(...operands) : undefined;
  },
  interpreted_string_literal: (w, node) =>
    stringLiteral(
      w
        .text(node)
        .slice(1, -1)
        .replace(/\\(.)/g, (whole, char: string) => ESCAPES[char] ?? whole),
    ),
  raw_string_literal: (w, node) => stringLiteral(w.text(node).slice(1, -1)),
};
