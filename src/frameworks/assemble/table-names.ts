import { groupBy, unique } from "../../model/collections.ts";
import type { Grounding } from "../../model/grounding.ts";
import { type Place, tableKey } from "../../model/services.ts";
import type { SavedDetection } from "../saved-detections.ts";
import { doubted, edited, HOLE, isWhole } from "../text.ts";
import type { Draft, Drafts } from "./drafts.ts";
import type { Home } from "./homes.ts";
import type { Stores } from "./stores.ts";

/** Fills in the names that a base class computes, by the spelling that most migrations and foreign keys bear out. */
export function withComputedNames<Table extends SavedDetection<"table">>(tables: Table[]): Table[] {
  const computed = tables.flatMap(({ name, spellings }) => (spellings && !isWhole(name) ? [spellings] : []));
  if (computed.length === 0) return tables;
  const named = tables.flatMap(({ name, columns = [] }) => [
    name.value,
    ...columns.flatMap(({ references }) => references?.table ?? []),
  ]);
  const known = new Set(named.map((name) => name.replace(/^.*\./, "")));
  const counts = (computed[0] ?? []).map(
    (_, style) => computed.filter((spellings) => known.has(spellings[style] ?? "")).length,
  );
  const style = counts.findIndex((count) => count > 0 && count === Math.max(...counts));
  return tables.map((table) => {
    const spelling = table.spellings?.[style];
    if (spelling === undefined || !/(^|\.)\0$/.test(table.name.value)) return table;
    return {
      ...table,
      name: doubted(
        edited(table.name, (value) => value.replace(HOLE, spelling)),
        "conventional-name",
      ),
    };
  });
}

/** Gives tables their ids. Namesakes are one table, unless services that share no database each declare one. */
export class Tables {
  private readonly owners = new Map<string, Home[]>();

  constructor(
    declared: SavedDetection<"table">[],
    private readonly drafts: Drafts,
    private readonly stores: Stores,
  ) {
    const withModels = new Set(declared.flatMap(({ code, at }) => (code ? drafts.homes.of(at.file) : [])));
    for (const [key, tables] of groupBy(declared, ({ name }) => tableKey(name.value))) {
      const inCode = tables.filter(({ at }) => !at.file.endsWith(".sql") || drafts.homes.of(at.file).folder !== "");
      // A project of migrations alone builds the tables of another project's models.
      const isForOthers = ({ at, technology }: SavedDetection<"table">): boolean =>
        !withModels.has(drafts.homes.of(at.file)) && tables.some((each) => each.code && each.technology === technology);
      const homes = unique(inCode.filter((table) => !isForOthers(table)).map(({ at }) => drafts.homes.of(at.file)));
      this.owners.set(
        key,
        homes.filter(
          (home, at) => homes.findIndex((other) => other === home || stores.shareDatabase(home, other)) === at,
        ),
      );
    }
  }

  isDeclared(name: string): boolean {
    return this.owners.has(tableKey(name));
  }

  /** The declared table that a name with holes most likely is: `users` for `FROM users` with a clause put in after it. */
  completionOf(name: string): string | undefined {
    const known = tableKey(name.replace(/^\0\.?|\0$/g, ""));
    const isRival = (key: string): boolean =>
      key !== known &&
      ((name.endsWith("\0") && key.startsWith(known)) || (/^\0(?!\.)/.test(name) && key.endsWith(known)));
    return this.owners.has(known) && ![...this.owners.keys()].some(isRival) ? known : undefined;
  }

  /** Which table a name means to some service. Any spelling of one table has one `mergeKey`. */
  identify(name: string, home: Home | undefined): Required<Pick<Draft, "id" | "mergeKey">> & Pick<Draft, "service"> {
    const key = tableKey(name);
    const owners = this.owners.get(key) ?? [];
    const own = home && owners.find((each) => each === home || this.stores.shareDatabase(each, home));
    // A service that is known to use other databases only means a namesake of its own.
    const isApart = home && !own && owners.length > 0 && owners.every((each) => this.stores.areApart(each, home));
    const owner = isApart ? home : owners.length > 1 ? own : undefined;
    const scope = owner ? `${owner.name}:` : "";
    const service = (owner ?? (owners.length === 1 ? owners[0] : undefined))?.id;
    return { id: `table:${scope}${name}`, mergeKey: `table:${scope}${key}`, service };
  }

  /** Adds one source's word on a table, as seen from some service. */
  draft(name: string, home: Home | undefined, at: Place, grounding: Grounding, declaredWith?: string): Draft {
    const draft: Draft = {
      ...this.identify(name, home),
      kind: "table",
      name,
      technology: declaredWith,
      seenAt: [at],
      grounding,
      mention: declaredWith === undefined,
    };
    this.drafts.entity(draft);
    return draft;
  }

  /** Adds a mention of a table, and gives its id. */
  add(name: string, home: Home | undefined, at: Place, grounding: Grounding): string {
    return this.draft(name, home, at, grounding).id;
  }
}
