import type { EdgeRule } from "../../model/rules.ts";
import { isCertain, type ResolvedValue, weaker } from "../evaluation/values.ts";
import type { Decl } from "../program/unit.ts";

/** The symbols that some values mention, each once, with its weakest rule. If there are several, none is certain. */
export function symbolsIn(resolved: ResolvedValue[], as: "named" | "callee"): [Decl, EdgeRule][] {
  if (resolved.length === 1) {
    const mention = resolved[0]?.mention;
    const decl = mention?.[as];
    return mention && decl?.id ? [[decl, mention.rule]] : [];
  }
  const found = new Map<Decl, EdgeRule>();
  for (const { mention } of resolved) {
    const decl = mention?.[as];
    if (mention && decl?.id) found.set(decl, weaker(found.get(decl) ?? mention.rule, mention.rule));
  }
  if (found.size > 1) {
    for (const decl of found.keys()) if (decl.declaration.kind === "namespace" && found.size > 1) found.delete(decl);
  }
  if (found.size > 1)
    for (const [decl, rule] of found) if (isCertain(rule) && rule !== "injected") found.set(decl, "several-bindings");
  return [...found];
}
