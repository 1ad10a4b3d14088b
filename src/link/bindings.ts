import { withoutSwitchedOff } from "./builds.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { type Entity, entityOf, isFunction, isVariable, type Slot } from "./program.ts";
import { returnedBy } from "./signatures.ts";
import {
  type Answer,
  answer,
  anyOf,
  type Generics,
  isUnknown,
  type Mention,
  through,
  UNKNOWN,
  weaker,
  withoutMentions,
} from "./values.ts";

const hasSpace = (slot: Slot): boolean => slot.binding.space !== undefined;

export const inSpace = (slots: Slot[], space: Space): Slot[] =>
  slots.some(hasSpace) ? slots.filter((slot) => (slot.binding.space ?? space) === space) : slots;

export function declared(part: Entity, generics?: Generics): Answer[] {
  const entity = part.whole ?? part;
  const { kind } = entity.declaration;
  const callable =
    isFunction(entity) || kind === "class" || (kind !== "type" && entity.unit.rules.overloading !== undefined);
  const symbol = entity.unit.entities[entity.declaration.standsFor ?? -1] ?? entity;
  const mention: Mention | undefined = symbol.id
    ? { named: symbol, callee: callable ? symbol : undefined, rule: "scope" }
    : undefined;
  if (isFunction(entity)) return [{ value: { is: "function", entity, generics }, rule: "scope", mention }];
  if (kind === "type") return [{ value: { is: "type-alias", entity }, rule: "scope", mention }];
  return [{ value: { is: "class", entity, knowledge: "exact" }, rule: "scope", mention }];
}

/** A declared type decides, unless the value is a construction of that very class, which says more. */
function contentOf(linker: Evaluation, { unit, binding }: Slot, space: Space, generics?: Generics): Answer[] {
  const assigned = (): Answer[] => (binding.value ? linker.evaluate(unit, binding.value, space) : UNKNOWN);
  if (!binding.type) return assigned();
  const typed = linker.instancesOf(unit, binding.type, generics);
  const [only] = typed;
  if (isUnknown(typed)) {
    const [given, hasOrigin] = [assigned(), only?.value.is === "unknown" && only.value.origin];
    return withoutMentions(through(hasOrigin && isUnknown(given) ? typed : given, "declared-type"));
  }
  if (typed.length > 1 || only?.value.is !== "instance" || binding.value?.is !== "result") return typed;
  const [made, ...others] = assigned();
  const pinned = made?.value.is === "instance" && made.value.entity === only.value.entity && others.length === 0;
  return pinned && made.value.is === "instance"
    ? [{ rule: made.rule, value: { ...only.value, knowledge: made.value.knowledge } }]
    : typed;
}

/** What one binding holds, and which symbols naming it mentions. */
export function heldBy(linker: Evaluation, slot: Slot, space: Space, generics?: Generics): Answer[] {
  const { unit, binding } = slot;
  const entity = entityOf(slot);
  const naming = (answers: Answer[], callee?: Entity): Answer[] =>
    (answers.length > 0 ? answers : UNKNOWN).map((each) => ({
      ...each,
      mention: { named: unit.entities[entity?.declaration.standsFor ?? -1] ?? entity, callee, rule: "scope" },
    }));

  if (binding.typeParameter) return naming(answer({ is: "type-parameter", unit, binding }));
  if (entity?.declaration.kind === "property") return naming(returnedBy(linker, entity, generics));
  if (entity && !isVariable(entity)) return declared(entity, generics);

  const content = linker.content(slot, contentOf(linker, slot, space, generics));
  if (binding.alias) return content;
  if (!entity) {
    // A plain variable is no symbol, but calling it most likely calls the function that it was given.
    return content.map((each) =>
      each.mention
        ? { ...each, mention: { callee: each.mention.callee, rule: weaker(each.mention.rule, "held-function") } }
        : each,
    );
  }
  const [only] = content;
  const aliased = content.length === 1 && entity.declaration.kind === "constant" ? only?.mention : undefined;
  if (only && aliased?.callee) return [{ ...only, mention: { ...aliased, named: entity } }];
  // Another name for an outside function is no function of the project's.
  const renamesOutside =
    binding.value?.is !== "result" && !binding.type && content.length === 1 && only?.value.is === "external";
  return naming(content, renamesOutside && entity.declaration.kind === "constant" ? undefined : entity);
}

/** Namespaces and interfaces add to a namesake; they don't compete with it. */
function merges(slot: Slot): boolean {
  const kind = entityOf(slot)?.declaration.kind;
  return kind === "namespace" || kind === "interface" || slot.binding.space === "type";
}

/** What a name holds, given the bindings that it may have. */
export function answersOf(linker: Evaluation, all: Slot[], space: Space, generics?: Generics): Answer[] {
  const slots = withoutSwitchedOff(all);
  const held = (slot: Slot): Answer[] => {
    const answers = linker.held(slot, space, generics);
    return slot.guessed ? through(answers, "guessed-path") : answers;
  };
  if (slots.length === 1) return held(slots[0] as Slot);

  // The parts of one class are no rivals, nor are overloads, among which a call chooses.
  const wholes = new Set(slots.map((slot) => entityOf(slot)?.whole ?? entityOf(slot)));
  if (wholes.size === 1 && [...wholes][0]?.parts) return held(slots[0] as Slot);
  if (slots.every((slot) => entityOf(slot)?.declaration.parameterKey)) return slots.flatMap(held);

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
      ...linker.guarded(slot.binding, () =>
        heldBy(linker, { ...slot, binding: { ...slot.binding, value: once } }, space, generics),
      ),
      ...merged,
    ];
  }

  const alternatives = rivals.map(held);
  const variable = rivals.map(entityOf).find((entity) => entity && isVariable(entity));
  if (
    variable &&
    rivals.every(
      (slot) => slot.unit === variable.unit && (entityOf(slot) ?? variable) === variable && !slot.binding.alias,
    )
  ) {
    // However often it is assigned, the name is that one variable.
    const mention: Mention = { named: variable, callee: variable, rule: "scope" };
    const values = through(anyOf(alternatives.map(withoutMentions)), "declared-type");
    return [...values.map((each) => ({ ...each, mention })), ...merged];
  }
  const answers = anyOf(alternatives);
  const reassigned = rivals.filter((slot, index) => !slot.binding.alias && alternatives[index]?.length).length > 1;
  return [...(reassigned ? through(answers, "declared-type") : answers), ...merged];
}
