import type { Declaration, Expr, Parameter, SymbolListing } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureSource } from "../shared/source-code.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { ROOT_CLASSES } from "./standard.ts";
import { addVariable } from "./variables.ts";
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

export function declareMethod(
  w: Walker,
  definee: Definee | "top" | undefined,
  name: string,
  listing: SymbolListing,
  more: Pick<Declaration, "parameters" | "returned">,
): number {
  const home = typeof definee === "object" ? definee : undefined;
  const kind = !home ? "function" : name === "initialize" && !home.static ? "constructor" : "method";
  if (home?.static) listing.tag = "static";
  if (home?.qualifier && listing.parent === undefined) listing.qualifier = home.qualifier;
  if (home?.mode === "private" && kind !== "constructor") listing.exported = false;
  const declaration = w.out.declare({ name, kind, listing, traits: home?.static ? ["static"] : undefined, ...more });
  const binding = { name: methodName(name), declaration };
  // A method of the root classes is there for every object, as one at the top level is.
  const isUniversal =
    home && !home.static && ROOT_CLASSES.has(w.out.facts.declarations[home.declaration ?? -1]?.mergeKey ?? "");
  if (definee === "top" || isUniversal) w.out.bind(0, binding);
  if (home) w.addMember(home, binding);
  // Where the condition fails, the name means whatever the class inherits.
  if (home && w.context.conditional) w.addMember(home, { name: binding.name, value: UNKNOWN });
  if (home?.mode === "module_function") w.addMember({ ...home, static: true }, { ...binding });
  return declaration;
}

/** A method's name, the node that gives it, and the statement that makes it. */
interface Naming {
  id: SyntaxNode;
  name: string;
  whole: SyntaxNode;
}

/** A `def`, or a `define_method` with its block as `code`. */
export function defineMethod(
  w: Walker,
  definee: Definee | "top" | undefined,
  { id, name, whole, code }: Naming & { code: SyntaxNode },
): void {
  const list = child(code, "parameters");
  const body = child(code, "body");
  const object = child(code, "object");
  const head: SignatureSource =
    code === whole ? { start: whole.start, end: (list ?? id).end } : (text) => `def ${name} ${text(list)}`;
  const listing = w.listing(id, whole, w.signature(head), [id, ...(list?.children ?? [])]);
  if (object?.type === "constant" && w.text(object) !== w.out.facts.declarations[listing.parent ?? -1]?.name)
    listing.qualifier = w.text(object);
  const returned: Expr[] = [];
  const index = declareMethod(w, definee, name, listing, { returned });
  const home = typeof definee === "object" ? definee : undefined;
  const taken = list?.children.find(({ type }) => type === "block_parameter");
  const block = taken && { name: w.text(child(taken, "name")), rebinds: [] };
  if (block) w.blockTakers.set(index, block.rebinds);
  const runsOn = home?.mode === "module_function" ? { ...home, static: true } : home;
  w.within(
    {
      ...w.withSelf(runsOn ? selfOf(runsOn) : UNKNOWN),
      locals: w.out.scope("function", code === whole ? undefined : w.context.locals),
      owner: index,
      definee: undefined,
      likelyDefinee: undefined,
      method: { name, in: home, returned, block },
      conditional: false,
      deferred: true,
      guarded: false,
    },
    () => {
      Object.assign(w.out.declarationAt(index), { parameters: readParameters(w, list), scope: w.context.locals });
      returned.push(w.visit(body));
    },
  );
  listing.bodyHash = w.hash([body]);
  // The list that a name is computed from is the class's code, and so is the loop over it.
  if (code === whole || w.literal(id) !== undefined) w.accounted.add(whole);
}

/** The methods that `attr_reader` and its kin make of one name. */
export function declareAttribute(w: Walker, definee: Definee, { id, name, whole }: Naming, macro: string): void {
  const listing = (): SymbolListing => w.listing(id, whole, { signature: `${macro} :${name}` }, [id]);
  const field: Expr = { is: "member", of: selfOf(definee), name: `@${name}` };
  const declare = (method: string, more: Pick<Declaration, "parameters" | "returned">): void =>
    w.out.mention("reference", field, `@${name}`, id.start, declareMethod(w, definee, method, listing(), more));
  if (macro !== "attr_writer") declare(name, { parameters: [], returned: [field] });
  if (macro === "attr_writer" || macro === "attr_accessor") {
    declare(`${name}=`, { parameters: [{ name: "value" }] });
    // A struct keeps its members in no variables.
    if (id === whole) w.addMember(definee, { name: `@${name}`, value: UNKNOWN });
    else addVariable(w, definee, id, `@${name}`, UNKNOWN);
  }
}

/** An alias keeps the method that the old name has at this point, whatever is defined later. */
export function aliasMethod(w: Walker, definee: Definee, name: string, old: string): void {
  const latest = w.definedIn(definee, old).at(-1);
  const { of, static: onClass, written } = definee;
  // A method that is only written further down is so far the inherited one.
  const holder: Expr = written?.has(old) ? { is: "super", of, static: onClass } : selfOf(definee);
  const elsewhere: Expr = { is: "member", of: holder, name: methodName(old) };
  w.addMember(definee, { ...(latest ?? { value: perhaps(elsewhere) }), name: methodName(name), alias: true });
}
