import type { LookupRules } from "../../languages/contract/adapter.ts";
import { ADDRESS_OF, ARROW } from "../../languages/contract/linkage.ts";
import { ANY_CONTAINER } from "../overloads/static-types.ts";
import { awaited, itemOf } from "./containers.ts";
import type { Evaluation } from "./evaluation.ts";
import { returnedBy } from "./signatures.ts";
import { type ResolvedValue, resolvedTo, UNKNOWN, type Value, withoutMentions } from "./values.ts";

/**
 * What `*value`, `value->` or `value[…]` gives. A plain pointer is known as the object that it points to, and so gives
 * itself. A smart pointer or an iterator holds one value, as a promise does.
 */
export function pointeeOf(evaluator: Evaluation, value: Value, operator: string, rules: LookupRules): ResolvedValue[] {
  if (operator === ADDRESS_OF) {
    const name = value.is === "external" && value.typed ? value.path.slice(0, -2) : "";
    return resolvedTo(
      rules.overloading?.primitives.has(name) ? { is: "external", path: `${name}*()`, typed: true } : value,
    );
  }
  const isIndex = operator === rules.indexMember;
  if (value.is === "container") {
    if (value.shape === "promise") return awaited(value);
    return isIndex || value.name === ANY_CONTAINER ? itemOf(value, undefined) : resolvedTo(value);
  }
  // An outside type may be a pointer of its own to anything, unless it is a standard one that holds nothing.
  if (value.is === "external") return operator === ARROW && isPlain(value.path, rules) ? resolvedTo(value) : UNKNOWN;
  if (value.is !== "instance") return value.is === "function" ? resolvedTo(value) : UNKNOWN;
  if (!evaluator.hasMember(value, operator, "value")) return resolvedTo(value);
  // Its overloads nearly always differ in constness alone.
  const [getter] = evaluator.member(value, operator, "value");
  return getter?.value.is === "function"
    ? withoutMentions(returnedBy(evaluator, getter.value.decl, getter.value.generics))
    : UNKNOWN;
}

function isPlain(path: string, { overloading }: LookupRules): boolean {
  const name = path.endsWith("()") ? overloading?.standardName(path.slice(0, -2)) : undefined;
  return name !== undefined && (overloading?.conversions.has(name) ?? false);
}
