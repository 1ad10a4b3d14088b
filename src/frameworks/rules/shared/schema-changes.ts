import type { Place } from "../../../model/services.ts";
import type { Sighting } from "../../sightings.ts";
import type { Text } from "../../text.ts";

/** One step of a migration. A renaming does both. */
export interface SchemaChange {
  drops?: Text;
  creates?: Text;
  at: Place;
}

/** The tables that stand once these steps have run, in this order. */
export function standingTables(changes: SchemaChange[]): (Sighting & { is: "table"; at: Place })[] {
  const standing = new Map<string, Sighting & { is: "table"; at: Place }>();
  for (const { drops, creates, at } of changes) {
    if (drops) standing.delete(drops.value);
    if (creates && !standing.has(creates.value)) standing.set(creates.value, { is: "table", name: creates, at });
  }
  return [...standing.values()];
}
