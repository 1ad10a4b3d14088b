import { type BehaviourKind, flagsOf, hasBehaviour } from "../../model/behaviour.ts";
import { isFunction } from "../../model/members.ts";
import type { Declaration, SymbolListing } from "../contract/facts.ts";
import type { FactsBuilder, Span } from "./facts-builder.ts";
import { type DeclarationOffsets, offsetsOf } from "./lines.ts";

export type BehaviourEffect = BehaviourKind | "async";

/** A function, named or not, and the one around it. */
export interface FunctionFrame {
  start: number;
  outer?: FunctionFrame;
}

export interface Occurrence extends Span {
  effect: BehaviourEffect;
  frame?: FunctionFrame;
  /** The error that it raises. */
  name?: string;
}

interface Owner extends DeclarationOffsets {
  listing: SymbolListing;
  kind: Declaration["kind"];
}

const MOST_ERRORS = 8;

/** A callback's `return` and `async` are not those of the symbol that it is written in. */
function isOwnFrame(owner: Owner, frame: FunctionFrame | undefined): boolean {
  return (isFunction(owner) || owner.kind === "property") && !(frame?.outer && frame.outer.start >= owner.start);
}

function holds(owner: Owner, { effect, start, end }: Occurrence, code: string): boolean {
  // The assignment that declares a symbol is the work of the code around it.
  if (effect === "assigns" && start <= owner.nameAt && owner.nameAt < end) return false;
  // A node may run on over the comments that follow it.
  return start < owner.end && (end <= owner.end || !code.slice(owner.end, end).trim());
}

function record({ listing }: Owner, { effect, name, start }: Occurrence, out: FactsBuilder): void {
  listing.behaviour ??= { flags: "", assignments: 0 };
  const { behaviour } = listing;
  if (effect === "async") behaviour.async = true;
  else if (!hasBehaviour(behaviour, effect)) behaviour.flags = flagsOf([effect], behaviour.flags);
  if (effect === "assigns") behaviour.assignments++;
  const raises = behaviour.raises ?? [];
  if (name && raises.length < MOST_ERRORS && raises.every((each) => each.name !== name))
    behaviour.raises = [...raises, { name, line: out.lines.line(start) }];
}

/** Gives each occurrence to the innermost listed declaration around it. */
export function describeBehaviour(out: FactsBuilder, code: string, occurrences: Occurrence[]): void {
  const owners = out.facts.declarations
    .flatMap(({ listing, kind }): Owner | [] => {
      const place = listing && offsetsOf(listing);
      return place ? { ...place, listing, kind } : [];
    })
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const open: Owner[] = [];
  const closeBefore = (offset: number): void => {
    while ((open.at(-1)?.end ?? Infinity) <= offset) open.pop();
  };
  let next = 0;
  for (const occurrence of occurrences.sort((a, b) => a.start - b.start)) {
    for (let owner = owners[next]; owner && owner.start <= occurrence.start; owner = owners[++next]) {
      closeBefore(owner.start);
      open.push(owner);
    }
    closeBefore(occurrence.start);
    const owner = open.findLast((each) => holds(each, occurrence, code));
    const needsFrame = occurrence.effect === "returns" || occurrence.effect === "async";
    if (owner && (!needsFrame || isOwnFrame(owner, occurrence.frame))) record(owner, occurrence, out);
  }
}
