import { groupBy } from "../model/collections.ts";
import type { Listing } from "../model/facts.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { symbolId } from "../model/ids.ts";
import type { Entity, Unit } from "./program.ts";

interface Listed {
  entity: Entity;
  listing: Listing;
  /** What comes before the name in the id, with no last dot. */
  outer: string;
  qualified: string;
}

const dotted = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(".");

/** Gives each listed declaration of a file its id, and returns their records. */
export function listSymbols(unit: Unit): SymbolRecord[] {
  const listed = new Map<number, Listed>();
  for (const [index, entity] of unit.entities.entries()) {
    const { listing, name } = entity.declaration;
    if (!listing) continue;
    const outer = dotted(listed.get(listing.parent ?? -1)?.qualified, listing.qualifier);
    listed.set(index, { entity, listing, outer, qualified: dotted(outer, name) });
  }

  const namesakes = groupBy(listed.values(), (each) => each.qualified);
  const taken = new Set(namesakes.keys());
  for (const [qualified, group] of namesakes) {
    const plain = group.find((each) => !each.listing.tag) ?? group[0];
    let order = 1;
    for (const each of group) {
      let name = qualified;
      const { overloadTag } = each.listing;
      if (
        overloadTag &&
        group.some((other) => other !== each && other.listing.overloadTag && other.listing.overloadTag !== overloadTag)
      ) {
        name += overloadTag;
        while (taken.has(name)) name = `${qualified}${overloadTag}~${++order}`;
        taken.add(name);
      } else if (each !== plain) {
        const { tag } = each.listing;
        if (tag && tag !== plain?.listing.tag) name = `${qualified}~${tag}`;
        while (taken.has(name)) name = `${qualified}~${++order}`;
        taken.add(name);
      }
      each.entity.id = symbolId(unit.path, name);
    }
  }

  return [...listed.values()].map(({ entity, listing, outer }) => {
    const declaredOutside = listing.qualifier ? namesakes.get(outer)?.[0] : undefined;
    return {
      id: entity.id as string,
      name: entity.declaration.name,
      kind: entity.declaration.kind,
      file: unit.path,
      line: listing.line,
      startLine: listing.startLine,
      endLine: listing.endLine,
      parent: (declaredOutside ?? listed.get(listing.parent ?? -1))?.entity.id,
      signature: listing.signature,
      bareSignature: listing.bareSignature,
      doc: listing.doc,
      exported: listing.exported,
      test: listing.test,
      signatureHash: listing.signatureHash,
      bodyHash: listing.bodyHash,
      behaviour: listing.behaviour,
    };
  });
}
