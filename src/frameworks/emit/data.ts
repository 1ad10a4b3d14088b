import { by as inOrderOf } from "../../model/collections.ts";
import type { Fallback } from "../../model/grounding.ts";
import type { Code, Site } from "../../model/linked.ts";
import type { Place } from "../../model/services.ts";
import { type Actor, type Detection, fileOf, isSite, type Node, placeOf, type TableAccess } from "../detections.ts";
import { chainOf, type Pick, pickText, type TextPick } from "../picks.ts";
import { settledTexts, textsOf } from "../read-text.ts";
import { tablesInSql } from "../readers/sql.ts";
import { changesInSql } from "../readers/sql-schema.ts";
import type { Emit } from "../rule.ts";
import type { ColumnShape, SchemaChange } from "../table-shapes.ts";
import { HOLE, isWhole, plain, saysSomething, type Text, type Textual } from "../text.ts";
import { accessesOfQuery } from "./handed.ts";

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
): Detection[] {
  const given = textsOf(named);
  const names = given.length > 0 || !conventional ? given : [plain(conventional, "conventional-name")];
  return names.map((name) => ({ is: "table", name, models: [code], code, columns }));
}

/** The call reads or writes the tables of some models. */
export const access =
  (mode: TableAccess["mode"], models: Pick<Node[]>): Emit<Site> =>
  (site) => [{ is: "access", mode, table: { models: models(site) }, by: site }];

type TextReader = (site: Site) => Text[];

/**
 * What a call does with a text, for whoever settles that text: the call's own function, one that passes it in, or one that
 * picks the object whose field holds the table's name.
 */
function withText(
  matched: Site,
  read: TextReader,
  isUsable: (text: Text) => boolean,
  detectionsOf: (text: Text, site: Site) => Detection[],
): Detection[] {
  const settled = settledTexts(matched, read, isUsable);
  const found = settled.flatMap(({ site, text }) =>
    detectionsOf(text, site).map((each) => ({ ...each, at: placeOf(site.blame) })),
  );
  const isSettled = ({ text }: { text: Text }): boolean => isUsable(text) && text.fallbacks.length === 0;
  const mode = found.find((each) => each.is === "access")?.mode;
  if (!mode || !matched.owner?.parent || settled.every(isSettled)) return found;
  const handed = accessesOfQuery(matched, {
    mode,
    read: (site) => (read(site).every(isUsable) ? read(site).flatMap((text) => detectionsOf(text, site)) : []),
  });
  return handed.some((each) => each.is === "access" && "name" in each.table) ? handed : found;
}

/** The call reads or writes a table that it names. */
export const accessByName =
  (mode: TableAccess["mode"], name: TextPick): Emit<Site> =>
  (matched) =>
    withText(
      matched,
      (site) => textsOf(pickText(name, site)),
      isWhole,
      (text, by) => [{ is: "access", mode, table: { name: text }, by }],
    );

/** What some SQL does to the schema, all of it at one place. */
export const changesAt = (text: Text, at: Place): SchemaChange[] => changesInSql(text.value, () => at);

/** Outside a migration, what is dropped is about to be made again, or was only made for a while. */
function statementChanges(text: Text, by: Actor): Detection[] {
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
export const sqlDetections = (text: Text, by: Actor): Detection[] => [
  ...statementChanges(text, by),
  ...tablesInSql(text.value).map(
    ({ action, name }): Detection => ({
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

const BUILDER_CALL = /^(append|appendline|writestring|push_str|push)$/i;

/** What a function has added to a builder or a list by the time of a call. Branches may leave any of it out. */
function piecesBefore({ owner, line }: Site): Text[] {
  const added =
    owner?.sites.filter((each) => each.line <= line && BUILDER_CALL.test(each.name) && each.args.length === 1) ?? [];
  const pieces = added
    .toSorted(
      inOrderOf(
        (each) => each.line,
        (each) => chainOf(each).length,
      ),
    )
    .map(({ args }) => textsOf(args[0])[0]?.value ?? HOLE);
  return pieces.length > 0 ? [plain(pieces.join(" "), "partial-text")] : [];
}

/** A library's own statement, as apart from a text, was read where it was made. */
const mayBeText = (given: Textual): boolean =>
  [given ?? []]
    .flat()
    .every(
      (each) =>
        typeof each === "object" &&
        "paths" in each &&
        !each.code &&
        !each.entries &&
        !each.instanceOf &&
        each.paths.every((path) => /(str|string|join|read\w*)\(\)$/i.test(path)),
    );

/** The call is given SQL. */
export const sql =
  (pick: TextPick): Emit<Site> =>
  (matched) =>
    withText(
      matched,
      (site) => textsOf(pickText(pick, site)),
      namesItsTables,
      (text, site) => {
        const [by, isTraced] = [site.decorates ?? site, site.paths.length > 0];
        if (saysSomething(text)) return isTraced || UNMISTAKABLE_SQL.test(text.value) ? sqlDetections(text, by) : [];
        if (!isTraced || !mayBeText(pickText(pick, site))) return [];
        const built = piecesBefore(site).flatMap((pieces) => sqlDetections(pieces, by));
        return built.length > 0
          ? built
          : [{ is: "access", mode: "reads", table: { untold: `${site.name}({})`, mayWrite: true }, by }];
      },
    );

/** The call connects to a product, named as `PRODUCTS` names it. */
export const store =
  (product: string): Emit<Site> =>
  (site) => [{ is: "store", product, by: site }];

export const schema: Emit<Code> = (code) => [{ is: "schema", code }];
