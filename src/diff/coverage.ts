import { indexed } from "../graph/indexed.ts";
import type { BuiltInRule, DiffReport } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import type { Settings } from "../model/settings.ts";
import { type Gap, gapsOf } from "../model/warnings.ts";
import type { Comparison } from "./comparison.ts";

// What a diff looked at, and what it could not see.

/** The changed files that could not be read in full on either side, each with the reason. */
export function blindSpotsOf({ base, head, changedFiles }: Comparison, configFile: string): DiffReport["blindSpots"] {
  const [before, after] = [indexed(base.graph), indexed(head.graph)];
  // The config's warnings are about its settings, and not about reading it.
  const [warnedBefore, warned] = [base, head].map(
    ({ graph }) =>
      new Map(gapsOf(graph).flatMap(({ file, message }) => (file === configFile ? [] : [[file, message]]))),
  );
  return changedFiles.flatMap(({ path }) => {
    const { status, problems: [problem] = [] } = after.file(path) ?? before.file(path) ?? {};
    if (status === "skipped") return { file: path, reason: problem?.message ?? "It was skipped." };
    if (status === "partial")
      return { file: path, reason: `It was read in part: the parser failed at line ${problem?.line ?? 1}.` };
    const warning = warned?.get(path);
    if (warning !== undefined) return { file: path, reason: warning };
    return (before.file(path)?.status ?? "parsed") !== "parsed" || warnedBefore?.has(path)
      ? { file: path, reason: "Its earlier version could not be read in full." }
      : [];
  });
}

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

/** What the findings were looked for in: the subjects that the repository has, and whose rules are on. */
export function subjectsChecked({ entities }: Graph, { levels, rules }: Settings): string[] {
  const isOn = (...names: BuiltInRule[]): boolean => names.some((name) => levels.get(name) !== "off");
  const has = (kind: string): boolean => entities.some((entity) => entity.kind === kind);
  return [
    isOn("dangling-reference") && "names",
    isOn("stale-caller") && "calls",
    isOn("new-cycle") && "cycles",
    has("endpoint") && isOn("removed-endpoint") && "endpoints",
    has("table") && isOn("removed-table") && "tables",
    has("channel") && isOn("removed-channel") && "channels",
    rules.some(({ name }) => levels.get(name) !== "off") && "your rules",
  ].filter((subject) => typeof subject === "string");
}
