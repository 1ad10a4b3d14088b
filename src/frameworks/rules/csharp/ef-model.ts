import { append, groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, TracedValues, Variable } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { snakeCase } from "../../names.ts";
import { arg, chainOf, codeOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { isFrom } from "../../rule.ts";
import { joined, plain, type Text } from "../../text.ts";
import { buildOf, isConcrete, lineageOf, sitesIn } from "../shared/annotations.ts";
import { fieldsOfAll, type ModelColumn, tiedTo, typeBeforeName } from "../shared/columns.ts";
import { perProgram } from "../shared/memos.ts";
import { productSymbols } from "../shared/searches.ts";
import { attributesOf } from "./attributes.ts";
import { mappedBy } from "./ef-snapshot.ts";

// Which classes EF Core keeps, and in which tables.

export const EF = "Microsoft.EntityFrameworkCore";

export const argumentsOf = (term: TracedValues): Code[] =>
  codeOf(term.flatMap(({ typeArguments }) => typeArguments[0] ?? []));

export const isContext = (code: Code): boolean =>
  code.outsideBases.some((path) =>
    /^Microsoft\.(AspNetCore\.Identity\.)?EntityFrameworkCore\.\w*DbContext\b/.test(path),
  );

/** What a migration says is the model of its own day. */
export const isInMigration = ({ owner }: Site): boolean => /^Build(Target)?Model$/.test(owner?.name ?? "");

const NESTED = /^(OwnsOne|OwnsMany|UsingEntity)$/;

/** The entity that a builder's call configures. None for an owned type or a join, which have builders of their own. */
export function configuredBy(site: Site): Code | undefined {
  const chain = chainOf(site);
  const { receiver } = chain.at(-1) ?? site;
  const handedBy = receiver.find((each) => each.handedBy)?.handedBy;
  const calls = [...chain, ...(handedBy ? [handedBy] : [])];
  if (calls.slice(1).some(({ name }) => NESTED.test(name))) return undefined;
  const named = calls.find(({ name }) => name === "Entity");
  return (named ? codeOf(named.typeArguments[0] ?? named.args[0] ?? []) : argumentsOf(receiver))[0];
}

const textsOnly = (term: TracedValues | undefined): Text[] => (term?.some(({ code }) => code) ? [] : textsOf(term));

const inSchema = (schemas: Text[], names: Text[]): Text[] =>
  schemas.length > 0 && names.length > 0 ? joined([schemas, names], ".") : names;

const ANNOTATIONS = "System.ComponentModel.DataAnnotations";

const isLeftOut = (holder: { decorators: Site[] }): boolean =>
  attributesOf(holder, "NotMapped Owned ComplexType", [ANNOTATIONS, EF]).length > 0;

const fieldsOf = (code: Code): Variable[] => lineageOf(code).flatMap(({ fields }) => fields);

const isKey = (field: Variable, { name }: Code): boolean =>
  ["id", `${name.toLowerCase()}id`].includes(field.name.toLowerCase()) ||
  attributesOf(field, "Key", ANNOTATIONS).length > 0;

const hasKey = (code: Code): boolean => fieldsOf(code).some((field) => isKey(field, code));

/** The classes with a key that an entity's properties lead to, which are entities too. */
const navigationsOf = (entity: Code): Code[] =>
  fieldsOf(entity)
    .filter((field) => /^\p{Lu}/u.test(field.name) && !isLeftOut(field))
    .flatMap(({ type }) => [...codeOf(type), ...argumentsOf(type)])
    .filter((other) => isConcrete(other) && hasKey(other) && !isLeftOut(other));

export const SNAPSHOT = `${EF}.Infrastructure.ModelSnapshot`;

const snapshotsOf = productSymbols(
  "EF snapshots",
  "csharp",
  (code) => code.file.path.endsWith("Snapshot.cs") && isFrom(code.outsideBases, SNAPSHOT),
);

const snapshotTables = perProgram((program) =>
  groupBy(snapshotsOf(program).flatMap(mappedBy), ({ entity }) => entity?.replace(/^.*[.+]/, "")),
);

/** The migrations know what came of conventions of the project's own, and of entities that are added by reflection. */
function snapshotTableOf({ file, name }: Code): string | undefined {
  const namesakes = snapshotTables(file.program).get(name) ?? [];
  const text = namesakes.length > 0 ? (file.program.tree.text(file.path) ?? "") : "";
  const namespace = /^\s*namespace\s+([\w.]+)/m.exec(text)?.[1];
  return namesakes.find(({ entity }) => entity === (namespace ? `${namespace}.${name}` : name))?.table;
}

const contextsOf = productSymbols("EF contexts", "csharp", (code) => code.kind === "class" && isContext(code));

const configurationsOf = productSymbols(
  "EF configurations",
  "csharp",
  (code) => code.kind === "class" && isFrom(code.outsideBases, `${EF}.IEntityTypeConfiguration`),
);

const modelOf = perProgram((program) => {
  const find = (names: string): Site[] => sitesIn(program, "csharp", names, EF).filter((site) => !isInMigration(site));
  const contexts = contextsOf(program);
  const sets = new Map<Code, { name: string; build: string }>();
  for (const context of contexts) {
    for (const { name, type } of context.fields.filter((each) =>
      each.type.some(({ paths }) => isFrom(paths, `${EF}.DbSet`)),
    ))
      for (const entity of argumentsOf(type))
        if (!sets.has(entity)) sets.set(entity, { name, build: buildOf(context.file) });
  }
  const mapped = new Map<Code, Site[]>();
  for (const site of find(
    "ToTable ToView ToFunction ToSqlQuery HasNoKey UseTptMappingStrategy UseTpcMappingStrategy",
  )) {
    const entity = configuredBy(site);
    if (entity) append(mapped, entity, site);
  }
  const configured = [
    ...find("Entity").flatMap(({ typeArguments }) => codeOf(typeArguments[0] ?? [])),
    ...configurationsOf(program).flatMap((code) => codeOf(code.baseTypeArguments[0] ?? [])),
  ];
  const entities = new Set([...sets.keys(), ...mapped.keys(), ...configured]);
  // These calls leave a property without a table of its own, and which one they mean is not followed.
  const exempting = find("OwnsOne OwnsMany ComplexProperty ComplexCollection Ignore");
  const exempted = new Set(exempting.map(configuredBy));
  const ignored = codeOf(exempting.flatMap(({ typeArguments }) => typeArguments.flat()));
  for (const entity of entities)
    for (const other of lineageOf(entity).some((each) => exempted.has(each)) ? [] : navigationsOf(entity))
      if (!ignored.includes(other)) entities.add(other);
  return {
    sets,
    mapped,
    entities,
    schemas: find("HasDefaultSchema"),
    isSnakeCase: find("UseSnakeCaseNamingConvention").length > 0,
  };
});

function defaultSchemaOf(program: LinkedProgram, build: string): Text[] {
  const [only, ...others] = modelOf(program).schemas.filter(({ file }) => buildOf(file) === build);
  return only && others.length === 0 ? textsOf(only.args[0]) : [];
}

export function fluentNames(site: Site): Text[] {
  const own = textsOnly(arg(1, "schema")(site));
  return inSchema(
    own.length > 0 ? own : defaultSchemaOf(site.file.program, buildOf(site.file)),
    textsOnly(arg(0, "name")(site)),
  );
}

const tableMarks = (code: Code): Site[] => attributesOf(code, "Table", `${ANNOTATIONS}.Schema`);

/** `ToTable` wins over `[Table]`, that over the snapshot, that over a base entity's table, and that over the name of the set or of the class. */
function tableNamesOf(entity: Code): Text[] {
  const { program } = entity.file;
  const { sets, mapped, entities, isSnakeCase } = modelOf(program);
  const calls = mapped.get(entity) ?? [];
  const fluent = calls.filter(({ name }) => name === "ToTable").flatMap(fluentNames);
  if (fluent.length > 0 || calls.some(({ name }) => /^(ToView|ToFunction|ToSqlQuery|HasNoKey)$/.test(name)))
    return fluent;
  const schemas = defaultSchemaOf(program, sets.get(entity)?.build ?? buildOf(entity.file));
  const marked = tableMarks(entity).flatMap((site) =>
    inSchema(
      site.optionNames.includes("Schema") ? textsOf(site.option("Schema")) : schemas,
      textsOf(arg(0, "name")(site)),
    ),
  );
  if (marked.length > 0) return marked;
  const migrated = snapshotTableOf(entity);
  if (migrated) return [plain(migrated)];
  const bases = entity.ancestors.filter((each) => entities.has(each));
  const isApart = bases.some((base) => mapped.get(base)?.some(({ name }) => name.endsWith("MappingStrategy")));
  const root = bases.at(-1);
  if (root && !isApart && !root.ancestors.includes(entity)) return tableNamesOf(root);
  // Identity names the tables of its own classes, and so of their subclasses.
  const identity = entity.outsideBases
    .map((path) => /^Microsoft\.AspNetCore\.Identity\.Identity(User|Role)\b/.exec(path)?.[1])
    .find(Boolean);
  const name = identity ? `AspNet${identity}s` : (sets.get(entity)?.name ?? entity.name);
  return inSchema(schemas, [plain(isSnakeCase && !identity ? snakeCase(name) : name, "conventional-name")]);
}

const isScalar = ({ type }: Variable): boolean =>
  argumentsOf(type).length === 0 && codeOf(type).every(({ kind }) => kind === "enum");

/** Only its text tells whether a property has a setter. */
function isSettable(property: Code | undefined): boolean {
  if (property?.kind !== "property" || !/^public(?!.*\bstatic\b)/.test(property.signature)) return false;
  const { file, line, endLine } = property;
  const written =
    file.program.tree
      .text(file.path)
      ?.split("\n", endLine)
      .slice(line - 1)
      .join("\n") ?? "";
  return /\b(set|init)\s*[;{=]/.test(written.slice(written.indexOf(` ${property.name}`)));
}

/** Each public property that is stored is a column. One that leads to an entity makes its namesake with `Id` a key. */
function columnsOf(entity: Code): ModelColumn[] {
  const { entities, isSnakeCase } = modelOf(entity.file.program);
  const fields = fieldsOfAll(lineageOf(entity)).filter((field) => !isLeftOut(field) && isSettable(field.code));
  const keyIn = (field: Variable): string | undefined =>
    stringOf(attributesOf(field, "ForeignKey", ANNOTATIONS)[0]?.args[0]);
  const targetOf = (key: Variable): Code[] =>
    fields
      .filter((each) => `${each.name}Id` === key.name || keyIn(each) === key.name || keyIn(key) === each.name)
      .flatMap(({ type }) => codeOf(type).filter((other) => entities.has(other)));
  return fields.filter(isScalar).map((field) => {
    const named = stringOf(attributesOf(field, "Column", ANNOTATIONS).flatMap(arg(0, "name")));
    const [type, models] = [typeBeforeName(field), targetOf(field)];
    return {
      name: named ?? (isSnakeCase ? snakeCase(field.name) : field.name),
      conventional: !named,
      type: type?.replace(/\?$/, ""),
      nullable: type?.endsWith("?") || (type === "string" ? undefined : false),
      primaryKey: isKey(field, entity),
      references: models.length > 0 ? { models } : undefined,
      ...tiedTo(field),
    };
  });
}

export const entityTable = (code: Code): Detection[] =>
  tableNamesOf(code).map((name) => ({ is: "table", name, models: [code], code, columns: columnsOf(code) }));

export const isEntity = (code: Code): boolean =>
  code.kind === "class" &&
  !isLeftOut(code) &&
  (modelOf(code.file.program).entities.has(code) || tableMarks(code).length > 0 || snapshotTableOf(code) !== undefined);

/** The names of the properties that entities keep. */
export const propertyNames = perProgram(
  (program) =>
    new Set([...modelOf(program).entities].flatMap(fieldsOf).flatMap((field) => (isLeftOut(field) ? [] : field.name))),
);
