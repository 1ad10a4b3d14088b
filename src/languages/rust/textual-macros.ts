import { append, memoize } from "../../model/collections.ts";
import type { Outline } from "../contract/outline.ts";
import type { ModulePosition } from "./module-positions.ts";
import { macroKey } from "./standard.ts";

interface VisibleMacro {
  /** The file that defines the macro. */
  file: string;
  /** Among the top-level bindings of the file that has it in scope. */
  position: number;
  isConditional: boolean;
}

/** The latest of some definitions, and the earlier ones that a build without it would take. */
function latest(macros: VisibleMacro[]): string[] {
  const settled = macros.findLastIndex(({ isConditional }) => !isConditional);
  return macros.slice(Math.max(settled, 0)).map(({ file }) => file);
}

/** Finds the `macro_rules!` macros that a file has in scope from other files. */
export class TextualMacros {
  private readonly definers = new Map<string, string[]>();

  constructor(private readonly outlines: ReadonlyMap<string, Outline>) {
    for (const file of outlines.keys()) for (const [key] of this.definedIn(file)) append(this.definers, key, file);
  }

  private definedIn(file: string): [key: string, VisibleMacro][] {
    const bindings = this.outlines.get(file)?.scopes?.[0]?.bindings ?? [];
    return bindings.flatMap(({ name, conditional = false }, position): [string, VisibleMacro][] =>
      name.endsWith(macroKey("")) ? [[name, { file, position, isConditional: conditional }]] : [],
    );
  }

  /** The macros at the top level of a file, its own and those of its `#[macro_use]` modules, in order. */
  private readonly macrosAt = memoize((place: ModulePosition): Map<string, VisibleMacro[]> => {
    const all = this.definedIn(place.file);
    for (const child of place.children) {
      const { position = 0, exposesMacros, isConditional } = child.declaredBy ?? {};
      if (!exposesMacros && !this.definers.get(macroKey(""))?.includes(child.file)) continue;
      for (const [key, macros] of this.macrosAt(child))
        for (const macro of macros)
          all.push([key, { file: macro.file, position, isConditional: isConditional || macro.isConditional }]);
    }
    const byKey = new Map<string, VisibleMacro[]>();
    for (const [key, macro] of all.sort(([, a], [, b]) => a.position - b.position)) append(byKey, key, macro);
    return byKey;
  });

  /** Every file that defines a macro of this name at its top level. */
  definersOf(name: string): string[] {
    return this.definers.get(macroKey(name)) ?? [];
  }

  /** The files whose definition is in scope at a place. */
  inScopeAt(start: ModulePosition, name: string): string[] {
    if (this.definersOf(name).length === 0) return [];
    const macrosOf = (place: ModulePosition): VisibleMacro[] => this.macrosAt(place).get(macroKey(name)) ?? [];
    let found = macrosOf(start).filter(({ file }) => file !== start.file);
    for (let at = start; found.length === 0 && at.parent; at = at.parent.place) {
      const before = at.declaredBy?.position ?? Number.POSITIVE_INFINITY;
      found = macrosOf(at.parent.place).filter(({ position }) => position < before);
    }
    return latest(found);
  }
}
