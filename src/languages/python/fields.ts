import type { Binding, Declaration, TypeExpr } from "../contract/facts.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { words } from "../shared/tables.ts";
import { lastName, type Walker } from "./walker.ts";

const ENUM_BASES = /(Enum|Flag|Choices)$/;
const METHOD_MAKERS = /^(classmethod|staticmethod|partialmethod|singledispatchmethod)$/;
/** These are given a function, and give something else. */
const NO_WRAPPERS = new Set(words("map filter reduce defaultdict relationship field attrib ib mapped_column lazy"));

/** Whether the class whose body this is has a base such as `Enum`, as far as its name tells. */
function isInEnum({ context, out }: Walker): boolean {
  const { bases = [] } = out.facts.declarations[context.inClass ?? -1] ?? {};
  return bases.some(({ type }) => type.is === "named" && "name" in type.name && ENUM_BASES.test(type.name.name ?? ""));
}

/** What the file has declared under a name so far. */
function kindOf({ context, out }: Walker, name: string): string {
  const declaration = out.find(context.scope, name)?.bindings.at(-1)?.declaration;
  return out.facts.declarations[declaration ?? -1]?.kind ?? "";
}

const namesClass = (w: Walker, name: string): boolean => /^_*[A-Z]/.test(name) || kindOf(w, name) === "class";

function isFunction(w: Walker, node: SyntaxNode | undefined): boolean {
  if (node?.type !== "identifier") return node?.type === "lambda" || isWrappedFunction(w, node);
  return /^(function|method)$/.test(kindOf(w, w.text(node)));
}

/** A decorator that is applied by hand, as in `create = classmethod(make)`. A class makes an object, and no method. */
function isWrappedFunction(w: Walker, node: SyntaxNode | undefined): boolean {
  if (node?.type !== "call") return false;
  const [name, first] = [lastName(w, node), node.children[1]?.children[0]];
  if (METHOD_MAKERS.test(name)) return !namesClass(w, lastName(w, first));
  return !namesClass(w, name) && !NO_WRAPPERS.has(name) && isFunction(w, first);
}

/** The kind of what a class's body assigns to a name. */
export function attributeKind(w: Walker, name: string, value?: SyntaxNode): Pick<Declaration, "kind" | "stored"> {
  if (value?.type === "call" && /^(cached_|class)?property$/.test(lastName(w, value)))
    return { kind: "property", stored: true };
  if (isWrappedFunction(w, value)) return { kind: "method", stored: true };
  const isConstant = /^_*[A-Z][A-Z\d_]*$/.test(name) || (isInEnum(w) && !name.startsWith("_"));
  return value && isConstant ? { kind: "constant", stored: true } : { kind: "field" };
}

/** An enum's member is an instance of it, whatever value it is given. */
export function enumMemberType(w: Walker, member: Declaration | undefined): TypeExpr | undefined {
  const { inClass } = w.context;
  if (inClass === undefined || member?.kind !== "constant" || !isInEnum(w)) return undefined;
  return { is: "named", name: { is: "declaration", declaration: inClass } };
}

/** `self.x = …` declares a field unless the class does. */
export function noteAssignedField(w: Walker, target: SyntaxNode, binding: Binding, statement?: SyntaxNode): void {
  const { receiver, owner = -1 } = w.context;
  if (!receiver || /^__.+__$/.test(binding.name)) return;
  const written = statement && child(statement, "type");
  const signatureHash = w.hash(written);
  w.out.assignField({
    type: receiver.owner,
    binding,
    inConstructor: w.out.facts.declarations[owner]?.kind === "constructor",
    listing: () => ({
      ...w.out.linesOf(target.children[1]?.start ?? target.start, target),
      ...w.signature((text) => (written ? `${text(target)}: ${text(written)}` : text(target))),
      exported: !binding.name.startsWith("_"),
      signatureHash,
      bodyHash: "",
    }),
  });
}
