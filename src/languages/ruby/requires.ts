import type { Import } from "../contract/facts.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { oneLine } from "../shared/text.ts";
import type { Walker } from "./walker.ts";

/** The path that an expression spells from the file's own folder, as `File.expand_path("x", __dir__)` does. */
function besideFile(w: Walker, node: SyntaxNode | undefined): string | undefined {
  const text = w.text(node);
  if (text === "__dir__") return ".";
  if (text === "__FILE__") return "./file";
  if (node?.type === "string") {
    const [first, rest, ...more] = node.children;
    const start = first?.type === "interpolation" ? besideFile(w, first.children[0]) : undefined;
    return start && rest?.type === "string_content" && more.length === 0 ? start + w.text(rest) : undefined;
  }
  if (node?.type !== "call" || !/^(::)?File$/.test(w.text(child(node, "receiver")))) return undefined;
  const args = child(node, "arguments")?.children ?? [];
  const method = w.text(child(node, "method"));
  if (!/^(join|dirname|expand_path)$/.test(method) || (method === "dirname" && args.length > 1)) return undefined;
  const [start, ...steps] = method === "expand_path" ? args.toReversed() : args;
  const parts = [besideFile(w, start), ...(method === "dirname" ? [".."] : steps.map((each) => w.literal(each)))];
  return parts.every(Boolean) ? parts.join("/") : undefined;
}

/** Reads `require`, `require_relative`, `load` and `autoload`. True if the call was one of them. */
export function readRequire(w: Walker, call: SyntaxNode, name: string, args: readonly SyntaxNode[]): boolean {
  const receiver = child(call, "receiver");
  const isAutoload = name === "autoload" && args.length === 2;
  const isPlain = /^(require|require_relative|load)$/.test(name) && (!receiver || w.text(receiver) === "Kernel");
  const path = args[isAutoload ? 1 : 0];
  if (!path || !(isAutoload || isPlain)) return false;
  const written = w.literal(path);
  const beside = besideFile(w, path);
  // Many classes have a `load` of their own.
  if (name === "load" && !/\.(rb|rake)$/.test(beside ?? written ?? "")) return false;
  const request: Omit<Import, "line" | "span"> = {
    specifier: beside ?? written ?? oneLine(w.text(path)),
    form: beside || name === "require_relative" ? "relative" : "require",
    timing: isAutoload || w.context.deferred ? "deferred" : "load",
    computed: (beside ?? written) === undefined || undefined,
    optional: w.context.guarded || undefined,
  };
  w.out.import(request, call.start, written ? path.children[0] : undefined);
  if (request.computed) w.visit(path);
  else w.accounted.add(call);
  return true;
}
