import type { Declaration, Parameter, TypeExpr } from "../contract/facts.ts";
import { arrayOf, builtinType, CONSTRUCTOR, declaredType, methodName } from "../shared/static-types.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { capitalised } from "../shared/text.ts";
import { type Field, hasModifier, modifiersOf, type Walker } from "./walker.ts";

// The members that the compiler and Lombok add. They are no symbols: a call of an accessor leads to its field.

type Generated = Pick<Declaration, "parameters" | "parameterKey" | "type" | "standsFor">;

/** Adds a method to the class that is being walked, unless its source has one like it. */
export function generateMethod(w: Walker, name: string, method: Generated, members = w.context.members): void {
  if (members === undefined) return;
  const { parameters = [], parameterKey = parameters.map(() => "*") } = method;
  const bound = name === CONSTRUCTOR ? name : methodName(name);
  const isWritten = w.out.find(members, bound)?.bindings.some(({ declaration = -1 }) => {
    const other = w.out.declarationAt(declaration).parameterKey;
    // Lombok gives way to any method with as many parameters.
    return method.parameterKey ? `${other}` === `${parameterKey}` : other?.length === parameters.length;
  });
  if (isWritten) return;
  const kind = name === CONSTRUCTOR ? "constructor" : "method";
  w.out.bind(members, { name: bound, declaration: w.out.declare({ ...method, name, kind, parameters, parameterKey }) });
}

export function generateEnumMethods(w: Walker, index: number): void {
  const type = declaredType(index);
  generateMethod(w, "values", { type: arrayOf(type) });
  generateMethod(w, "valueOf", {
    type,
    parameters: [{ name: "name", type: builtinType("String") }],
    parameterKey: ["String"],
  });
}

/** A declaration's annotations by their simple names, each with its arguments as written. */
const annotationsOf = (w: Walker, node: SyntaxNode): Map<string, string> =>
  new Map(
    modifiersOf(node)?.children.map((each) => [
      w.text(child(each, "name")).replace(/^.*\./s, ""),
      w.text(child(each, "arguments")),
    ]),
  );

function parameterFor(w: Walker, { declaration, type }: Field): Parameter {
  return { name: w.out.declarationAt(declaration).name, type };
}

function generateAccessors(w: Walker, field: Field, ofClass: Map<string, string>, self: TypeExpr): void {
  const own = annotationsOf(w, field.node);
  const inForce = hasModifier(field.node, "static") ? own : new Map([...ofClass, ...own]);
  const asks = (name: string, ...implying: string[]): boolean =>
    inForce.has(name) ? !/\bNONE\b/.test(inForce.get(name) ?? "") : implying.some((each) => inForce.has(each));
  const isOn = (option: string): boolean =>
    new RegExp(`\\b${option}\\s*=\\s*true`).test(inForce.get("Accessors") ?? "");
  const parameter = parameterFor(w, field);
  const { name, type } = parameter;
  const isFlag = w.text(child(field.node, "type")) === "boolean";
  const stem = capitalised(isFlag ? name.replace(/^is(?=\p{Lu})/u, "") : name);
  const standsFor = field.declaration;
  const named = (prefix: string): string => (isOn("fluent") ? name : prefix + stem);
  if (asks("Getter", "Data", "Value")) generateMethod(w, named(isFlag ? "is" : "get"), { type, standsFor });
  if (asks("Setter", "Data") && !hasModifier(field.node, "final")) {
    const gives: TypeExpr = isOn("chain") || isOn("fluent") ? self : { is: "nothing" };
    generateMethod(w, named("set"), { type: gives, parameters: [parameter], standsFor });
  }
  if (asks("With")) generateMethod(w, `with${stem}`, { type: self, parameters: [parameter], standsFor });
}

function generateBuilder(w: Walker, fields: Field[], self: TypeExpr): void {
  const statics = w.out.scope("class");
  // `decorators` says that it has more than is shown here, such as the adders of `@Singular`.
  const type = declaredType(w.out.declare({ name: "", kind: "class", statics, sealed: true, decorators: [] }));
  for (const field of fields) {
    const parameter = parameterFor(w, field);
    generateMethod(w, parameter.name, { type, parameters: [parameter], standsFor: field.declaration }, statics);
  }
  generateMethod(w, "build", { type: self }, statics);
  for (const name of ["builder", "toBuilder"]) generateMethod(w, name, { type });
}

const LOGGERS = /^(Slf4j|XSlf4j|Log4j2?|Log|CommonsLog|JBossLog|Flogger)$/;

export function generateLombokMembers(w: Walker, node: SyntaxNode, index: number, fields: Field[]): void {
  const annotations = annotationsOf(w, node);
  const has = (...names: string[]): boolean => names.some((name) => annotations.has(name));
  const self = declaredType(index);
  for (const field of fields) generateAccessors(w, field, annotations, self);

  const isFinal = (field: Field): boolean => hasModifier(field.node, "final") || has("Value");
  const settable = fields.filter((field) => !hasModifier(field.node, "static") && !(field.hasValue && isFinal(field)));
  const required = settable.filter(
    (field) => isFinal(field) || (!field.hasValue && annotationsOf(w, field.node).has("NonNull")),
  );
  const construct = (taken: Field[]): void =>
    generateMethod(w, CONSTRUCTOR, { parameters: taken.map((field) => parameterFor(w, field)) });
  if (has("NoArgsConstructor")) construct([]);
  if (has("RequiredArgsConstructor")) construct(required);
  if (has("AllArgsConstructor")) construct(settable);
  if (has("Builder", "SuperBuilder")) generateBuilder(w, settable, self);
  if ([...annotations.keys()].some((name) => LOGGERS.test(name)))
    w.out.bind(w.context.members as number, { name: "log", space: "value", type: builtinType("<Logger>") });
}
