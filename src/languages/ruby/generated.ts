import type { Declaration, Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { classSideOf, isConstant, readConstant } from "./constants.ts";
import { declareMethod } from "./methods.ts";
import { addCall } from "./targets.ts";
import { readVariable } from "./variables.ts";
import { type Context, type Definee, methodName, selfOf, type Walker } from "./walker.ts";

// Macros that mean the same in every library that has them. Each makes a method, which is a symbol like any other.

const ASSOCIATION = /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/;

interface Macro {
  call: SyntaxNode;
  name: string;
  args: readonly SyntaxNode[];
}

function declare(
  w: Walker,
  home: Definee,
  macro: Macro,
  id: SyntaxNode,
  name: string,
  more?: Pick<Declaration, "returned">,
): number {
  const listing = w.listing(id, macro.call, { signature: `${macro.name} :${name}` }, [id]);
  listing.bodyHash = w.hash(macro.args.filter((arg) => arg.type !== "simple_symbol"));
  const index = declareMethod(w, { ...home, mode: undefined }, name, listing, { ...more });
  const declaration = w.out.declarationAt(index);
  declaration.traits = [...(declaration.traits ?? []), "generated"];
  return index;
}

const optionOf = (w: Walker, { args }: Macro, key: string): SyntaxNode | undefined => {
  const pair = args.find((arg) => arg.type === "pair" && w.literal(child(arg, "key")) === key);
  return pair && child(pair, "value");
};

/** What `to:` names: a constant, the class, a variable or a method. */
function delegateeOf(w: Walker, home: Definee, to: SyntaxNode): Expr {
  if (isConstant(to)) return readConstant(w, to);
  const [name, id] = [w.literal(to) ?? "", { ...to, start: to.start + 1 }];
  if (name === "class") return selfOf({ ...home, static: true });
  if (to.type !== "simple_symbol" || !/^(@|[a-z_]\w*$)/.test(name)) return UNKNOWN;
  if (name.startsWith("@")) return readVariable(w, id);
  return addCall(w, { is: "name", name: methodName(name), scope: w.context.methods }, id, []);
}

/** `delegate :name, to: :owner` makes a `name` that calls `owner.name`. */
function declareDelegates(w: Walker, home: Definee, macro: Macro, to: SyntaxNode): void {
  const prefix = optionOf(w, macro, "prefix");
  const start = prefix && prefix.type !== "false" ? `${w.literal(prefix) ?? w.literal(to)}_` : "";
  for (const id of macro.args.filter(({ type }) => type === "simple_symbol")) {
    const [name, returned]: [string, Expr[]] = [w.literal(id) ?? "", []];
    if (home.written?.has(start + name)) continue;
    const owner = declare(w, home, macro, id, start + name, { returned });
    w.out.declarationAt(owner).traits?.push("forwarding");
    w.within({ ...w.withSelf(selfOf(home)), owner }, () => {
      const target: Expr = { is: "member", of: delegateeOf(w, home, to), name: methodName(name) };
      returned.push(addCall(w, target, { start: id.start + 1, end: id.end }, [{ value: UNKNOWN, spread: true }]));
    });
  }
}

/** Declares the methods that a macro makes. Where its arguments are one's code, it gives the context to read them in. */
export function declareGenerated(
  w: Walker,
  call: SyntaxNode,
  name: string,
  args: readonly SyntaxNode[],
): Partial<Context> | undefined {
  const { definee } = w.context;
  const [id, body] = args;
  const [macro, made] = [{ call, name, args }, id?.type === "simple_symbol" ? w.literal(id) : undefined];
  if (typeof definee !== "object" || !id || !made) return undefined;
  const to = name === "delegate" ? optionOf(w, macro, "to") : undefined;
  if (to) declareDelegates(w, definee, macro, to);
  else if (ASSOCIATION.test(name) && !definee.written?.has(made)) declare(w, definee, macro, id, made);
  else if (name === "scope" && body && /^(->|lambda\b|proc\b)/.test(w.text(body))) {
    const home = classSideOf(w, definee, call);
    const owner = declare(w, home, macro, id, made);
    w.generating.add(call);
    const method = { name: made, in: home, returned: [] };
    return { ...w.withSelf(selfOf({ ...definee, static: true })), owner, method, definee: undefined };
  }
  return undefined;
}
