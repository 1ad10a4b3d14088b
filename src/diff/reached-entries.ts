import { dependentsOf } from "../graph/dependents.ts";
import { indexed } from "../graph/indexed.ts";
import { by, groupBy } from "../model/collections.ts";
import type { ReachedEntry } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import { certaintyOf } from "../model/services.ts";
import type { ImpactStart } from "./impact.ts";

/** The screens and endpoints that lead to a change: by certain edges at any distance, and by others within `depth`. */
export function findReachedEntries(graph: Graph, starts: ImpactStart[], depth: number): ReachedEntry[] {
  const { entity, file, symbol, isTest } = indexed(graph);
  const entries = [
    ...graph.roles.flatMap(({ role, label, target }) =>
      role === "screen" && label ? { kind: "screen" as const, name: label, code: target, sure: true } : [],
    ),
    ...graph.relations.flatMap((relation) => {
      const { kind, from, to } = relation;
      const name = kind === "routes-to" && entity(from)?.name;
      // A file stands for all its inline handlers, of which only some may be reached.
      const sure = Boolean(name) && certaintyOf(relation) === "certain" && symbol(to) !== undefined;
      return name ? { kind: "endpoint" as const, name, code: to, sure } : [];
    }),
  ];
  // Generated code changes because its contract did, and that change is reported separately.
  const origins = starts.filter((start) => !start.test && !file(start.file)?.generated);
  if (entries.length === 0 || origins.length === 0) return [];

  const dependents = dependentsOf(graph);
  const [surely, nearby] = [dependents.spread(origins, { certainOnly: true }), dependents.spread(origins, { depth })];
  const found = entries
    .flatMap(({ kind, name, code, sure }): ReachedEntry[] => {
      const node = surely.get(code) ?? nearby.get(code);
      return node && !isTest(code) ? [{ kind, name, depth: node.depth, certain: sure && surely.has(code) }] : [];
    })
    .sort(
      by(
        ({ certain }) => Number(!certain),
        (each) => each.depth,
        ({ name }) => name,
      ),
    );
  return [...groupBy(found, ({ kind, name }) => `${kind} ${name}`).values()].flatMap(([nearest]) => nearest ?? []);
}
