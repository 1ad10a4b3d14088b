import { by, groupBy } from "../model/collections.ts";
import type { Inline, Use } from "../model/facts.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { symbolId } from "../model/ids.ts";
import type { Entity, Unit } from "./program.ts";

type Position = Pick<Use, "line" | "column">;

const spanOf = (entity: Entity): Inline => entity.declaration.inline as Inline;

export function contains({ line, column, endLine, endColumn }: Inline, at: Position): boolean {
  const startsBefore = line < at.line || (line === at.line && column <= at.column);
  return startsBefore && (at.line < endLine || (at.line === endLine && at.column < endColumn));
}

/** The symbol that a use stands in: a named inline function, unless a symbol within that is nearer. */
export function ownerOf(unit: Unit, use: Position & Pick<Use, "owner">): Entity | undefined {
  const inline = unit.named?.findLast((entity) => spanOf(entity).owner === use.owner && contains(spanOf(entity), use));
  return inline ?? unit.entities[use.owner ?? -1];
}

const inSourceOrder = by<[Entity, string]>(
  ([entity]) => spanOf(entity).line,
  ([entity]) => spanOf(entity).column,
);

/** Gives functions that are written in place ids made of what they handle, which hold while the code around them moves. */
export function nameInlineFunctions(names: [Entity, string][]): SymbolRecord[] {
  const inline = names.filter(([entity]) => !entity.id && entity.declaration.inline);
  return [...groupBy(inline, ([entity]) => entity.unit)].flatMap(([unit, own]) => {
    const taken = new Set(unit.entities.map((entity) => entity.id));
    return own.sort(inSourceOrder).map(([entity, name]): SymbolRecord => {
      const span = spanOf(entity);
      const parent = ownerOf(unit, span)?.id;
      const plain = parent ? `${parent}.${name}` : symbolId(unit.path, name);
      entity.id = plain;
      for (let order = 2; taken.has(entity.id); order++) entity.id = `${plain}~${order}`;
      taken.add(entity.id);
      unit.named = [...(unit.named ?? []), entity];
      const parameters = (entity.declaration.parameters ?? []).filter(({ rest }) => !rest).map((each) => each.name);
      return {
        id: entity.id,
        name,
        kind: "function",
        file: unit.path,
        line: span.line,
        startLine: span.line,
        endLine: span.endLine,
        parent,
        signature: `(${parameters.join(", ")})`,
        exported: false,
        signatureHash: "",
        bodyHash: span.hash,
      };
    });
  });
}
