import type { Expr, TypeExpr } from "../../contract/facts.ts";
import { child, type SyntaxNode } from "../../shared/syntax.ts";
import type { Walker } from "./walker.ts";

// Smart casts: after `x is Order`, `x` has the members of `Order`, and fits its extensions and overloads.

export type Narrowing = [subject: SyntaxNode, type: TypeExpr];

/** More tests of one value than this add nothing that matters, and more values would make each step slow. */
const [MOST_TYPES, MOST_VALUES] = [3, 32];

const bare = (node: SyntaxNode): SyntaxNode =>
  /^(parenthesized_expression|not_null)$/.test(node.type) && node.children[0] ? bare(node.children[0]) : node;

/** Tells a variable, or a chain of properties, from any other of that spelling. */
function keyOf(w: Walker, written: SyntaxNode): string | undefined {
  const node = bare(written);
  if (node.type === "identifier") return `${w.out.find(w.context.scope, w.text(node))?.scope} ${w.text(node)}`;
  if (node.type === "this") return w.text(node);
  const outer = node.type === "navigation" && node.children[0] && keyOf(w, node.children[0]);
  return outer ? `${outer}.${w.text(child(node, "name"))}` : undefined;
}

export function asNarrowed(w: Walker, node: SyntaxNode, value: Expr): Expr {
  const types = w.context.narrowings?.size ? w.context.narrowings.get(keyOf(w, node) ?? "") : undefined;
  return types?.reduce<Expr>((of, type) => ({ is: "narrowed", of, type }), value) ?? value;
}

export const selfOf = (w: Walker): Expr => w.context.self ?? { is: "innermost", scope: w.context.scope };

/** Changes the context for the rest of the block that is being walked. */
export function narrow(w: Walker, found: Narrowing[]): void {
  for (const [subject, type] of found) {
    const key = keyOf(w, subject);
    if (key === "this") {
      const self: Expr = { is: "narrowed", of: selfOf(w), type };
      w.context = { ...w.context, self, scope: w.out.scope("block", w.context.scope) };
      w.out.scopeAt(w.context.scope).receiver = self;
    } else if (key) {
      const narrowings = new Map([...(w.context.narrowings ?? [])].slice(-MOST_VALUES));
      narrowings.set(key, [...(narrowings.get(key) ?? []), type].slice(-MOST_TYPES));
      w.context = { ...w.context, narrowings };
    }
  }
}

export function withNarrowed<T>(w: Walker, found: Narrowing[], walk: () => T): T {
  if (found.length === 0) return walk();
  return w.within({}, () => {
    narrow(w, found);
    return walk();
  });
}

/** An assignment undoes what was known of a variable. */
export function forget(w: Walker, target: SyntaxNode): void {
  const key = w.context.narrowings?.size ? keyOf(w, target) : undefined;
  if (!key || !w.context.narrowings?.has(key)) return;
  const narrowings = new Map(w.context.narrowings);
  narrowings.delete(key);
  w.context = { ...w.context, narrowings };
}

function tested(w: Walker, node: SyntaxNode, subject: SyntaxNode | undefined): Narrowing[] {
  const type = w.testedTypes.get(node);
  return type && subject ? [[subject, type]] : [];
}

/** What is known where a condition, which has been walked, has some outcome. `subject` is that of a `when`. */
export function knownIf(w: Walker, written: SyntaxNode | undefined, holds: boolean, subject?: SyntaxNode): Narrowing[] {
  if (!written) return [];
  const node = bare(written);
  const [operator] = node.tokens;
  const [left, right] = node.children;
  if (operator === "is" || operator === "!is")
    return holds === (operator === "is") ? tested(w, node, node.type === "type_test" ? left : subject) : [];
  if (subject) return [];
  if (node.type === "unary" && operator === "!") return knownIf(w, left, !holds);
  const isBoth = node.type === "binary" && operator === (holds ? "&&" : "||");
  return isBoth ? [...knownIf(w, left, holds), ...knownIf(w, right, holds)].slice(-MOST_VALUES) : [];
}

const calleeOf = (w: Walker, node: SyntaxNode): string => (node.type === "call" ? w.text(child(node, "callee")) : "");

/** Whether the code after a statement is never reached from it. */
export function leaves(w: Walker, node: SyntaxNode | undefined): boolean {
  if (node?.type === "block") return leaves(w, node.children.at(-1));
  return (
    node !== undefined &&
    (/^(return|throw|break|continue)$/.test(node.type) || /^(error|TODO|fail)$/.test(calleeOf(w, node)))
  );
}

/** What is known once a statement has run. */
export function knownAfter(w: Walker, written: SyntaxNode | undefined): Narrowing[] {
  if (!written) return [];
  const node = bare(written);
  const [left, right] = node.children;
  switch (node.type) {
    case "if":
      if (leaves(w, child(node, "consequence"))) return knownIf(w, left, false);
      return leaves(w, child(node, "alternative")) ? knownIf(w, left, true) : [];
    case "cast":
      return node.tokens[0] === "as" ? tested(w, node, left) : [];
    case "binary": {
      const cast = left && node.tokens[0] === "?:" && leaves(w, right) ? bare(left) : undefined;
      return cast?.type === "cast" ? tested(w, cast, cast.children[0]) : [];
    }
    case "property":
      return knownAfter(w, child(node, "value"));
    case "call":
      return /^(require|check|assertTrue)$/.test(calleeOf(w, node))
        ? knownIf(w, child(child(node, "arguments")?.children[0], "value"), true)
        : [];
    default:
      return [];
  }
}
