import { withoutSwitchedOff } from "../program/build-conditions.ts";
import { type Decl, declOf, isFunction, isVariable, type Slot } from "../program/unit.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { returnedBy } from "./signatures.ts";
import {
  anyOf,
  type Generics,
  isUnknown,
  type ResolvedValue,
  resolvedTo,
  type SymbolMention,
  UNKNOWN,
  viaRule,
  weaker,
  withoutMentions,
} from "./values.ts";

const hasSpace = (slot: Slot): boolean => slot.binding.space !== undefined;

export const inSpace = (slots: Slot[], space: Space): Slot[] =>
  slots.some(hasSpace) ? slots.filter((slot) => (slot.binding.space ?? space) === space) : slots;

export function declared(part: Decl, generics?: Generics): ResolvedValue[] {
  const decl = part.whole ?? part;
  const { kind } = decl.declaration;
  const callable =
    isFunction(decl) || kind === "class" || (kind !== "type" && decl.unit.rules.overloading !== undefined);
  const symbol = decl.unit.decls[decl.declaration.standsFor ?? -1] ?? decl;
  const mention: SymbolMention | undefined = symbol.id
    ? { named: symbol, callee: callable ? symbol : undefined, rule: "scope" }
    : undefined;
  if (isFunction(decl)) return [{ value: { is: "function", decl, generics }, rule: "scope", mention }];
  if (kind === "type") return [{ value: { is: "type-alias", decl }, rule: "scope", mention }];
  return [{ value: { is: "class", decl, exactness: "exact" }, rule: "scope", mention }];
}

/**
 * What a binding holds. Its declared type decides, unless its value constructs that very class, which is more exact.
 */
function contentOf(evaluator: Evaluation, { unit, binding }: Slot, space: Space, generics?: Generics): ResolvedValue[] {
  const assigned = (): ResolvedValue[] => (binding.value ? evaluator.evaluate(unit, binding.value, space) : UNKNOWN);
  if (!binding.type) return assigned();
  const typed = evaluator.instancesOf(unit, binding.type, generics);
  const [only] = typed;
  if (isUnknown(typed)) {
    const [given, hasOrigin] = [assigned(), only?.value.is === "unknown" && only.value.origin];
    return withoutMentions(viaRule(hasOrigin && isUnknown(given) ? typed : given, "declared-type"));
  }
  if (typed.length > 1 || only?.value.is !== "instance" || binding.value?.is !== "result") return typed;
  const [made, ...others] = assigned();
  const pinned = made?.value.is === "instance" && made.value.decl === only.value.decl && others.length === 0;
  return pinned && made.value.is === "instance"
    ? [{ rule: made.rule, value: { ...only.value, exactness: made.value.exactness } }]
    : typed;
}

/** What one binding holds, and which symbols naming it mentions. */
export function heldBy(evaluator: Evaluation, slot: Slot, space: Space, generics?: Generics): ResolvedValue[] {
  const { unit, binding } = slot;
  const decl = declOf(slot);
  const naming = (resolved: ResolvedValue[], callee?: Decl): ResolvedValue[] =>
    (resolved.length > 0 ? resolved : UNKNOWN).map((each) => ({
      ...each,
      mention: { named: unit.decls[decl?.declaration.standsFor ?? -1] ?? decl, callee, rule: "scope" },
    }));

  if (binding.typeParameter) return naming(resolvedTo({ is: "type-parameter", unit, binding }));
  if (decl?.declaration.kind === "property") return naming(returnedBy(evaluator, decl, generics));
  if (decl && !isVariable(decl)) return declared(decl, generics);

  const content = evaluator.content(slot, contentOf(evaluator, slot, space, generics));
  if (binding.alias) return content;
  if (!decl) {
    // A plain variable is no symbol, but calling it most likely calls the function that it was given.
    return content.map((each) =>
      each.mention
        ? { ...each, mention: { callee: each.mention.callee, rule: weaker(each.mention.rule, "held-function") } }
        : each,
    );
  }
  const [only] = content;
  const aliased = content.length === 1 && decl.declaration.kind === "constant" ? only?.mention : undefined;
  if (only && aliased?.callee) return [{ ...only, mention: { ...aliased, named: decl } }];
  // Another name for an outside function is no function of the project's.
  const renamesOutside =
    binding.value?.is !== "result" && !binding.type && content.length === 1 && only?.value.is === "external";
  return naming(content, renamesOutside && decl.declaration.kind === "constant" ? undefined : decl);
}

/** Namespaces and interfaces merge with another declaration of their name, so they are no alternative to it. */
function merges(slot: Slot): boolean {
  const kind = declOf(slot)?.declaration.kind;
  return kind === "namespace" || kind === "interface" || slot.binding.space === "type";
}

/** What a name holds, given the bindings that it may have. */
export function resolveSlots(evaluator: Evaluation, all: Slot[], space: Space, generics?: Generics): ResolvedValue[] {
  const slots = withoutSwitchedOff(all);
  const held = (slot: Slot): ResolvedValue[] => {
    const resolved = evaluator.held(slot, space, generics);
    return slot.guessed ? viaRule(resolved, "guessed-path") : resolved;
  };
  if (slots.length === 1) return held(slots[0] as Slot);

  // The parts of one class are not alternatives to each other. Nor are overloads, among which the call chooses later.
  const wholes = new Set(slots.map((slot) => declOf(slot)?.whole ?? declOf(slot)));
  if (wholes.size === 1 && [...wholes][0]?.parts) return held(slots[0] as Slot);
  if (slots.every((slot) => declOf(slot)?.declaration.parameterKey)) return slots.flatMap(held);

  const rivals = slots.filter((slot) => !merges(slot));
  const merged = slots.filter(merges).flatMap(held);
  const annotated = rivals.filter((slot) => slot.binding.type);
  // Assignments cannot change a declared type, though they can change which class of it the object has.
  if (annotated.length === 1 && !isUnknown(held(annotated[0] as Slot))) {
    const slot = annotated[0] as Slot;
    const assigned = rivals.filter((each) => each !== slot && each.binding.value);
    const value = slot.binding.value ? (assigned.length === 0 ? slot.binding.value : undefined) : undefined;
    const once =
      !slot.binding.value && assigned.length === 1 && assigned[0]?.unit === slot.unit
        ? assigned[0].binding.value
        : value;
    return [
      ...evaluator.guarded(slot.binding, () =>
        heldBy(evaluator, { ...slot, binding: { ...slot.binding, value: once } }, space, generics),
      ),
      ...merged,
    ];
  }

  const alternatives = rivals.map(held);
  const variable = rivals.map(declOf).find((decl) => decl && isVariable(decl));
  if (
    variable &&
    rivals.every(
      (slot) => slot.unit === variable.unit && (declOf(slot) ?? variable) === variable && !slot.binding.alias,
    )
  ) {
    // However often it is assigned, the name is that one variable.
    const mention: SymbolMention = { named: variable, callee: variable, rule: "scope" };
    const values = viaRule(anyOf(alternatives.map(withoutMentions)), "declared-type");
    return [...values.map((each) => ({ ...each, mention })), ...merged];
  }
  const resolved = anyOf(alternatives);
  const reassigned = rivals.filter((slot, index) => !slot.binding.alias && alternatives[index]?.length).length > 1;
  return [...(reassigned ? viaRule(resolved, "declared-type") : resolved), ...merged];
}
