import type { Fallback } from "../../model/grounding.ts";
import type { Code, Site } from "../../model/linked.ts";
import type { Place } from "../../model/services.ts";
import { type Pick, pickText, type TextPick } from "../picks.ts";
import { settledTexts, textsOf } from "../read-text.ts";
import { tablesInSql } from "../readers/sql.ts";
import { changesInSql } from "../readers/sql-schema.ts";
import type { Emit } from "../rule.ts";
import { placeOf } from "../rules/shared/conventions.ts";
import { type Access, type Actor, fileOf, isSite, type Node, type Sighting } from "../sightings.ts";
import type { ColumnShape, SchemaChange } from "../table-shapes.ts";
import { isWhole, plain, type Text, type Textual } from "../text.ts";

/** The call declares a table, and its result or the class that it decorates is the model. */
export const table =
  ({ name, columns }: { name: TextPick; columns?: Pick<ColumnShape<Node>[]> }): Emit<Site> =>
  (site) => {
    const code = site.decorates ?? (site.owner?.kind === "constant" ? site.owner : undefined);
    return textsOf(pickText(name, site)).map((text) => ({
      is: "table",
      name: text,
      models: [site.decorates ?? site],
      code,
      columns: columns?.(site),
    }));
  };

/** A class is the model of the table that it names, or else of the one that the framework's convention gives. */
export function modelTable(
  code: Code,
  named: Textual,
  conventional?: string,
  columns?: ColumnShape<Node>[],
): Sighting[] {
  const given = textsOf(named);
  const names = given.length > 0 || !conventional ? given : [plain(conventional, "conventional-name")];
  return names.map((name) => ({ is: "table", name, models: [code], code, columns }));
}

/** The call reads or writes the tables of some models. */
export const access =
  (mode: Access["mode"], models: Pick<Node[]>): Emit<Site> =>
  (site) => [{ is: "access", mode, table: { models: models(site) }, by: site }];

/** The call reads or writes a table that it names. */
export const accessByName =
  (mode: Access["mode"], name: TextPick): Emit<Site> =>
  (matched) =>
    settledTexts(matched, (site) => textsOf(pickText(name, site)), isWhole).map(({ site, text }) => ({
      is: "access",
      mode,
      table: { name: text },
      by: site,
      at: { file: site.blame.file.path, line: site.blame.line },
    }));

/** What some SQL does to the schema, all of it at one place. */
export const changesAt = (text: Text, at: Place): SchemaChange[] => changesInSql(text.value, () => at);

/** Outside a migration, what is dropped is about to be made again, or was only made for a while. */
function statementChanges(text: Text, by: Actor): Sighting[] {
  const { path } = fileOf(by);
  const inMigration = /migrat/i.test(path);
  const owner = (isSite(by) ? by.owner?.name : "name" in by && by.name) || "";
  if (inMigration && /^(down|revert|rollback|undo)/i.test(owner)) return [];
  const at = isSite(by) ? placeOf(by.blame) : { file: path, line: "line" in by ? by.line : 1 };
  const changes = changesAt(text, at)
    .filter(({ does }) => inMigration || does !== "drop")
    .map((change) => ({ ...change, fallbacks: doubtsOf(text) }));
  return changes.length > 0 ? [{ is: "migration", form: "statement", changes }] : [];
}

/** Whichever of several statements runs, each names its own tables. */
const doubtsOf = ({ fallbacks }: Text): Fallback[] => fallbacks.filter((each) => each !== "several-values");

/** What some SQL creates, reads and writes. */
export const sqlSightings = (text: Text, by: Actor): Sighting[] => [
  ...statementChanges(text, by),
  ...tablesInSql(text.value).map(
    ({ action, name }): Sighting => ({
      is: "access",
      mode: action,
      table: { name: plain(name, ...doubtsOf(text)) },
      by,
    }),
  ),
];

const namesItsTables = (text: Text): boolean => {
  if (isWhole(text)) return true;
  const changed = changesAt(text, { file: "", line: 1 }).map(({ table }) => table);
  const names = [...tablesInSql(text.value).map(({ name }) => name), ...changed];
  return names.length > 0 && names.every((name) => isWhole(plain(name)));
};

/** "Select one from choices" is English too. Where the receiver is not known to be a driver, the text must not be. */
const UNMISTAKABLE_SQL = /\b(FROM|INTO|UPDATE|TABLE)\b|[*=(]/;

/** The call is given SQL. */
export const sql =
  (text: TextPick): Emit<Site> =>
  (matched) =>
    settledTexts(matched, (site) => textsOf(pickText(text, site)), namesItsTables)
      .filter(({ site, text }) => site.paths.length > 0 || UNMISTAKABLE_SQL.test(text.value))
      .flatMap(({ site, text }) =>
        sqlSightings(text, site.decorates ?? site).map((each) => ({
          ...each,
          at: { file: site.blame.file.path, line: site.blame.line },
        })),
      );

/** The call connects to a product, named as `PRODUCTS` names it. */
export const store =
  (product: string): Emit<Site> =>
  (site) => [{ is: "store", product, by: site }];

export const schema: Emit<Code> = (code) => [{ is: "schema", code }];
