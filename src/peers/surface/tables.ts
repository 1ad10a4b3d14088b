import { asColumn, escaped, STATEMENT, textsOf } from "../../analysis/query-texts.ts";
import { indexed } from "../../graph/indexed.ts";
import { compareText, groupBy, memoize, unique } from "../../model/collections.ts";
import { type Entity, type Relation, tableKey } from "../../model/services.ts";
import type { OfferedTable, UsedTable } from "../../model/surface.ts";
import { masked } from "../masks.ts";
import type { SurfaceInput } from "./input.ts";
import { relationsOf, siteOfRelation } from "./network.ts";

const KEYWORD =
  /^(select|from|where|and|or|not|null|is|in|as|on|join|left|right|inner|outer|insert|into|values|update|set|delete|order|group|by|having|limit|offset|asc|desc|distinct|like|between|returning|case|when|then|else|end|union|all)$/;

const bareName = ({ name }: Entity): string => name.replace(/^.*\./, "");

/** The words of a statement that stand where a column may. What is in quotes is a value, and is never kept. */
function columnWords(statement: string): string[] {
  const bare = statement.replace(/'(?:[^']|'')*'|--.*/g, "''");
  const words = unique(bare.toLowerCase().match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []);
  return words.filter((word) => !KEYWORD.test(word) && asColumn(word).test(bare));
}

export function tablesOf({ graph, textOf, source, against }: SurfaceInput): {
  offered: OfferedTable[];
  used: UsedTable[];
} {
  const { entity, isTest } = indexed(graph);
  const models = groupBy(relationsOf(graph, "implements"), ({ to }) => to);
  // A table that queries only name has no technology.
  const offered = graph.entities.flatMap((table): OfferedTable | [] => {
    const { id, kind, name, technology, columns = [], dispute, grounding } = table;
    const places = table.seenAt.filter(({ file }) => !isTest(file));
    if (kind !== "table" || technology === undefined || dispute || !places[0]) return [];
    const ofSchema = places.find(({ file }) => !models.get(id)?.some((model) => model.file === file));
    return {
      id,
      name,
      ...(ofSchema ?? places[0]),
      columns: columns.map(({ name, file, line }) => ({ name, file, line })),
      modelOnly: ofSchema ? undefined : true,
      grounding,
    };
  });

  const declared = against && new Set(against.flatMap(({ offers }) => offers.tables.map(({ name }) => tableKey(name))));
  const statementsOf = memoize((id: string) =>
    textsOf(graph, textOf, id).flatMap(({ text }) => (STATEMENT.test(text) ? text : [])),
  );
  const accessOf = (relation: Relation): UsedTable | [] => {
    const { kind, from, to, grounding } = relation;
    const table = entity(to);
    if (table?.kind !== "table" || declared?.has(tableKey(table.name)) === false) return [];
    const naming = new RegExp(`\\b${escaped(bareName(table))}\\b`, "i");
    const statements = kind === "implements" ? [] : statementsOf(from).filter((text) => naming.test(text));
    const mapped = kind === "implements" ? (table.columns ?? []).map(({ name }) => name.toLowerCase()) : [];
    const words = statements.flatMap(columnWords).filter((word) => word !== bareName(table).toLowerCase());
    return {
      ...siteOfRelation(graph, relation),
      name: table.name,
      mode: kind === "reads" || kind === "writes" ? kind : "maps",
      columns: unique([...mapped, ...(source === "embed" ? words : words.map(masked))]).sort(compareText),
      joined:
        statements.some((text) => /\bjoin\b|\bfrom\s+[\w."`]+(\s+\w+){0,2}\s*,|\(\s*select\b/i.test(text)) || undefined,
      grounding,
    };
  };
  return { offered, used: relationsOf(graph, "reads", "writes", "implements").flatMap(accessOf) };
}
