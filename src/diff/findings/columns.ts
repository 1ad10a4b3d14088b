import { asColumn, escaped, type QuotedText, STATEMENT, textsOf } from "../../analysis/query-texts.ts";
import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize } from "../../model/collections.ts";
import { isAtLeast } from "../../model/grounding.ts";
import { looseName } from "../../model/operations.ts";
import { type Column, type Entity, type Place, type Relation, tableKey } from "../../model/services.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";

const SCHEMA_CHANGE = /\b(alter|create)\s+table\b/i;

/** A piece of a query that is put together: the column in backticks, after its table, or before an operator. */
const inFragment = (name: string): RegExp =>
  new RegExp(
    `\`${escaped(name)}\`|\\b${escaped(name)}"?\\s*([=<>]|!=|\\s(IN|IS|LIKE|ASC|DESC)\\b)|^(\\w+\\.)?${escaped(name)}$`,
  );

interface ColumnMention extends Place {
  who: string;
  sure: boolean;
}

function queriesNaming(
  comparison: Comparison,
  table: Entity,
  { name }: Column,
  texts: (id: string) => QuotedText[],
): ColumnMention[] {
  const { relationsTo, relationsFrom, entity, isTest } = indexed(comparison.head.graph);
  const isAccess = ({ kind, codeFile }: Relation): boolean => codeFile !== undefined && /^(reads|writes)$/.test(kind);
  const [column, fragment] = [asColumn(name), inFragment(name)];
  const bare = (each: Entity): string => escaped(each.name.replace(/^.*\./, ""));
  const tableIn = (text: string, each: Entity): boolean => new RegExp(`\\b${bare(each)}\\b`, "i").test(text);
  const qualified = new RegExp(`\\b${bare(table)}["\`]?\\.["\`]?${escaped(name)}\\b`, "i");
  return relationsTo(table.id).flatMap((access) => {
    if (!isAccess(access) || isTest(access.from)) return [];
    const others = relationsFrom(access.from).flatMap((each) => {
      const other = isAccess(each) && each.to !== table.id ? entity(each.to) : undefined;
      return other?.kind === "table" ? other : [];
    });
    const sharing = others.filter(({ columns }) => columns?.some((each) => looseName(each.name) === looseName(name)));
    return texts(access.from).flatMap(({ text, file, line }): ColumnMention | [] => {
      const isStatement = STATEMENT.test(text);
      const found = (isStatement ? column : fragment).exec(text);
      if (!found || SCHEMA_CHANGE.test(text) || (isStatement && !tableIn(text, table))) return [];
      const isOwn = qualified.test(text);
      if (!isOwn && sharing.some((other) => !isStatement || tableIn(text, other))) return [];
      const isAlias = new RegExp(`\\bas\\s+["\`]?${escaped(name)}\\b`, "i").test(text);
      const isAlone = isOwn || (!isAlias && !others.some((other) => tableIn(text, other)));
      return {
        who: access.from,
        file,
        line: line + text.slice(0, found.index).split("\n").length - 1,
        sure: isStatement && isAlone && isAtLeast(access.grounding.quality, "high"),
      };
    });
  });
}

/** The fields that stood for the column, are as they were, and stand for no other now. */
function fieldsNaming({ base, head, inHead }: Comparison, table: Entity, column: Column): ColumnMention[] {
  const mapped = new Set(table.columns?.flatMap(({ fields = [] }) => fields));
  const { symbol, relationsTo } = indexed(head.graph);
  const models = new Set(relationsTo(table.id).flatMap(({ kind, from }) => (kind === "implements" ? from : [])));
  return (column.fields ?? []).flatMap((id) => {
    const [old, now] = [indexed(base.graph).symbol(id), symbol(inHead(id))];
    const isSame = now && now.bodyHash === old?.bodyHash && now.signatureHash === old.signatureHash;
    if (!isSame || mapped.has(now.id) || !models.has(now.parent ?? "")) return [];
    return { who: now.id, file: now.file, line: now.line, sure: !column.conventional };
  });
}

/** Columns that are gone from a table that stands, and that a query or a model still names. */
export function removedColumns(comparison: Comparison): FindingDraft[] {
  const { base, head } = comparison;
  const tablesOf = ({ graph }: typeof base): Entity[] =>
    graph.entities.filter(({ kind, columns }) => kind === "table" && columns);
  const namesakes = groupBy(tablesOf(head), ({ name }) => tableKey(name));
  const texts = memoize((id: string) => textsOf(head.graph, head.textOf, id));
  return tablesOf(base).flatMap((old) => {
    const alike = namesakes.get(tableKey(old.name)) ?? [];
    const table = alike.find(({ id }) => id === old.id) ?? (alike.length === 1 ? alike[0] : undefined);
    if (!table) return [];
    const kept = new Set(table.columns?.map(({ name }) => name.toLowerCase()));
    return (old.columns ?? []).flatMap((column): FindingDraft[] => {
      if (kept.has(column.name.toLowerCase())) return [];
      const mentions = [...queriesNaming(comparison, table, column, texts), ...fieldsNaming(comparison, table, column)];
      const name = `${table.name}.${column.name}`;
      // What only a model declared may still be in the database, and what could not be read may still be declared.
      const wasInSchema = !column.fields?.some((id) => indexed(base.graph).symbol(id)?.file === column.file);
      const isHidden = head.graph.warnings.some(({ file }) => file === column.file);
      return [...groupBy(mentions, ({ file }) => file).values()].map((group) => {
        const { who, file, line, sure } = group.find((each) => each.sure) ?? (group[0] as ColumnMention);
        return {
          rule: "removed-column",
          file,
          line,
          message: `The column ${quote(name)} was removed, but ${quote(who)} still names it.`,
          identity: `${file}\0${name}`,
          doubtful: !sure || isHidden || !(wasInSchema || column.fields?.includes(who)),
        };
      });
    });
  });
}
