import { by, groupBy } from "../model/collections.ts";
import type { Rule } from "../model/rules.ts";
import { inSpace } from "./bindings.ts";
import { contradict, termsAt } from "./builds.ts";
import type { Evaluation, Space } from "./evaluation.ts";
import { entityOf, isFunction, isPrototype, isVariable, type Slot, slotsAcross, type Unit } from "./program.ts";
import { type Answer, answer, distinct, isCertain, through, weaker } from "./values.ts";

// Which top-level declarations a place in a file sees through its includes, and how surely.

export interface Viewer {
  unit: Unit;
  at?: number;
  line?: number;
}

/** A guess among more files than this says nothing. */
const MOST_UNSEEN = 3;

function slotsIn({ family }: Unit, key: string, space: Space, keeps: (path: string) => boolean): Slot[] {
  const paths = family.names.ambientIn(family.id, key).filter(keeps);
  return inSpace(
    slotsAcross(family, paths, key, () => 0),
    space,
  );
}

const termsOf = (slot: Slot): string[] => termsAt(slot.unit.facts, entityOf(slot)?.declaration.listing?.line);

/** Those that pass a test, unless none does. */
export function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  const passed = items.length > 1 ? items.filter(test) : items;
  return passed.length > 0 ? passed : items;
}

export function slotsInSight({ unit, at, line }: Viewer, key: string, space: Space): Slot[] {
  const sight = unit.family.placements.sightFrom(unit.path);
  const terms = termsAt(unit.facts, line);
  const slots = slotsIn(unit, key, space, (path) => sight.has(path)).filter((slot) => {
    const { at: from = 0, until } = slot.binding;
    const holds = slot.unit === unit ? at === undefined || (from <= at && at <= (until ?? at)) : until === undefined;
    return holds && !contradict(terms, termsOf(slot));
  });
  // A header for another platform is included only where this file is not built.
  const isForeign = ({ unit: { path } }: Slot): boolean =>
    sight.get(path) !== "sure" && unit.rules.linkage?.areApart(unit.path, path) === true;
  return slots.every(isForeign) ? [] : slots;
}

/** A header may rely on what its includers have included, and C lets a function be called with no prototype. */
export function slotsOutOfSight(unit: Unit, key: string, space: Space): Slot[] {
  const sight = unit.family.placements.sightFrom(unit.path);
  const slots = slotsIn(
    unit,
    key,
    space,
    (path) => !sight.has(path) && !unit.rules.linkage?.areApart(unit.path, path),
  ).filter(({ binding, unit: home }) => !binding.private && binding.until === undefined && (unit.test || !home.test));
  return new Set(slots.map((slot) => slot.unit)).size > MOST_UNSEEN ? [] : slots;
}

/** The definitions of a type that is only announced. A pointer to it may be used where none is in sight. */
function announced(linker: Evaluation, { unit }: Viewer, { binding: { name }, unit: home }: Slot): Answer[] {
  const { placements } = unit.family;
  const all = slotsIn(unit, name, "type", () => true).filter(
    (slot) => entityOf(slot) && (unit.test || !slot.unit.test),
  );
  const slots = preferring(all, (slot) => placements.sightFrom(slot.unit.path).has(home.path));
  if (slots.length === 0) return answer({ is: "external", path: name.replaceAll("::", ".") });
  if (slots.length > MOST_UNSEEN) return answer({ is: "unknown" });
  return through(
    slots.flatMap((slot) => linker.held(slot, "type")),
    slots.length > 1 ? "several-bindings" : "included",
  );
}

function ruleOf({ unit, line }: Viewer, slot: Slot): Rule {
  const how = unit.family.placements.sightFrom(unit.path).get(slot.unit.path);
  if (!how) return "name-only";
  if (how === "guessed") return "guessed-path";
  const { name } = slot.binding;
  const entity = entityOf(slot);
  // Where the project lacks a macro, function or variable of no namespace, the platform may have its own.
  const mayBeReplaced = name.startsWith("#") || (entity?.declaration.linkage && !name.includes("::"));
  if (!mayBeReplaced) return "included";
  const terms = termsAt(unit.facts, line);
  const isConditional = how === "conditional" || termsOf(slot).some((term) => !terms.includes(term));
  const standsIn = slot.unit !== unit && !entity?.declaration.linkage?.internal && unit.rules.isGlobal(name);
  return isConditional || standsIn ? "conditional-build" : "included";
}

/** One slot for each function or variable, however often it is declared: the surest, with its default arguments. */
function representatives(viewer: Viewer, slots: Slot[]): Slot[] {
  const linkageOf = (slot: Slot) => entityOf(slot)?.declaration.linkage;
  const goesByName =
    !viewer.unit.rules.linkage?.overloads ||
    slots.some((slot) => linkageOf(slot) && linkageOf(slot)?.signature === undefined);
  const groups = groupBy(slots, (slot) => {
    const linkage = linkageOf(slot);
    if (!linkage) return slot;
    const home =
      linkage.internal && linkage.defines && !slots.some((other) => linkageOf(other)?.defines === false)
        ? slot.unit.path
        : "";
    return `${home} ${slot.binding.name} ${goesByName ? "" : linkage.signature}`;
  });
  const order = by<Slot>(
    (slot) => Number(!isCertain(ruleOf(viewer, slot))),
    (slot) => -(entityOf(slot)?.declaration.parameters?.filter(({ optional }) => optional).length ?? -1),
    (slot) => Number(!isPrototype(entityOf(slot)?.declaration ?? { name: "", kind: "type" })),
  );
  return [...groups.values()].flatMap((group) => (group.length > 1 ? group.toSorted(order).slice(0, 1) : group));
}

/** What some bindings of one name hold. Overloads are left for the call to choose among; any others are rivals. */
export function answersInSight(linker: Evaluation, viewer: Viewer, all: Slot[], space: Space): Answer[] {
  const [first] = all;
  if (!first) return [];
  const defined = all.filter(({ binding }) => !binding.requirement);
  if (defined.length === 0) return announced(linker, viewer, first);
  // A function or a variable hides a class of its name.
  const unhidden = preferring(defined, (slot) => space === "type" || slot.binding.space === "value");
  const slots = representatives(viewer, unhidden);
  const likely = preferring(slots, (slot) => !viewer.unit.rules.linkage?.areApart(viewer.unit.path, slot.unit.path));
  const answers = distinct(
    likely.flatMap((slot) => {
      const entity = entityOf(slot);
      const held = through(linker.held(slot, space), ruleOf(viewer, slot));
      // To call a variable is to call whatever it points to.
      const isHolder = entity && isVariable(entity) && !slot.binding.name.startsWith("#");
      return isHolder
        ? held.map((each) => ({
            ...each,
            mention: { named: entity, rule: weaker(each.mention?.rule ?? "scope", ruleOf(viewer, slot)) },
          }))
        : held;
    }),
  );
  const areOverloads = answers.every(
    ({ value }) => value.is === "function" && isFunction(value.entity) && value.entity.declaration.parameterKey,
  );
  if (likely.length < slots.length) return through(answers, "conditional-build");
  return answers.length > 1 && !areOverloads ? through(answers, "several-bindings") : answers;
}
