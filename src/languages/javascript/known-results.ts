import type { CallExpression } from "oxc-parser";
import type { Argument, Expr } from "../contract/facts.ts";
import type { Walker } from "./walker.ts";

// A library's declarations are not read, but these functions are how their frameworks hand out the project's own objects.

/** A token's name is in capitals, and says nothing of what it stands for. */
const CLASS_NAME = /^[A-Z]\w*[a-z]/;
const VUE_PROXIES = /^(reactive|shallowReactive|readonly|shallowReadonly|markRaw)$/;

/** The module that a name is imported from, if it keeps its own name. Empty where nothing declares it. */
function moduleOf(w: Walker, name: string): string | undefined {
  const written = w.name(name);
  const found = written.is === "name" ? w.out.find(written.scope, name) : undefined;
  if (!found) return "";
  const value = found.bindings[0]?.value;
  return value?.is === "import" && value.name === name ? w.out.facts.imports[value.import]?.specifier : undefined;
}

/** Angular's `inject(Service)` gives an instance of that class, and Vue's proxy of an instance acts as the instance. */
export function knownResult(w: Walker, node: CallExpression, args: Argument[]): Expr | undefined {
  const [name, first] = [node.callee.type === "Identifier" ? node.callee.name : "", node.arguments[0]];
  if (name === "inject" && first?.type === "Identifier" && CLASS_NAME.test(first.name))
    return moduleOf(w, name) === "@angular/core"
      ? { is: "typed", type: { is: "named", name: w.name(first.name) } }
      : undefined;
  // Vue's functions are often imported by the build.
  const isProxy = first?.type === "NewExpression" && VUE_PROXIES.test(name);
  return isProxy && ["vue", ""].some((each) => each === moduleOf(w, name)) ? args[0]?.value : undefined;
}
