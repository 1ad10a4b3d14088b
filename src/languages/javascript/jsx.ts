import type { JSXElement, Node } from "oxc-parser";
import type { Argument, Expr } from "../contract/facts.ts";
import { forTracing, UNKNOWN } from "../shared/facts-builder.ts";
import { type Callee, callAt } from "./calls.ts";
import { mentionSet } from "./fields.ts";
import { typeArguments } from "./type-nodes.ts";
import type { Handlers, Walker } from "./walker.ts";

function componentName(w: Walker, node: Node): Callee | undefined {
  if (node.type === "JSXIdentifier") {
    return {
      target: node.name === "this" ? (w.context.self ?? UNKNOWN) : w.valueName(node.name),
      name: node.name,
      at: node.start,
    };
  }
  if (node.type !== "JSXMemberExpression") return undefined;
  const { name, start } = node.property;
  return { target: { is: "member", of: componentName(w, node.object)?.target ?? UNKNOWN, name }, name, at: start };
}

function noteJsx(w: Walker): void {
  w.hasJsx = true;
  if (w.context.owner !== undefined) w.out.declarationAt(w.context.owner).traits ??= ["jsx"];
}

const contentOf = (node: Node | null): Node | null =>
  node?.type === "JSXExpressionContainer" ? node.expression : node;

/** Walks some children, and gives those that may be components. */
const childrenOf = (w: Walker, children: Node[]): Expr[] =>
  children.map((child) => w.visit(contentOf(child))).filter(({ is }) => is === "typed" || is === "either");

/** What renders is only followed by rules, which read routes from it. */
const rendering = (children: Expr[]): Expr =>
  children.length > 0 ? forTracing({ is: "list", items: children }) : UNKNOWN;

function element(w: Walker, { openingElement: opening, children }: JSXElement): Expr {
  noteJsx(w);
  // A lower-case name is an HTML element.
  const isElement = opening.name.type === "JSXIdentifier" && /^[a-z]|-/.test(opening.name.name);
  const component = isElement ? undefined : componentName(w, opening.name);
  const call = component && callAt(w, component);
  typeArguments(w, opening.typeArguments);
  const props = opening.attributes.flatMap((attribute): Argument[] => {
    if (attribute.type === "JSXSpreadAttribute") w.visit(attribute.argument);
    else if (!call || attribute.name.type !== "JSXIdentifier") w.visit(attribute.value);
    else {
      const keyword = attribute.name.name;
      const declared: Expr = { is: "expected", use: call.index, argument: 0 };
      mentionSet(w, declared, keyword, attribute.name);
      const expected: Expr = { is: "member", of: declared, name: keyword };
      const written = contentOf(attribute.value);
      return [{ keyword, value: written ? w.visit(written, { expected }) : { is: "literal", value: true } }];
    }
    return [];
  });
  const inside = childrenOf(w, children);
  if (!call) return rendering(inside);
  // The props of every element would swell the facts, and only those of routes are ever read.
  const fields = call.use.name.endsWith("Route") ? props : [];
  if (inside.length > 0) fields.push({ keyword: "children", value: { is: "list", items: inside } });
  if (fields.length > 0) call.use.fields = fields;
  return forTracing({ is: "result", use: call.index });
}

export const jsxHandlers: Handlers = {
  JSXElement: element,
  JSXFragment: (w, { children }) => {
    noteJsx(w);
    return rendering(childrenOf(w, children));
  },
};
