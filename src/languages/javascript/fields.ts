import type { Node } from "oxc-parser";
import type { Binding, Declaration, Expr } from "../contract/facts.ts";
import { words } from "../shared/tables.ts";
import { hashData, hashSyntax } from "./hash.ts";
import { bare, dottedName, keyName, type Naming, type NodeOf, type Walker } from "./walker.ts";

interface FieldParts {
  typeAnnotation?: Node | null;
  value?: Node | null;
  decorators?: Node[];
  optional?: boolean | null;
}

/** These are given a function, and give something else. */
const NO_WRAPPERS = new Set(
  words(`setTimeout setInterval setImmediate requestAnimationFrame requestIdleCallback queueMicrotask effect createEffect
    autorun reaction watch watchEffect defer inject`),
);
/** A method that is given a function mostly just calls it, as `map` does. */
const WRAPPING_METHODS =
  /^(debounce|throttle|memo|once$|wrap|promisify|callbackify|curry|partial|fn$|flow|action$|bound$)/;

/** Whether it is a function that is written in place and handed to a wrapper, as in `debounce(() => …)`. */
export function isWrappedFunction(node: Node | null | undefined): boolean {
  const call = node && bare(node);
  if (call?.type !== "CallExpression") return false;
  const callee = bare(call.callee);
  const wraps =
    callee.type === "MemberExpression"
      ? WRAPPING_METHODS.test(keyName(callee.property, callee.computed) ?? "")
      : !NO_WRAPPERS.has(dottedName(callee) ?? "");
  return wraps && call.arguments.some((each) => /FunctionExpression$/.test(bare(each).type) || isWrappedFunction(each));
}

/** Declares a stored member as a symbol of the class or type around it. */
export function declareField(w: Walker, naming: Naming, parts: FieldParts): number {
  const { typeAnnotation, value, decorators = [], optional } = parts;
  const head = { start: naming.headAt ?? naming.whole.start, end: value?.start ?? naming.whole.end };
  const listing = w.listing(naming, {
    ...w.signature((text) => text(head).replace(/\s*[=;,]\s*$/, ""), value),
    signatureHash: hashSyntax(typeAnnotation, optional || undefined, naming.exported),
    bodyHash: hashData([decorators, value]),
  });
  const kind: Pick<Declaration, "kind" | "stored"> = isWrappedFunction(value)
    ? { kind: "method", stored: true }
    : { kind: "field" };
  return w.out.declare({ name: naming.name, ...kind, sealed: naming.sealed, listing });
}

/** A key of an object literal, or an attribute of a component, sets that field of the type that is expected there. */
export function mentionSet(w: Walker, expected: Expr, name: string, key: Node): void {
  const at = key.type === "Literal" && typeof key.value === "string" ? key.start + 1 : key.start;
  w.mention("reference", { is: "member", of: expected, name: `${name}=` }, name, at);
}

/** The named class, or constructor function, that `this` belongs to. */
export function classOfThis({ context: { self }, out }: Walker): number | undefined {
  const type = self?.of.is === "declaration" ? self.of.declaration : undefined;
  return type !== undefined && out.declarationAt(type).listing ? type : undefined;
}

/** In JavaScript, `this.save = debounce(() => …)` declares a method. */
export function declareAssignedWrapper(w: Walker, naming: Naming, value: Node): number | undefined {
  const owner = w.script.typescript || !isWrappedFunction(value) ? undefined : classOfThis(w);
  if (owner === undefined) return undefined;
  return w.within({ owner }, () => declareField(w, { ...naming, exported: true }, { value }));
}

/** In JavaScript, `this.x = …` declares a field unless the class does. */
export function noteAssignedField(w: Walker, target: Node, at: number, binding: Binding): void {
  const type = classOfThis(w);
  if (type === undefined || w.script.typescript) return;
  const { owner = -1 } = w.context;
  w.out.assignField({
    type,
    binding,
    inConstructor: owner === type || w.out.facts.declarations[owner]?.kind === "constructor",
    listing: () => ({
      ...w.out.linesOf(at, target),
      signature: `this.${binding.name}`,
      doc: w.script.comments.docAt(target.start),
      exported: true,
      signatureHash: "",
      bodyHash: "",
    }),
  });
}

/** `constructor(private store: Store)` declares a field too. */
export function declareParameterField(
  w: Walker,
  node: NodeOf<"TSParameterProperty">,
  name: string,
): number | undefined {
  const owner = classOfThis(w);
  if (owner === undefined) return undefined;
  const { parameter } = node;
  const id = parameter.type === "AssignmentPattern" ? parameter.left : parameter;
  const sealed = node.accessibility === "private" || undefined;
  const headAt = node.decorators?.at(-1)?.end;
  const naming = { name, at: id.start, whole: { start: node.start, end: id.end }, headAt, exported: !sealed, sealed };
  return w.within({ owner }, () => declareField(w, naming, id as FieldParts));
}
