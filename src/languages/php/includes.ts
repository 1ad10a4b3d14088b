import type { Expr } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import type { Handlers, Walker } from "./walker.ts";

/** To rules, each way of including a file is a call of this, since where it stands can matter. */
export const INCLUSION = "require";

/** Stand-ins for the including file's folder, and for a piece that is only known when the program runs. */
const [HERE, COMPUTED] = ["\u0001", "\u0002"];

/** A string's text, if nothing is interpolated or escaped in it but backslashes. */
export function plainString(w: Walker, node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" && node?.type !== "encapsed_string") return undefined;
  const plain = node.children.every((each) => each.type === "string_content" || w.text(each) === "\\\\");
  return plain
    ? node.children.map((each) => (each.type === "string_content" ? w.text(each) : "\\")).join("")
    : undefined;
}

function pathOf(w: Walker, node: SyntaxNode | undefined): string {
  switch (node?.type) {
    case "parenthesized_expression":
    case "argument":
    case "string":
    case "encapsed_string":
      return node.children.map((each) => pathOf(w, each)).join("");
    case "string_content":
      return w.text(node);
    case "binary_expression":
      return node.tokens.includes(".") ? node.children.map((each) => pathOf(w, each)).join("") : COMPUTED;
    case "name":
    case "qualified_name": {
      const name = w.text(node).replace(/^\\/, "").toUpperCase();
      if (name === "DIRECTORY_SEPARATOR") return "/";
      return name === "__DIR__" ? HERE : name === "__FILE__" ? `${HERE}/file` : COMPUTED;
    }
    case "function_call_expression": {
      const [path, levels] = child(node, "arguments")?.children ?? [];
      const count = levels ? w.text(levels) : "1";
      const climbs = /^\\?dirname$/i.test(w.text(child(node, "function"))) && /^\d$/.test(count);
      return climbs ? pathOf(w, path) + "/..".repeat(Number(count)) : COMPUTED;
    }
    default:
      return COMPUTED;
  }
}

function include(w: Walker, node: SyntaxNode): void {
  const [argument] = node.children;
  const path = pathOf(w, argument);
  const timing = w.context.returned ? "deferred" : "load";
  const common = { timing, direct: true, optional: node.type.startsWith("include") || undefined } as const;
  const tail = path.slice(Math.max(path.lastIndexOf(HERE), path.lastIndexOf(COMPUTED)) + 1);
  const span: Span | undefined = w.text(argument).includes("\n") ? undefined : argument;
  if (tail === path) w.out.import({ ...common, specifier: path, form: "include-path" }, node.start, span);
  else if (path === HERE + tail && tail.startsWith("/"))
    w.out.import({ ...common, specifier: `.${tail.replace(/^\/file\/\.\./, "")}`, form: "relative" }, node.start, span);
  else if (/^[^.].*\w\.\w+$/.test(tail) && tail.includes("/"))
    w.out.import({ ...common, specifier: tail, form: "path-end" }, node.start);
  else w.out.import({ ...common, specifier: w.text(argument).slice(0, 200), computed: true }, node.start);
  const target: Expr = { is: "name", name: INCLUSION, scope: 0 };
  w.out.call(
    { kind: "call", target, name: "", owner: w.context.owner, args: [{ value: w.visit(argument) }] },
    node.start,
  );
}

export const includeHandlers: Handlers = {
  include_expression: include,
  include_once_expression: include,
  require_expression: include,
  require_once_expression: include,
};
