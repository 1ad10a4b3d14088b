import type { Behaviour } from "./marks.ts";

/** What a symbol's code may do, each with the letter that stands for it in `Behaviour.flags`, which bundles store. */
const FLAGS = { assigns: "A", raises: "E", branches: "I", loops: "L", returns: "R", catches: "T", scopesResource: "W" };

export type BehaviourKind = keyof typeof FLAGS;

/** The stored form of some kinds of behaviour, added to those in `flags`. */
export const flagsOf = (kinds: Iterable<BehaviourKind>, flags = ""): string =>
  [...new Set([...flags, ...Array.from(kinds, (kind) => FLAGS[kind])])].sort().join("");

export const hasBehaviour = (behaviour: Behaviour | undefined, kind: BehaviourKind): boolean =>
  behaviour?.flags.includes(FLAGS[kind]) ?? false;
