import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { memoize, unique } from "../../model/collections.ts";
import type { ContractChange } from "../../model/diff.ts";
import { type Column, type Entity, tableKey } from "../../model/services.ts";
import type { Comparison, DiffSide } from "../comparison.ts";
import { codeAround, entitiesOf, graphWith, pairBy, placeOf, usersOfSymbols, writtenCode } from "./entities.ts";

/** The code that uses a column's field in a model, or that queries its table and spells its name. */
function columnUsersIn({ graph, textOf }: DiffSide): (table: Entity, column: Column) => string[] {
  const linesOf = memoize((file: string) => textOf(file).toLowerCase().split("\n"));
  const wordsOf = memoize((id: string) => {
    const symbol = indexed(graph).symbol(id);
    const lines = symbol ? linesOf(symbol.file).slice(symbol.startLine - 1, symbol.endLine) : [];
    return new Set(lines.join("\n").match(/[\p{L}\p{N}_]+/gu));
  });
  return (table, { name, fields = [] }) =>
    unique([
      ...writtenCode(graph, codeAround(graph, table, "reads", "writes")).filter((id) =>
        wordsOf(id).has(name.toLowerCase()),
      ),
      ...usersOfSymbols(graph, fields),
    ]);
}

const spelling = (type: string): string => type.toLowerCase().replace(/\s+/g, "");

/** A longer type, such as `varchar(80)` for `varchar(40)`, breaks nothing. */
function isWidened(before: string, after: string): boolean {
  const [old, now] = [before, after].map((type) => /^(.*)\((\d+)\)$/.exec(spelling(type)));
  return Boolean(old && now && old[1] === now[1] && Number(now[2]) > Number(old[2]));
}

/** A type or a nullability that one state does not give is not compared. */
function differenceOf(old: Column, now: Column): Pick<ContractChange, "breaking" | "detail"> | undefined {
  const details: string[] = [];
  let breaking = false;
  if (old.type && now.type && spelling(old.type) !== spelling(now.type)) {
    details.push(`was ${quote(old.type)}, now ${quote(now.type)}`);
    breaking = !isWidened(old.type, now.type);
  }
  if (old.nullable !== undefined && now.nullable !== undefined && old.nullable !== now.nullable) {
    details.push(now.nullable ? "it may now be null" : "it may no longer be null");
    breaking ||= !now.nullable;
  }
  return details.length > 0 ? { breaking, detail: details.join("; ") } : undefined;
}

export function tableChanges(comparison: Comparison): ContractChange[] {
  const { base, head } = comparison;
  // A table that queries only name has no technology, and is not declared here.
  const [olds = [], news = []] = [base, head].map(({ graph }) =>
    entitiesOf(graph, "table").filter(({ technology }) => technology !== undefined),
  );
  const tables = pairBy(
    olds,
    news,
    ({ id }) => id,
    ({ name }) => tableKey(name),
  );
  const whole = (table: Entity, change: "added" | "removed"): ContractChange => {
    const graph = graphWith(comparison, change);
    const users = writtenCode(graph, codeAround(graph, table, "reads", "writes"));
    return { kind: "table", name: table.name, change, breaking: change === "removed", ...placeOf(table), users };
  };

  const [usersBefore, usersNow] = [columnUsersIn(base), columnUsersIn(head)];
  const ofColumn = (table: Entity, column: Column, change: ContractChange["change"]): ContractChange => ({
    kind: "column",
    name: `${table.name}.${column.name}`,
    change,
    breaking: change === "removed",
    possible: column.conventional,
    file: column.file,
    line: column.line,
    users: (change === "removed" ? usersBefore : usersNow)(table, column),
  });

  return [
    ...tables.removed.map((table) => whole(table, "removed")),
    ...tables.added.map((table) => whole(table, "added")),
    ...tables.kept.flatMap(([before, after]) => {
      if (!before.columns || !after.columns) return [];
      const { removed, added, kept } = pairBy(before.columns, after.columns, ({ name }) => name.toLowerCase());
      return [
        ...removed.map((column) => ofColumn(before, column, "removed")),
        ...added.map((column) => ({
          ...ofColumn(after, column, "added"),
          detail: column.nullable === false ? "it may not be null" : undefined,
        })),
        ...kept.flatMap(([old, now]) => {
          const difference = differenceOf(old, now);
          return difference ? { ...ofColumn(after, now, "changed"), ...difference } : [];
        }),
      ];
    }),
  ];
}
