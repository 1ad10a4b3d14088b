import type { Node, Program } from "oxc-parser";
import type { Span } from "../shared/facts-builder.ts";
import { firstEndingAfter, type ValueFinder } from "../shared/source-code.ts";

const isLiteral = (node: Node): boolean =>
  node.type === "Literal"
    ? node.raw !== "null" && typeof node.value !== "boolean"
    : /^(TemplateLiteral|TSTemplateLiteralType|JSXText)$/.test(node.type);

const isGiven = (node: Node, parent: Node): boolean =>
  (parent.type === "AssignmentPattern" && node === parent.right) ||
  (parent.type === "TSEnumMember" && node === parent.initializer);

/** Finds literals and defaults. Statements that could not be parsed may hold any, so they count whole. */
export function valueFinder(program: Program, childKeys: Record<string, string[]>, unread: Span[]): ValueFinder {
  return (within) => {
    const overlaps = ({ start, end }: Span): boolean => start < within.end && end > within.start;
    const found = unread.filter(overlaps);
    const look = (node: Node, parent: Node): void => {
      if (isLiteral(node) || isGiven(node, parent)) found.push(node);
      // A parameter's span leaves out its decorators.
      else if (overlaps(node) || "decorators" in node) search(node);
    };
    const search = (parent: Node): void => {
      for (const key of childKeys[parent.type] ?? []) {
        const held = (parent as unknown as Record<string, Node | (Node | null)[] | null>)[key];
        if (!Array.isArray(held)) {
          if (held) look(held, parent);
        } else if (key === "body") {
          const statements = held as Node[];
          const [first, last] = [firstEndingAfter(statements, within.start), firstEndingAfter(statements, within.end)];
          for (const node of statements.slice(first, last + 1)) look(node, parent);
        } else for (const node of held) if (node) look(node, parent);
      }
    };
    search(program);
    return found.filter(overlaps).sort((a, b) => a.start - b.start);
  };
}
