import type { Expr, TypeExpr } from "../contract/facts.ts";
import { forTracing, stringLiteral } from "../shared/facts-builder.ts";
import { arrayOf, builtinType, typed, UNKNOWN_TYPE } from "../shared/static-types.ts";
import { child, childOfType, type SyntaxNode } from "../shared/syntax.ts";
import { pathOf, targetOf } from "./names.ts";
import { numberType } from "./standard.ts";
import type { Walker } from "./walker.ts";

const ITERATOR = /^(const_)?(reverse_)?iterator$/;

export const textValue = (text: string): Expr => forTracing(stringLiteral(text), builtinType("char*"));

/** What a declarator makes of the type before it. */
export interface Declarator {
  name?: SyntaxNode;
  /** The part that holds its parameters, if it declares a function. */
  function?: SyntaxNode;
  /** Parameters and array sizes on the way, which may name things. */
  others: SyntaxNode[];
  value?: SyntaxNode;
  pointers: number;
  arrays: number;
  reference: "" | "&" | "&&";
  /** It is, or gives, a pointer to a function. */
  isCallable: boolean;
}

const isDerived = ({ type }: SyntaxNode): boolean =>
  type.endsWith("_declarator") && type !== "structured_binding_declarator";

export function declaratorOf(node: SyntaxNode | undefined): Declarator {
  const found: Declarator = { others: [], pointers: 0, arrays: 0, reference: "", isCallable: false };
  let step = node;
  for (
    ;
    step && isDerived(step);
    step =
      child(step, "declarator") ??
      (/parenthesized|reference|variadic/.test(step.type) ? step.children.at(-1) : undefined)
  ) {
    const { type } = step;
    if (type === "init_declarator") found.value = child(step, "value");
    if (!/function|pointer|array|reference/.test(type)) continue;
    if (found.function) {
      found.others.push(...(child(found.function, "parameters")?.children ?? []));
      Object.assign(found, { function: undefined, isCallable: true });
    }
    if (type.includes("function")) found.function = step;
    else if (type.includes("pointer")) found.pointers++;
    else if (type.includes("reference")) found.reference = step.tokens.includes("&&") ? "&&" : "&";
    else {
      found.arrays++;
      found.others.push(...step.children.filter(({ field }) => field === "size"));
    }
  }
  let last = step;
  while (last?.type === "qualified_identifier") last = child(last, "name");
  // The parser makes up an empty name where one is missing.
  if (last && last.end > last.start) found.name = step;
  if (last?.type === "operator_cast") found.function = declaratorOf(child(last, "declarator")).function;
  return found;
}

const builtinName = (type: TypeExpr): string | undefined =>
  type.is === "named" && type.name.is === "name" && type.name.scope < 0 ? type.name.name : undefined;

/** A pointer to an object is known as the object. Only pointers to built-in types are types of their own. */
export function derivedType(base: TypeExpr, { pointers, arrays, isCallable }: Declarator): TypeExpr {
  if (isCallable) return UNKNOWN_TYPE;
  const builtin = builtinName(base);
  if (builtin === "void") return UNKNOWN_TYPE;
  if (builtin) return pointers + arrays > 0 ? builtinType(builtin + "*".repeat(pointers + arrays)) : base;
  return Array.from({ length: Math.min(arrays, 4) }).reduce<TypeExpr>(arrayOf, base);
}

export const isAuto = (w: Walker, type: SyntaxNode | undefined): boolean =>
  type?.type === "placeholder_type_specifier" && w.text(type).endsWith("auto");

export const isNamed = ({ type }: SyntaxNode): boolean =>
  /^(type_identifier|qualified_identifier|template_type|identifier)$/.test(type);

export const argumentsOf = (w: Walker, list: SyntaxNode | undefined): TypeExpr[] | undefined =>
  list?.children.map((each) => typeOf(w, each));

/** Reads a type, mentions what it names, and declares the class or enum that it may define. */
export function typeOf(w: Walker, node: SyntaxNode | undefined): TypeExpr {
  if (!node) return UNKNOWN_TYPE;
  if (node.type === "primitive_type" || node.type === "sized_type_specifier")
    return builtinType(numberType(w.text(node)));
  if (node.type === "dependent_type") return typeOf(w, node.children[0]);
  if (node.type === "type_descriptor") {
    const [base, declarator] = [typeOf(w, child(node, "type")), declaratorOf(child(node, "declarator"))];
    for (const each of [...declarator.others, ...(child(declarator.function, "parameters")?.children ?? [])])
      w.visit(each);
    return declarator.function ? UNKNOWN_TYPE : derivedType(base, declarator);
  }
  if (node.type === "decltype") return { is: "type-of", value: { is: "widened", of: w.visit(node.children[0]) } };
  if (!isNamed(node) || node.type === "identifier") {
    const value = w.visit(node);
    return value.is === "typed" && node.type.endsWith("_specifier") ? value.type : UNKNOWN_TYPE;
  }
  const path = pathOf(w, node);
  const container = path.qualifiers.at(-1);
  if (container?.args && ITERATOR.test(path.last.name)) {
    const owner = targetOf(w, { ...path, qualifiers: path.qualifiers.slice(0, -1), last: container });
    const of = typed({ is: "named", name: owner, args: argumentsOf(w, container.args) });
    return { is: "named", name: { is: "member", of, name: path.last.name } };
  }
  const [name, { id, name: written, args }] = [targetOf(w, path), path.last];
  if (path.qualifiers[0]?.name !== "std") w.out.mention("type", name, written, id.start, w.context.owner);
  else if (path.qualifiers.length === 1 && /^(u?int\d+|s?size)_t$/.test(written))
    return builtinType(numberType(written));
  // What a standard container calls its own types, as `value_type`, is told by the value.
  else if (path.qualifiers.some((each) => each.args)) return UNKNOWN_TYPE;
  return { is: "named", name, args: argumentsOf(w, args) };
}

/** Whether a declaration has a specifier, or a function's declarator a qualifier. */
export function hasWord(w: Walker, node: SyntaxNode | undefined, word: string): boolean {
  let declarators = 0;
  for (const each of node?.children ?? []) {
    if (each.field === "declarator" && ++declarators > 1) break;
    if (/^(type_qualifier|storage_class_specifier|virtual_specifier)$/.test(each.type) && w.text(each) === word)
      return true;
  }
  return word === "virtual" && (node?.tokens.includes(word) ?? false);
}

/** Binds the parameters of a `template <…>`, and gives the names of its types. */
export function bindTemplateParameters(w: Walker, list: SyntaxNode | undefined): Expr[] {
  const { scope } = w.context;
  return (list?.children ?? []).map((each): Expr => {
    const inner = each.type === "template_template_parameter_declaration" ? each.children.at(-1) : each;
    const isType = inner?.type.includes("type_parameter") ?? false;
    const id = isType ? childOfType(inner, "type_identifier") : declaratorOf(child(each, "declarator")).name;
    if (!isType) typeOf(w, child(each, "type"));
    w.visit(child(each, "default_type") ?? child(each, "default_value"));
    const name = id?.field === "default_type" ? "" : w.text(id);
    w.out.bind(scope, { name, typeParameter: true });
    return { is: "name", name, scope };
  });
}
