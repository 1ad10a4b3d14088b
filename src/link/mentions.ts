import type { Rule } from "../model/rules.ts";
import type { Entity } from "./program.ts";
import { type Answer, isCertain, weaker } from "./values.ts";

/** Each symbol once, by its weakest rule. Of several, none is certain. */
export function symbolsIn(answers: Answer[], as: "named" | "callee"): [Entity, Rule][] {
  if (answers.length === 1) {
    const mention = answers[0]?.mention;
    const entity = mention?.[as];
    return mention && entity?.id ? [[entity, mention.rule]] : [];
  }
  const found = new Map<Entity, Rule>();
  for (const { mention } of answers) {
    const entity = mention?.[as];
    if (mention && entity?.id) found.set(entity, weaker(found.get(entity) ?? mention.rule, mention.rule));
  }
  if (found.size > 1) {
    for (const entity of found.keys())
      if (entity.declaration.kind === "namespace" && found.size > 1) found.delete(entity);
  }
  if (found.size > 1)
    for (const [entity, rule] of found)
      if (isCertain(rule) && rule !== "injected") found.set(entity, "several-bindings");
  return [...found];
}
