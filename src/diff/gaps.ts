import { type Gap, gapsOf } from "../model/warnings.ts";
import type { Comparison } from "./comparison.ts";

/** The gaps of both graphs: one that only the base has can hide a change, or make an old fact look new. */
export function gapsOfBoth({ base, head, changedFiles, inHead }: Comparison): Gap[] {
  const ofHead = gapsOf(head.graph);
  const known = new Set(ofHead.map(({ file, message }) => `${file}\0${message}`));
  const ofBase = gapsOf(base.graph)
    .filter(({ file, message }) => !known.has(`${inHead(file)}\0${message}`))
    .map(({ file, message }) => ({ file, message: `Before the change: ${message}` }));
  const changed = new Set(changedFiles.map(({ path }) => path));
  return [...ofHead, ...ofBase].sort((a, b) => Number(changed.has(b.file)) - Number(changed.has(a.file)));
}
