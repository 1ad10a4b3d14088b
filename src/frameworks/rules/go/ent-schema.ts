import { groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { modelTable } from "../../emit/data.ts";
import { pluralizeLastWord, singularize, snakeCase } from "../../names.ts";
import { codeOf, itemsOf, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { joinedColumns } from "../../table-shapes.ts";
import { plain } from "../../text.ts";
import type { ModelColumn } from "../shared/columns.ts";
import { wordsOf } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { type Definition, definitionsAmong, inLineOrder, modifierOf } from "../shared/migrations.ts";
import { productFiles } from "../shared/searches.ts";

export const ENT = ["entgo.io/ent", "github.com/facebook/ent"];

export const isSchema = (code: Code): boolean =>
  code.outsideBases.some((path) => ENT.some((root) => path === `${root}.Schema`));

export const schemasOf = perProgram((program: LinkedProgram) =>
  groupBy(
    productFiles(program, "go")
      .filter(({ imports }) => isFrom(imports, ENT))
      .flatMap(({ symbols }) => symbols.filter(isSchema)),
    ({ name }) => name,
  ),
);

const methodsOf = (schema: Code, name: string): Code[] => codeOf(schema.member(name));

/** The chains of calls in one of a schema's methods, and in the same of its mixins, that start in one of ent's packages. */
function definitionsIn(schema: Code, method: string, folder: string): Definition[] {
  const mixins = codeOf(methodsOf(schema, "Mixin").flatMap(({ returned }) => itemsOf(returned)));
  const sites = [...mixins, schema]
    .flatMap((each) => methodsOf(each, method))
    .flatMap((each) => inLineOrder(each.sites));
  return definitionsAmong(sites).filter(([head]) =>
    head.paths.some((path) => path.endsWith(`/schema/${folder}.${head.name}`)),
  );
}

const textAfter = (definition: Site[], modifier: string): string | undefined =>
  stringOf(modifierOf(definition, modifier)?.args[0]);

function fieldsOf(schema: Code): ModelColumn[] {
  const fields = definitionsIn(schema, "Fields", "field").flatMap((definition) => {
    const [head] = definition;
    const name = stringOf(head.args[0]);
    const nullable = modifierOf(definition, "Optional") !== undefined;
    return name
      ? {
          name: textAfter(definition, "StorageKey") ?? name,
          type: head.name,
          nullable,
          primaryKey: name === "id",
          at: placeOf(head),
        }
      : [];
  });
  return fields.some(({ primaryKey }) => primaryKey) ? fields : [{ name: "id", primaryKey: true }, ...fields];
}

export interface EntEdge {
  name: string;
  target: Code | undefined;
  /** The calls that describe this direction. */
  calls: Site[];
  /** For the back of an edge: the name of its front. */
  inverseOf?: string;
}

/** `edge.To(…).From(…)` gives both directions of an edge from a type to itself. */
export const edgesOf = (schema: Code): EntEdge[] =>
  definitionsIn(schema, "Edges", "edge")
    .filter(([head]) => /^(To|From)$/.test(head.name))
    .flatMap((definition): EntEdge[] => {
      const [head] = definition;
      const [name = "", target] = [stringOf(head.args[0]), head.args[1]?.flatMap(({ holders }) => holders).at(-1)];
      const turn = definition.findIndex((call, at) => at > 0 && call.name === "From");
      const back = definition.slice(turn);
      if (turn < 0)
        return [
          {
            name,
            target,
            calls: definition,
            inverseOf: head.name === "From" ? (textAfter(definition, "Ref") ?? "") : undefined,
          },
        ];
      return [
        { name, target, calls: definition.slice(0, turn) },
        { name: textAfter(back, "From") ?? "", target, calls: back, inverseOf: name },
      ];
    });

const isUnique = (edge: EntEdge | undefined): boolean => !!edge && !!modifierOf(edge.calls, "Unique");

/** Which side has one decides where an edge keeps its key. Without a back, an edge to another type is taken to be its only one. */
function storageOf(schema: Code, edge: EntEdge): Detection[] {
  const { name, target, calls } = edge;
  if (!target || edge.inverseOf !== undefined || modifierOf(calls, "Through")) return [];
  const back = edgesOf(target).find((each) => each.inverseOf === name && each.target === schema);
  const both = [...calls, ...(back?.calls ?? [])];
  const options = originsOf(modifierOf(both, "StorageKey")?.args.flat() ?? []);
  const [label, at] = [`${snakeCase(schema.name)}_${name}`, placeOf(calls[0] as Site)];
  if (!isUnique(edge) && (back ? !isUnique(back) : target === schema)) {
    const [own, other] = modifierOf(options, "Columns")?.args.flatMap(wordsOf) ?? [];
    const columns = [
      { name: own ?? `${snakeCase(schema.name)}_id`, primaryKey: true, references: { models: [schema] } },
      {
        name: other ?? `${target === schema ? singularize(name) : snakeCase(target.name)}_id`,
        primaryKey: true,
        references: { models: [target] },
      },
    ];
    const named = textAfter(options, "Table");
    return [{ is: "table", name: named ? plain(named) : plain(label, "conventional-name"), columns, at }];
  }
  const [holder, other] = isUnique(edge) && !isUnique(back) ? [schema, target] : [target, schema];
  const column = {
    name: textAfter(both, "Field") ?? textAfter(options, "Column") ?? label,
    references: { models: [other] },
    at,
  };
  return [{ is: "columns", models: [holder], columns: [column] }];
}

export function tablesOfSchema(schema: Code): Detection[] {
  const annotations = methodsOf(schema, "Annotations").flatMap(({ sites }) => sites);
  const named = annotations.flatMap((site) => (site.name === "Table" ? (site.args[0] ?? []) : site.option("Table")));
  const conventional = pluralizeLastWord(snakeCase(schema.name));
  return [
    ...modelTable(schema, named, conventional, joinedColumns(fieldsOf(schema))),
    ...edgesOf(schema).flatMap((edge) => storageOf(schema, edge)),
  ];
}
