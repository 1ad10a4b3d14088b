import type { EdgeRule } from "../../model/rules.ts";
import { overrides, sameSignature } from "../classes/hiding.ts";
import { isDecl } from "../classes/hierarchy.ts";
import { holdersOf } from "../classes/holders.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import { isCertain } from "../evaluation/values.ts";
import {
  type CompilationUnit,
  type Decl,
  declOf,
  fieldOf,
  isFunction,
  memberTable,
  type Slot,
} from "../program/unit.ts";
import { type FileEdges, symbolTarget } from "./file-edges.ts";
import { overrideMisfits } from "./misfits.ts";

const SIDES = ["members", "statics"] as const;

const overridable = (slots: Slot[]): Decl[] =>
  slots.flatMap((slot) => {
    const field = fieldOf(slot);
    if (field) return field.declaration.sealed || field.declaration.assigned ? [] : field;
    const decl = declOf(slot);
    // A method of another dialect may override a property, through its accessor.
    if (decl?.declaration.traits?.includes("accessor")) return decl.unit.decls[decl.declaration.standsFor ?? -1] ?? [];
    const isCode = decl && (isFunction(decl) || decl.declaration.kind === "property");
    return decl?.id && isCode && decl.declaration.kind !== "constructor" ? decl : [];
  });

/** The nearest members that a method takes the place of: of its name, and of its signature where methods overload. */
const hiddenBy = ({ declaration }: Decl, holders: { slots: Slot[] }[]): Slot[] =>
  holders.find(({ slots }) =>
    slots.some((slot) => sameSignature(declaration, declOf(slot)?.declaration ?? declaration)),
  )?.slots ?? [];

function addInheritance(evaluator: Evaluation, decl: Decl, edgesOf: (unit: CompilationUnit) => FileEdges): void {
  for (const { base, ancestor, resolved, part = decl } of evaluator.hierarchy.bases(decl)) {
    // A module may take its own members as static ones, or pass some on to its includers; neither is inheriting.
    if (ancestor === decl || base.mixin === "includer" || base.reopened || !part.id) continue;
    const out = edgesOf(part.unit);
    const rule: EdgeRule = isCertain(resolved.rule) ? "base-class" : resolved.rule;
    const at = { line: base.line };
    const from = part.id as string;
    // A base that a function makes is still reached through the constant that holds it.
    const symbol = isDecl(ancestor) && ancestor.id ? ancestor : resolved.mention?.named;
    if (symbol?.id) out.add("inherit", from, symbolTarget(symbol, symbol === ancestor ? rule : "declared-type"), at);
    else if (!isDecl(ancestor) && ancestor.external?.package) {
      out.add(
        "inherit",
        from,
        { to: ancestor.external.package, scope: "external", certainty: "certain", rule: "outside-package" },
        { ...at, name: ancestor.external.path },
      );
    }
  }
}

/** Joins each member to the one that it hides in each base, interfaces too. */
function addOverrides(evaluator: Evaluation, decl: Decl, edgesOf: (unit: CompilationUnit) => FileEdges): void {
  const { hierarchy } = evaluator;
  const add = (member: Decl, hidden: Decl, rule: EdgeRule): void => {
    if (member === hidden || !overrides(evaluator, member, hidden)) return;
    const at = { line: member.declaration.listing?.line ?? 1, name: member.declaration.name };
    const misfit = (isCertain(rule) && overrideMisfits(evaluator, member, hidden)) || undefined;
    edgesOf(member.unit).add("override", member.id as string, { ...symbolTarget(hidden, rule), misfit }, at);
  };
  const bases = hierarchy
    .order(decl)
    .filter(isDecl)
    .flatMap((each) => hierarchy.bases(each).filter(({ base }) => each === decl || base.implemented));
  for (const { base, ancestor, resolved } of bases) {
    if (!isDecl(ancestor) || base.mixin === "static" || base.mixin === "includer") continue;
    for (const side of base.mixin ? (["members"] as const) : SIDES) {
      const whole = hierarchy.orderOn(decl, side === "statics");
      const fromOwn = whole.slice(whole.indexOf(decl));
      const order = base.mixin === "before" ? whole : fromOwn;
      // A module that is mixed in before the class hides the class's members, and not the other way round.
      const above = base.mixin === "before" ? fromOwn : hierarchy.orderOn(ancestor, side === "statics");
      const inherited = above.filter(isDecl).map((each) => memberTable(each, side));
      const nearer = order.filter(isDecl).filter((each) => !above.includes(each));
      const names = new Set<string>();
      for (const each of nearer)
        for (const any of SIDES) for (const name of memberTable(each, any).keys()) names.add(name);
      for (const name of names) {
        if (!inherited.some((table) => table.has(name))) continue;
        // The overrider may itself be inherited, from a mixin that comes earlier in the order.
        const [own] = holdersOf(order, name, side === "statics");
        const [hidden] = holdersOf(above, name, side === "statics");
        if (!own || !hidden || above.includes(own.decl)) continue;
        const rule = !isCertain(resolved.rule) ? resolved.rule : own.decl === decl ? "same-member" : "overridden-self";
        if (own.decl !== decl && hierarchy.order(own.decl).includes(hidden.decl)) continue;
        for (const member of overridable(own.slots))
          for (const each of overridable(hiddenBy(member, holdersOf(above, name, side === "statics"))))
            add(member, each, rule);
      }
    }
  }
}

export function addClassEdges(evaluator: Evaluation, decl: Decl, edgesOf: (unit: CompilationUnit) => FileEdges): void {
  if (decl.id) addInheritance(evaluator, decl, edgesOf);
  addOverrides(evaluator, decl, edgesOf);
}
