import { groupBy, memoize } from "../../model/collections.ts";
import type { Binding, Facts, SymbolListing } from "../contract/facts.ts";

/** An assignment to a member of the receiver, in a language where that is enough to make a field. */
export interface FieldAssignment {
  /** The class. */
  type: number;
  binding: Binding;
  inConstructor: boolean;
  listing(): Omit<SymbolListing, "parent">;
}

/** Lists one field for each assigned name that its class does not declare: in the constructor, if it is assigned there. */
export function listAssignedFields({ declarations, scopes }: Facts, assignments: FieldAssignment[]): void {
  const declaredIn = memoize((type: number): Set<string> => {
    const { members = -1, statics = -1 } = declarations[type] ?? {};
    const bindings = [members, statics].flatMap((scope) => scopes[scope]?.bindings ?? []);
    return new Set(
      bindings.flatMap(({ name, declaration }) => (declaration === undefined ? [] : name.replace(/=$/, ""))),
    );
  });
  const undeclared = assignments.filter(({ type, binding }) => !declaredIn(type).has(binding.name));
  for (const same of groupBy(undeclared, ({ type, binding }) => `${type} ${binding.name}`).values()) {
    const { type, binding, listing } = same.find((each) => each.inConstructor) ?? (same[0] as FieldAssignment);
    const field = { name: binding.name, assigned: true, listing: { ...listing(), parent: type } };
    binding.declaration = declarations.push({ ...field, kind: "field" }) - 1;
  }
}
