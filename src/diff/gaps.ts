import { type Gap, gapsOf } from "../model/warnings.ts";
import type { Comparison } from "./comparison.ts";

/** A message may hold a count or a line, which a change moves without making it another gap. */
const keyOf = (file: string, message: string): string => `${file}\0${message.replace(/\d+/g, "")}`;

/** The gaps of both graphs: one that only the base has can hide a change, or make an old fact look new. */
export function gapsOfBoth({ base, head, changedFiles, inHead }: Comparison): Gap[] {
  const ofHead = gapsOf(head.graph);
  const known = new Set(ofHead.map(({ file, message }) => keyOf(file, message)));
  const ofBase = gapsOf(base.graph)
    .filter(({ file, message }) => !known.has(keyOf(inHead(file), message)))
    .map(({ file, message }) => ({ file, message: `Before the change: ${message}` }));
  const changed = new Set(changedFiles.map(({ path }) => path));
  return [...ofHead, ...ofBase].sort((a, b) => Number(changed.has(b.file)) - Number(changed.has(a.file)));
}
