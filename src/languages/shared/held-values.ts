import { type Binding, type Declaration, type Expr, MOST_RETURNS, type TypeExpr } from "../contract/facts.ts";
import { concatenation, either, type FactsBuilder, forTracing, sample, UNKNOWN } from "./facts-builder.ts";

// In languages with declared types, the types alone decide the edges. Assigned values are kept beside them for the
// tracer.

/** What an arithmetic operator gives. Of an operand that is itself computed only the operands count, so chains stay flat. */
export const computed = (operands: Expr[]): TypeExpr => ({
  is: "computed",
  operands: sample(
    operands.flatMap((each) => {
      if (each.is !== "typed") return each;
      return each.type.is === "computed" ? each.type.operands : { is: "typed", type: each.type };
    }),
  ),
});

export const plainText = (value: Expr): Expr =>
  value.is === "typed" && (value.of?.is === "literal" || value.of?.is === "template") ? value.of : value;

/** The text that `left + right` may be. */
export const joinedText = (left: Expr, right: Expr): Expr | undefined =>
  concatenation(plainText(left), plainText(right));

const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t", s: " ", b: "", f: "", "\n": "" };

/** What the backslash escapes of a C-like string stand for. */
export const unescaped = (written: string): string =>
  written.replace(/\\(?:u([\da-f]{4})|(.))/gis, (_, code: string | undefined, char: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[char] ?? char),
  );

export function keepReturned(declaration: Declaration, value: Expr): void {
  const { returned = [] } = declaration;
  if (returned.length > MOST_RETURNS) return;
  declaration.returned = [...returned, returned.length < MOST_RETURNS ? value : { is: "nothing", cut: "returns" }];
}

export function addReturned(declaration: Declaration | undefined, value: Expr): void {
  if (declaration) keepReturned(declaration, forTracing(value));
}

export interface VariableAssignment {
  /** A name, or a member of `this`. */
  target: Expr;
  value: Expr;
  /** It is a `+=`. */
  appends: boolean;
  scope: number;
  /** The enclosing class. */
  type?: number;
}

function assignedBy(out: FactsBuilder, { target, scope, type }: VariableAssignment): [Binding?, number?] {
  if (target.is !== "name" && (target.is !== "member" || target.of.is !== "self")) return [];
  const local = target.is === "name" ? out.find(scope, target.name) : undefined;
  if (local) return [local.bindings.at(-1), local.scope];
  const fields = type === undefined ? undefined : out.declarationAt(type).statics;
  return fields === undefined ? [] : [out.find(fields, target.name)?.bindings[0]];
}

/** Gives variables and fields all that is assigned to them. It waits for the file's end, where every field is known. */
export function keepAssigned(out: FactsBuilder, assignments: VariableAssignment[]): void {
  const held = new Map<Binding, Expr[]>();
  for (const assignment of assignments) {
    const [binding, home] = assignedBy(out, assignment);
    if (!binding?.type) continue;
    if (binding.declaration !== undefined && out.declarationAt(binding.declaration).kind !== "field") continue;
    const { value, type } = binding;
    const inferred = type.is === "type-of" ? [type.value] : [];
    const first = value?.is === "typed" && value.of ? [value.of] : value ? [value] : inferred;
    const values = held.get(binding) ?? first;
    held.set(binding, values);
    // What is appended in a branch or a loop may be there any number of times.
    const end = home === assignment.scope ? assignment.value : UNKNOWN;
    const parts = [values.at(-1) ?? UNKNOWN, end].map(plainText);
    if (!assignment.appends) values.push(assignment.value);
    else {
      const flat = parts.flatMap((part) => (part.is === "template" ? part.parts : part));
      values.splice(-1, 1, { is: "template", parts: sample(flat) });
    }
  }
  for (const [binding, values] of held) binding.value = forTracing(either(values));
}
