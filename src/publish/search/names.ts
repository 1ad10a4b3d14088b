import { shorten } from "../../analysis/wording.ts";
import { append, by, groupBy } from "../../model/collections.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { idInFile } from "../../model/ids.ts";
import { nameKey } from "../../model/search/spelling.ts";
import { entityStanding, moduleStanding, symbolStanding } from "../../model/search/standing.ts";
import { type Entity, screensAmong } from "../../model/services.ts";
import type { DeclarationRow, EntityRow, ModuleRow, ScreenRow, SearchIndex } from "../../site/search/format.ts";
import type { Module } from "../../views/modules/schema.ts";
import type { ServiceMap } from "../../views/services/schema.ts";

const LONGEST_DETAIL = 100;

/** The names of an atlas, collected one module at a time. */
export class NameTable {
  readonly summaries: string[] = [];
  private readonly modules: ModuleRow[] = [];
  private readonly byName = new Map<string, DeclarationRow[]>();

  add({ file, summary, symbols, incoming, components, category = "", tags = [] }: Module): void {
    const module = this.modules.length;
    const uses = groupBy(incoming, (edge) => edge.to);
    const standing = moduleStanding(file, uses.get(file.path)?.length ?? 0);
    this.modules.push([file.path, standing, file.lines, file.language, components[0] ?? "", category, tags.join(" ")]);
    this.summaries.push(shorten(summary.replaceAll("`", ""), LONGEST_DETAIL));
    for (const symbol of symbols) {
      const standing = symbolStanding(symbol, file, uses.get(symbol.id)?.length ?? 0);
      append(this.byName, symbol.name, [module, symbol.kind, standing, ...aroundName(symbol)]);
    }
  }

  finish(services?: ServiceMap): {
    index: Omit<SearchIndex, "phraseShards" | "hasSource">;
    declarations: DeclarationRow[][];
  } {
    const named = [...this.byName]
      .map(([name, rows]) => ({ name, key: nameKey(name), rows: rows.sort(by(([, , standing]) => -standing)) }))
      .sort(
        by(
          ({ key }) => key,
          ({ name }) => name,
        ),
      );
    const positions = new Map(this.modules.map(([path], at) => [path, at]));
    const screens = screensAmong(services?.roles ?? []).flatMap(({ label, target, targetFile }): ScreenRow[] => {
      const module = positions.get(targetFile);
      return module === undefined ? [] : [[label, module, idInFile(target, targetFile)]];
    });
    return {
      index: {
        names: named.map(({ name }) => name),
        standings: named.map(({ rows }) => rows[0]?.[2] ?? 0),
        modules: this.modules,
        entities: (services?.entities ?? []).map(entityRowOf),
        screens,
      },
      declarations: named.map(({ rows }) => rows),
    };
  }
}

/** The name is stored once, so a declaration holds only the rest of its id. */
function aroundName({ id, file, name }: SymbolRecord): [owner: string, ending?: string | null] {
  const own = idInFile(id, file);
  const at = own.lastIndexOf(name);
  if (at < 0) return [own, null];
  return own.endsWith(name) ? [own.slice(0, at)] : [own.slice(0, at), own.slice(at + name.length)];
}

export const serviceNameOf = ({ service = "" }: Entity): string => service.slice(service.indexOf(":") + 1);

function entityRowOf(entity: Entity): EntityRow {
  const { id, kind, name, summary, technology } = entity;
  const detail = summary || [technology, serviceNameOf(entity)].filter(Boolean).join(", ");
  return [id, name, entityStanding(kind), shorten(detail, LONGEST_DETAIL)];
}
