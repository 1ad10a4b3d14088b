import type { IndexedGraph } from "../../graph/indexed.ts";
import type { Passage } from "./network.ts";

/**
 * Whether the tables beyond a passage are most likely those of other code. To name a handler, as in making a link to it,
 * doesn't run it. And where a method does the work itself, each subclass's own version is for that subclass's table.
 */
export function isDetour({ kind, edge, to }: Passage, index: IndexedGraph): boolean {
  if (kind === "reference") return index.relationsTo(to).some((relation) => relation.kind === "routes-to");
  // An abstract method at most raises an error.
  return (
    kind === "override" &&
    index.edgesFrom(edge.to).some((each) => each.kind === "call" && !/Error$|Exception$/.test(each.name ?? ""))
  );
}
