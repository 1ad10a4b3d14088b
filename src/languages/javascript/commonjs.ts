import type { CallExpression, Node } from "oxc-parser";
import type { Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { oneLine } from "../shared/text.ts";
import { dottedName, type Walker } from "./walker.ts";

/** The text of a string, or of a template without placeholders. */
export function writtenText(node: Node | null | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  return node?.type === "TemplateLiteral" && node.expressions.length === 0
    ? (node.quasis[0]?.value.cooked ?? undefined)
    : undefined;
}

/** `require(…)` or `import(…)`. */
export function requestModule(w: Walker, argument: Node, form: "require" | "import"): Expr {
  const timing = form === "import" || w.context.deferred ? "deferred" : "load";
  const specifier = writtenText(argument);
  if (specifier === undefined) {
    w.visit(argument);
    w.out.import({ specifier: oneLine(w.source(argument)), timing, computed: true }, argument.start);
    return UNKNOWN;
  }
  return {
    is: "import",
    import: w.out.import({ specifier, timing, form }, argument.start, {
      start: argument.start + 1,
      end: argument.end - 1,
    }),
  };
}

/** A bundle wraps each of its modules in a function that is handed the bundle's own `require`, then `module`. */
export function isBundledRequire(w: Walker): boolean {
  const found = w.out.find(w.context.scope, "require");
  const [first, second] = found && found.scope > 0 ? w.out.scopeAt(found.scope).bindings : [];
  return first?.name === "require" && second?.name === "module";
}

/** The file's own exports, where the node is `module.exports` or `exports` and no variable hides that name. */
export function exportsObject(w: Walker, node: Node): Expr | undefined {
  const root = node.type === "MemberExpression" ? node.object : node;
  if (root.type !== "Identifier" || (root.name !== "module" && root.name !== "exports")) return undefined;
  const name = dottedName(node);
  if (name !== "exports" && name !== "module.exports") return undefined;
  const found = w.out.find(w.context.scope, root.name);
  return found && (found.scope > 0 || root.name === "module")
    ? undefined
    : { is: "object", scope: w.out.facts.exports };
}

/** `Object.assign` onto the exports or a prototype declares members. Other uses are ordinary calls. */
export function objectAssign(w: Walker, node: CallExpression): Expr | undefined {
  const [target, ...sources] = node.arguments;
  if (!target) return undefined;
  const exported = exportsObject(w, target);
  if (exported) {
    for (const source of sources) w.out.wildcard(w.out.facts.exports, { of: w.visit(source) });
    return exported;
  }
  if (target.type !== "MemberExpression" || !dottedName(target)?.endsWith(".prototype")) return undefined;
  for (const source of sources) extendPrototype(w, target.object, source);
  return UNKNOWN;
}

/** Makes each property of an object literal a member of a class's instances. */
export function extendPrototype(w: Walker, owner: Node, source: Node): void {
  const to = w.visit(owner);
  const object = w.visit(source, { qualifier: dottedName(owner), self: { is: "self", of: to } });
  if (object.is !== "object") return;
  for (const binding of w.out.scopeAt(object.scope).bindings)
    w.out.facts.attachments.push({ to, static: false, binding });
}
