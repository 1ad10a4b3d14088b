import type { Node } from "oxc-parser";
import type { Expr } from "../contract/facts.ts";
import { either, stringLiteral, UNKNOWN } from "../shared/facts-builder.ts";
import { keyName, type Walker } from "./walker.ts";

/** To take a name from a module is to import it, which is no use of it yet. */
const isImported = (value: Expr): boolean =>
  value.is === "import" ||
  ((value.is === "member" || value.is === "awaited" || value.is === "promise") && isImported(value.of));

/** Calls `bind` for each target in a pattern, with the part of the value that it gets. */
export function destructure(
  w: Walker,
  pattern: Node | null,
  value: Expr,
  bind: (target: Node, value: Expr) => void,
): void {
  if (!pattern) return;
  switch (pattern.type) {
    case "ObjectPattern":
      for (const property of pattern.properties) {
        if (property.type === "RestElement") {
          destructure(w, property.argument, UNKNOWN, bind);
          continue;
        }
        if (property.computed) w.visit(property.key);
        const name = keyName(property.key, property.computed);
        if (name) w.out.lookup(value, stringLiteral(name), property.key.start, w.context.owner);
        const part: Expr = name && value.is !== "unknown" ? { is: "member", of: value, name } : UNKNOWN;
        if (part.is === "member" && property.key.type === "Identifier" && !isImported(value))
          w.mention("reference", part, part.name, property.key.start);
        destructure(w, property.value, part, bind);
      }
      return;
    case "ArrayPattern":
      for (const [position, element] of pattern.elements.entries()) {
        const item: Expr =
          value.is === "unknown" ? value : { is: "index", of: value, key: { is: "literal", value: position } };
        destructure(w, element, element?.type === "RestElement" ? value : item, bind);
      }
      return;
    case "AssignmentPattern":
      destructure(w, pattern.left, either([value, w.visit(pattern.right)]), bind);
      return;
    case "RestElement":
      destructure(w, pattern.argument, value, bind);
      return;
    default:
      bind(pattern, value);
  }
}

/** Declares each name of a pattern as a plain variable. */
export function bindPattern(w: Walker, pattern: Node | null, value: Expr, scope: number): void {
  destructure(w, pattern, value, (target, part) => {
    if (target.type === "Identifier") w.out.bind(scope, { name: target.name, space: "value", value: part });
  });
}
