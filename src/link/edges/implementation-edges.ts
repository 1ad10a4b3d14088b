import type { Evaluation } from "../evaluation/evaluation.ts";
import { isCertain, weaker } from "../evaluation/values.ts";
import { resolveBlocks } from "../program/implementations.ts";
import { declOf, isFunction, memberTable } from "../program/unit.ts";
import { type FileEdges, symbolTarget } from "./file-edges.ts";
import { overrideMisfits } from "./misfits.ts";

/** A type inherits from the traits that it implements, and a block's methods override the trait's. */
export function addImplementationEdges(evaluator: Evaluation, out: FileEdges): void {
  for (const { unit, block, types, traits } of resolveBlocks(evaluator, out.unit)) {
    for (const { value: trait, rule } of traits) {
      for (const { value: type, rule: typeRule } of types) {
        if (type.is !== "class" || !type.decl.id) continue;
        const how = weaker(weaker(typeRule, rule), "base-class");
        const at = { line: block.line, fromFile: type.decl.unit === unit ? undefined : type.decl.unit.path };
        if (trait.is === "class") out.add("inherit", type.decl.id, symbolTarget(trait.decl, how), at);
        else if (trait.is === "external" && trait.package) {
          const certainty = isCertain(how) ? "certain" : "possible";
          const target = { to: trait.package, scope: "external", certainty, rule: "outside-package" } as const;
          out.add("inherit", type.decl.id, target, { ...at, name: trait.path });
        }
      }
      if (trait.is !== "class") continue;
      for (const binding of block.members) {
        const member = declOf({ unit, binding });
        if (!member?.id || !isFunction(member)) continue;
        const at = { line: member.declaration.listing?.line ?? block.line, name: binding.name };
        for (const hidden of (memberTable(trait.decl, "statics").get(binding.name) ?? []).map(declOf))
          if (hidden?.id && hidden !== member)
            out.add(
              "override",
              member.id,
              {
                ...symbolTarget(hidden, weaker(rule, "same-member")),
                misfit: overrideMisfits(evaluator, member, hidden) || undefined,
              },
              at,
            );
      }
    }
  }
}
