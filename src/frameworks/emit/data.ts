import type { Code, Site } from "../../model/linked.ts";
import { type Pick, pickText, type TextPick } from "../picks.ts";
import { settledTexts, textsOf } from "../read-text.ts";
import { tablesInSql } from "../readers/sql.ts";
import type { Emit } from "../rule.ts";
import { type Access, type Actor, fileOf, isSite, type Node, type Sighting } from "../sightings.ts";
import { doubted, isWhole, plain, type Text, type Textual } from "../text.ts";

/** The call declares a table, and its result or the class that it decorates is the model. */
export const table =
  ({ name }: { name: TextPick }): Emit<Site> =>
  (site) => {
    const code = site.decorates ?? (site.owner?.kind === "constant" ? site.owner : undefined);
    return textsOf(pickText(name, site)).map((text) => ({
      is: "table",
      name: text,
      models: [site.decorates ?? site],
      code,
    }));
  };

/** A class is the model of the table that it names, or else of the one that the framework's convention gives. */
export function modelTable(code: Code, named: Textual, conventional?: string): Sighting[] {
  const given = textsOf(named);
  const names = given.length > 0 || !conventional ? given : [plain(conventional, "conventional-name")];
  return names.map((name) => ({ is: "table", name, models: [code], code }));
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

/** What some SQL creates, reads and writes. */
export function sqlSightings(text: Text, by: Actor): Sighting[] {
  const inMigration = /migrat/i.test(fileOf(by).path);
  const undoes =
    inMigration && /^(down|revert|rollback|undo)/i.test((isSite(by) ? by.owner?.name : "name" in by && by.name) || "");
  return tablesInSql(text.value).flatMap(({ action, name }): Sighting[] => {
    const named = doubted(plain(name), ...text.fallbacks.filter((each) => each !== "several-values"));
    const changesSchema = action !== "reads" && action !== "writes";
    if (action === "alters" || (changesSchema && undoes)) return [];
    if (action === "drops") return inMigration ? [{ is: "table", name: named, dropped: true }] : [];
    return [
      action === "creates" ? { is: "table", name: named } : { is: "access", mode: action, table: { name: named }, by },
    ];
  });
}

const namesItsTables = (text: Text): boolean => {
  const found = tablesInSql(text.value);
  return isWhole(text) || (found.length > 0 && found.every(({ name }) => isWhole(plain(name))));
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
