import type { BuiltInRule } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import type { Settings } from "../model/settings.ts";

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
