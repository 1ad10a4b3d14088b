import type { Declaration, Expr, Listing, Parameter } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import type { Head } from "../shared/source-code.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { type Definee, methodName, perhaps, selfOf, type Walker } from "./walker.ts";

const PARAMETERS: Record<string, Omit<Parameter, "name">> = {
  identifier: {},
  destructured_parameter: {},
  optional_parameter: { optional: true },
  splat_parameter: { rest: "positional" },
  forward_parameter: { rest: "positional" },
  hash_splat_parameter: { rest: "keyword" },
  keyword_parameter: { keywordOnly: true },
};

/** Binds the parameters in the current scope of locals. `held` is what the first ones are known to hold. */
export function readParameters(w: Walker, list: SyntaxNode | undefined, held: Expr[] = []): Parameter[] {
  return (list?.children ?? []).flatMap((node, position): Parameter[] => {
    const id = node.type === "identifier" ? node : child(node, "name");
    const name = w.text(id);
    const value = id === node && node.field !== "locals" ? held[position] : undefined;
    if (id) w.out.bind(w.context.locals, { name, value });
    if (node.type === "destructured_parameter") readParameters(w, node);
    const fallback = child(node, "value");
    w.visit(fallback);
    const shape = PARAMETERS[node.type];
    return shape ? [{ name, ...shape, ...(fallback && { optional: true }) }] : [];
  });
}

function declareMethod(
  w: Walker,
  definee: Definee | "top" | undefined,
  name: string,
  listing: Listing,
  more: Pick<Declaration, "parameters" | "returned">,
): number {
  const home = typeof definee === "object" ? definee : undefined;
  const kind = !home ? "function" : name === "initialize" && !home.static ? "constructor" : "method";
  if (home?.static) listing.tag = "static";
  if (home?.mode === "private" && kind !== "constructor") listing.exported = false;
  const declaration = w.out.declare({ name, kind, listing, traits: home?.static ? ["static"] : undefined, ...more });
  const binding = { name: methodName(name), declaration };
  if (definee === "top") w.out.bind(0, binding);
  if (home) w.addMember(home, binding);
  // Where the condition fails, the name means whatever the class inherits.
  if (home && w.context.conditional) w.addMember(home, { name: binding.name, value: UNKNOWN });
  if (home?.mode === "module_function") w.addMember({ ...home, static: true }, { ...binding });
  return declaration;
}

/** A `def`, or a `define_method` with its block as `code`. */
export function defineMethod(
  w: Walker,
  definee: Definee | "top" | undefined,
  { id, name, whole, code }: { id: SyntaxNode; name: string; whole: SyntaxNode; code: SyntaxNode },
): void {
  const list = child(code, "parameters");
  const body = child(code, "body");
  const object = child(code, "object");
  const head: Head =
    code === whole ? { start: whole.start, end: (list ?? id).end } : (text) => `def ${name} ${text(list)}`;
  const listing = w.listing(id, whole, w.signature(head), [id, ...(list?.children ?? [])]);
  if (object?.type === "constant" && w.text(object) !== w.out.facts.declarations[listing.parent ?? -1]?.name)
    listing.qualifier = w.text(object);
  const returned: Expr[] = [];
  const index = declareMethod(w, definee, name, listing, { returned });
  const home = typeof definee === "object" ? definee : undefined;
  const runsOn = home?.mode === "module_function" ? { ...home, static: true } : home;
  w.within(
    {
      ...w.withSelf(runsOn ? selfOf(runsOn) : UNKNOWN),
      locals: w.out.scope("function", code === whole ? undefined : w.context.locals),
      owner: index,
      definee: undefined,
      method: { name, in: home, returned },
      deferred: true,
      guarded: false,
    },
    () => {
      Object.assign(w.out.declarationAt(index), { parameters: readParameters(w, list), scope: w.context.locals });
      returned.push(w.visit(body));
    },
  );
  listing.bodyHash = w.hash([body]);
  w.accounted.add(whole);
}

/** The methods that `attr_reader` and its kin make of one name. */
export function declareAttribute(w: Walker, definee: Definee, id: SyntaxNode, whole: SyntaxNode, macro: string): void {
  const name = w.literal(id);
  if (!name) return;
  const listing = (): Listing => w.listing(id, whole, { signature: `${macro} :${name}` }, [id]);
  const field: Expr = { is: "member", of: selfOf(definee), name: `@${name}` };
  if (macro !== "attr_writer") declareMethod(w, definee, name, listing(), { parameters: [], returned: [field] });
  if (macro === "attr_writer" || macro === "attr_accessor") {
    declareMethod(w, definee, `${name}=`, listing(), { parameters: [{ name: "value" }] });
    w.addMember(definee, { name: `@${name}`, value: UNKNOWN });
  }
}

/** An alias keeps the method that the old name has at this point, whatever is defined later. */
export function aliasMethod(w: Walker, definee: Definee, name: string, old: string): void {
  const latest = w.definedIn(definee, old).at(-1);
  const elsewhere: Expr = { is: "member", of: selfOf(definee), name: methodName(old) };
  w.addMember(definee, { ...(latest ?? { value: perhaps(elsewhere) }), name: methodName(name), alias: true });
}
