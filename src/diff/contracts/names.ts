import { quote } from "../../analysis/wording.ts";
import { once } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import type { Graph } from "../../model/graph.ts";
import type { Entity } from "../../model/services.ts";
import type { Comparison } from "../comparison.ts";
import { codeAround, entitiesOf, graphWith, pairBy, placeOf } from "./entities.ts";

// Channels and settings: the contracts that are only a name.

export function channelChanges(comparison: Comparison): ContractChange[] {
  const { base, head } = comparison;
  const { removed, added, kept } = pairBy(
    entitiesOf(base.graph, "channel"),
    entitiesOf(head.graph, "channel"),
    ({ id }) => id,
  );
  const of = (channel: Entity, change: ContractChange["change"], detail?: string): ContractChange => ({
    kind: "channel",
    name: channel.name,
    change,
    breaking: change !== "added",
    detail,
    ...placeOf(channel),
    users: codeAround(graphWith(comparison, change), channel, "listens", "publishes"),
  });
  const isPublished = (graph: Graph, channel: Entity): boolean => codeAround(graph, channel, "publishes").length > 0;
  return [
    ...removed.map((channel) => of(channel, "removed")),
    ...added.map((channel) => of(channel, "added")),
    ...kept
      .filter(([old, now]) => isPublished(base.graph, old) && !isPublished(head.graph, now))
      .map(([, now]) => of(now, "changed", "nothing here publishes to it any more")),
  ];
}

/** A setting counts where code reads it. Only one that must now be given can stop a deployment. */
export function settingChanges(comparison: Comparison): ContractChange[] {
  const [olds = [], news = []] = [comparison.base, comparison.head].map(({ graph }) =>
    entitiesOf(graph, "env").filter((setting) => codeAround(graph, setting, "reads").length > 0),
  );
  const { removed, added, kept } = pairBy(olds, news, ({ id }) => id);
  const of = (setting: Entity, change: ContractChange["change"]): ContractChange => {
    const breaking = change !== "removed" && setting.required === true;
    return {
      kind: "setting",
      name: setting.name,
      change,
      breaking,
      // The read may be guarded, or never run.
      possible: breaking || undefined,
      detail: breaking ? "it is read with no default, which fails where it is not set" : undefined,
      ...placeOf(setting),
      users: codeAround(graphWith(comparison, change), setting, "reads"),
    };
  };
  const { head, changedFiles } = comparison;
  const doubt = once((): Partial<ContractChange> => {
    const readers = new Set(head.graph.computedSettings?.map(({ file }) => file));
    const reader = changedFiles.find(({ path }) => readers.has(path));
    return reader ? { possible: true, detail: `${quote(reader.path)} may read it by a computed name` } : {};
  });
  return [
    ...removed.map((setting) => ({ ...of(setting, "removed"), ...doubt() })),
    ...added.map((setting) => of(setting, "added")),
    ...kept.filter(([old, now]) => now.required && !old.required).map(([, now]) => of(now, "changed")),
  ];
}
