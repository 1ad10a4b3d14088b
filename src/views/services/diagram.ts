import type { Graph } from "../../model/graph.ts";
import { drawWhole } from "../shared/system/draw.ts";
import { type SystemGraph, systemOf } from "../shared/system/system.ts";
import type { ServiceMap } from "./schema.ts";

/** Some units, with their own arrows and whatever those lead to. */
function around({ units, arrows }: SystemGraph, ids: string[]): SystemGraph {
  const own = arrows.filter(({ from, to }) => ids.includes(from) || ids.includes(to));
  const near = new Set([...ids, ...own.flatMap(({ from, to }) => [from, to])]);
  return { units: units.filter(({ id }) => near.has(id)), arrows: own };
}

/** The whole system, each of its groups opened, and each of its parts among its neighbours. */
export function drawServices(graph: Graph): Pick<ServiceMap, "diagram" | "closeUps"> {
  const system = systemOf(graph);
  const diagram = drawWhole(system);
  const opened = (diagram.groups ?? []).flatMap(({ id, members }) => {
    const part = around(system, members);
    const inner = { ...part, units: part.units.map((unit) => ({ ...unit, isWayIn: members.includes(unit.id) })) };
    const drawn = drawWhole(inner);
    // A group too large to open is left to its list of members.
    return drawn.nodes.some((node) => members.includes(node.id)) ? { id, diagram: drawn } : [];
  });
  const focused = system.units.flatMap(({ id }) => {
    const part = around(system, [id]);
    return part.arrows.length > 0 && part.units.length < system.units.length
      ? { id, diagram: drawWhole(part, id) }
      : [];
  });
  return { diagram, closeUps: [...opened, ...focused] };
}
