import type { Expr } from "../contract/facts.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { tableOf } from "../shared/tables.ts";
import { keyOf, lastSegment, methodKey } from "./names.ts";
import type { Walker } from "./walker.ts";

// Code that is named in a string. Such a name is always a full one, whatever the file imports.

/** The functions that take a callable, by its place among their arguments. */
const CALLABLE_AT = tableOf<"0" | "1">({
  0: `array_map call_user_func call_user_func_array forward_static_call forward_static_call_array fromcallable ob_start
    register_shutdown_function set_error_handler set_exception_handler spl_autoload_register`,
  1: `add_action add_filter add_shortcode array_all array_any array_filter array_find array_reduce array_walk
    array_walk_recursive iterator_apply preg_replace_callback uasort uksort usort`,
});

const NAME = /^\\?[a-z_]\w*(\\[a-z_]\w*)*$/i;

const withoutRoot = (name: string): string => name.replace(/^\\/, "");

const textIn = (value: Expr | undefined): string =>
  value?.is === "literal" && typeof value.value === "string" ? value.value : "";

const classInString = (w: Walker, name: string, at: number): Expr =>
  /^(self|static|parent)$/i.test(name)
    ? w.classNamed(name, at)
    : w.global("class", { name: withoutRoot(name) }, at, "string");

/** The name is the last thing in its string. */
function mentionIn(w: Walker, string: SyntaxNode, target: Expr, name: string): void {
  w.out.mention("reference", target, name, string.end - 1 - name.length, w.context.owner);
}

const methodOf = (of: Expr, name: string): Expr => ({ is: "member", of, name: methodKey(name), written: name });

/** `[$this, 'sort']` and `[Order::class, 'make']` stand for those methods. */
export function readCallableArray(w: Walker, array: SyntaxNode, [owner, method]: Expr[]): void {
  const [first, second] = array.children.map((entry) => entry.children[0]);
  const [className, name] = [w.text(first) === "__CLASS__" ? "self" : textIn(owner), textIn(method)];
  if (!owner || !second || array.children.length !== 2 || !/^[a-z_]\w*$/i.test(name)) return;
  // Most pairs of texts are data.
  if (owner.is !== "literal") mentionIn(w, second, methodOf(owner, name), name);
  else if (NAME.test(className) && /^([A-Z\\]|(self|static|parent)$)/.test(className))
    mentionIn(w, second, methodOf(classInString(w, className, array.start), name), name);
}

/** `'Shop\Order::make'` stands for that method. */
export function readCallableString(w: Walker, string: SyntaxNode, value: Expr): void {
  const [, owner = "", name = ""] = /^([\w\\]+)::([a-z_]\w*)$/.exec(textIn(value)) ?? [];
  if (NAME.test(owner) && name !== "class")
    mentionIn(w, string, methodOf(classInString(w, owner, string.start), name), name);
}

/** A bare name is a function's only where a callable is due, as in `array_map('slug', $titles)`. */
export function readCallableArgument(w: Walker, callee: string, args: readonly SyntaxNode[], values: Expr[]): void {
  const at = Number(CALLABLE_AT.get(callee.toLowerCase()));
  const [string, name] = [args[at]?.children.at(-1), textIn(values[at])];
  if (string && NAME.test(name))
    mentionIn(w, string, w.global("function", { name: withoutRoot(name) }, string.start, "string"), lastSegment(name));
}

function classNameIn(w: Walker, node: SyntaxNode | undefined, value: Expr | undefined): string {
  const [scope, id] = node?.type === "class_constant_access_expression" ? node.children : [];
  return w.text(id) === "class" ? w.namespace.resolve("class", w.text(scope)).name : withoutRoot(textIn(value));
}

/** `class_alias(New::class, 'Old')` gives a class a second full name. */
export function declareAlias(w: Walker, call: SyntaxNode, values: Expr[]): void {
  const args = child(call, "arguments")?.children ?? [];
  const [real = "", alias = ""] = args.map((arg, at) => classNameIn(w, arg.children.at(-1), values[at]));
  const value = values[0]?.is === "literal" ? classInString(w, real, call.start) : values[0];
  const until = w.context.conditional ? w.code.length : undefined;
  if (NAME.test(real) && NAME.test(alias)) w.out.bind(0, { name: keyOf("class", alias), alias: true, value, until });
}
