import { unique } from "../../model/collections.ts";
import type { Grounding } from "../../model/grounding.ts";
import type { Place } from "../../model/services.ts";
import type { SavedNode } from "../saved-detections.ts";
import { amended, type ColumnShape } from "../table-shapes.ts";

/** What one source says of the columns of one table. */
export interface ColumnSource {
  /** A `schema` made the table; an `alteration` only changed one that was made elsewhere. */
  from: "schema" | "alteration" | "model";
  columns: ColumnShape<SavedNode>[];
  /** In small letters. */
  dropped?: ReadonlySet<string>;
  at: Place;
  grounding: Grounding;
}

export interface MergedColumn extends ColumnShape<SavedNode> {
  at: Place;
  fields: string[];
  /** The source that states its key. */
  keyed?: { at: Place; grounding: Grounding };
}

/** A naming strategy may turn `createdAt` into `created_at`. */
const looseName = (name: string): string => name.toLowerCase().replaceAll("_", "");

/**
 * The schema says which columns there are, and the models fill in what it leaves unsaid. A model adds a column of its own
 * only if no migration dropped that, and if the model states it outright or there is no schema to ask.
 */
export function mergeColumns(sources: ColumnSource[]): MergedColumn[] {
  const from = (kind: ColumnSource["from"]): ColumnSource[] => sources.filter((source) => source.from === kind);
  const hasSchema = from("schema").some(({ columns }) => columns.length > 0);
  const dropped = new Set(sources.flatMap((source) => [...(source.dropped ?? [])]).map(looseName));
  const merged = new Map<string, MergedColumn>();
  const spellings = new Map<string, string>();
  const ordered = [
    ...from("schema"),
    ...(hasSchema ? [...from("alteration"), ...from("model")] : [...from("model"), ...from("alteration")]),
  ];
  for (const source of ordered) {
    for (const column of source.columns.filter(({ name }) => name !== "" && !name.includes("\0"))) {
      const [own, loose, isModel] = [column.name.toLowerCase(), looseName(column.name), source.from === "model"];
      const key = merged.has(own) || !isModel || !hasSchema ? own : (spellings.get(loose) ?? own);
      const known = merged.get(key);
      if (!known && isModel && (dropped.has(loose) || (hasSchema && column.conventional))) continue;
      const at = column.at ?? source.at;
      const keyed = known?.keyed ?? (column.references && { at, grounding: source.grounding });
      const conventional = column.conventional && (!known || known.conventional);
      const fields = unique([...(known?.fields ?? []), column.field ?? []].flat());
      merged.set(key, { ...amended({ ...column, at }, known ?? {}), at: known?.at ?? at, conventional, fields, keyed });
      spellings.set(loose, key);
    }
  }
  const droppedLater = new Set(from("alteration").flatMap((source) => [...(source.dropped ?? [])]));
  return [...merged].flatMap(([key, column]) => (droppedLater.has(key) ? [] : column));
}
