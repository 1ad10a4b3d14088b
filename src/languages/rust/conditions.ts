import type { Binding } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { isPrelude, STANDARD_MACROS } from "./standard.ts";
import type { Walker } from "./walker.ts";

/** The condition of an item inside a macro's arguments, which the macro may leave out of any build. */
const IN_MACRO = "!";

/** The condition under which the item in hand is compiled, without its layout. Nothing if it always is. */
export function conditionOf(w: Walker): string | undefined {
  const texts = w.context.attributes.map((each) => w.text(each.children[0]).replace(/\s+/g, ""));
  const written = texts.flatMap((text) => /^cfg\((.*)\)$/.exec(text)?.[1] ?? []).join();
  return written || (w.context.isWrapped ? IN_MACRO : undefined);
}

/** Binds an item. A conditional one does not hide a glob import, since other builds take the name from there. */
export function bindItem(w: Walker, binding: Binding): void {
  const [scope, condition] = [w.context.items, conditionOf(w)];
  if (condition) {
    Object.assign(binding, { at: binding.alias && binding.space === "type" ? undefined : 0, until: 0 });
    w.conditionalItems.set(binding, { scope, condition });
  }
  w.out.bind(scope, binding);
}

const areOpposite = (one: string, other: string): boolean => one === `not(${other})` || other === `not(${one})`;

/** Where a conditional item hides an outer name, binds that name too, since other builds use it. */
export function bindStandIns(w: Walker): void {
  const { out } = w;
  for (const [{ name, space, alias, private: hidden }, { scope, condition }] of w.conditionalItems) {
    if (alias || condition === IN_MACRO || (out.find(scope, name)?.bindings.length ?? 0) > 1) continue;
    const { parent = w.prelude } = out.scopeAt(scope);
    const twin = { name, space, alias: true, private: hidden, at: 0, until: 0 };
    if (isPrelude(name) || STANDARD_MACROS.has(name) || out.find(parent, name))
      out.bind(scope, { ...twin, value: { is: "name", name, scope: parent } });
    // What a glob takes from an outside crate cannot be listed.
    else if (w.conditionalGlobs.some((glob) => glob.scope === scope && areOpposite(glob.condition, condition)))
      out.bind(scope, { ...twin, value: UNKNOWN });
  }
}
