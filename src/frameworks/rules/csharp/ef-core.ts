import { append, unique } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, Term } from "../../../model/linked.ts";
import { access, sql, store } from "../../emit/data.ts";
import { snakeCase } from "../../names.ts";
import { arg, chainOf, codeOf, itemsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Framework, isFrom } from "../../rule.ts";
import type { Sighting } from "../../sightings.ts";
import { joined, plain, type Text } from "../../text.ts";
import { buildOf, perProgram, productFiles, sitesIn } from "../shared/annotations.ts";
import { attributesOf, withAsync } from "./attributes.ts";

const EF = "Microsoft.EntityFrameworkCore";
/** A member that a context inherits is known by its base's name as written. */
const from = [EF, "DbContext", "IdentityDbContext"];

const argumentsOf = (term: Term): Code[] => codeOf(term.flatMap(({ typeArguments }) => typeArguments[0] ?? []));

const isContext = (code: Code): boolean =>
  code.outsideBases.some((path) =>
    /^Microsoft\.(AspNetCore\.Identity\.)?EntityFrameworkCore\.\w*DbContext\b/.test(path),
  );

/** What a migration says is the model of its own day. */
const isInMigration = ({ owner }: Site): boolean => /^Build(Target)?Model$/.test(owner?.name ?? "");

const NESTED = /^(OwnsOne|OwnsMany|UsingEntity)$/;

/** The entity that a builder's call configures. None for an owned type or a join, which have builders of their own. */
function configuredBy(site: Site): Code | undefined {
  const chain = chainOf(site);
  const { receiver } = chain.at(-1) ?? site;
  const handedBy = receiver.find((each) => each.handedBy)?.handedBy;
  const calls = [...chain, ...(handedBy ? [handedBy] : [])];
  if (calls.some(({ name }) => NESTED.test(name))) return undefined;
  const named = calls.find(({ name }) => name === "Entity");
  return (named ? codeOf(named.typeArguments[0] ?? named.args[0] ?? []) : argumentsOf(receiver))[0];
}

const textsOnly = (term: Term | undefined): Text[] => (term?.some(({ code }) => code) ? [] : textsOf(term));

const inSchema = (schemas: Text[], names: Text[]): Text[] =>
  schemas.length > 0 && names.length > 0 ? joined([schemas, names], ".") : names;

const modelOf = perProgram((program) => {
  const find = (names: string): Site[] => sitesIn(program, "csharp", names, EF).filter((site) => !isInMigration(site));
  const contexts = productFiles(program, "csharp").flatMap(({ symbols }) =>
    symbols.filter((code) => code.kind === "class" && isContext(code)),
  );
  const sets = new Map<Code, { name: string; build: string }>();
  for (const context of contexts) {
    for (const { name, type } of context.fields.filter((each) =>
      each.type.some(({ paths }) => isFrom(paths, `${EF}.DbSet`)),
    ))
      for (const entity of argumentsOf(type))
        if (!sets.has(entity)) sets.set(entity, { name, build: buildOf(context.file) });
  }
  const mapped = new Map<Code, Site[]>();
  for (const site of find("ToTable ToView ToSqlQuery HasNoKey UseTptMappingStrategy UseTpcMappingStrategy")) {
    const entity = configuredBy(site);
    if (entity) append(mapped, entity, site);
  }
  const configured = [
    ...find("Entity").flatMap(({ typeArguments }) => codeOf(typeArguments[0] ?? [])),
    ...productFiles(program, "csharp")
      .flatMap(({ symbols }) =>
        symbols.filter((code) => code.kind === "class" && isFrom(code.outsideBases, `${EF}.IEntityTypeConfiguration`)),
      )
      .flatMap((code) => codeOf(code.baseTypeArguments[0] ?? [])),
  ];
  return {
    sets,
    mapped,
    entities: new Set([...sets.keys(), ...mapped.keys(), ...configured]),
    schemas: find("HasDefaultSchema"),
    isSnakeCase: find("UseSnakeCaseNamingConvention").length > 0,
  };
});

function defaultSchemaOf(program: LinkedProgram, build: string): Text[] {
  const [only, ...others] = modelOf(program).schemas.filter(({ file }) => buildOf(file) === build);
  return only && others.length === 0 ? textsOf(only.args[0]) : [];
}

function fluentNames(site: Site): Text[] {
  const own = textsOnly(arg(1, "schema")(site));
  return inSchema(
    own.length > 0 ? own : defaultSchemaOf(site.file.program, buildOf(site.file)),
    textsOnly(arg(0, "name")(site)),
  );
}

const tableMarks = (code: Code): Site[] => attributesOf(code, "Table", "System.ComponentModel.DataAnnotations.Schema");

/** `ToTable` wins over `[Table]`, that over a base entity's table, and that over the name of the set or of the class. */
function tableNamesOf(entity: Code): Text[] {
  const { program } = entity.file;
  const { sets, mapped, entities, isSnakeCase } = modelOf(program);
  const calls = mapped.get(entity) ?? [];
  const fluent = calls.filter(({ name }) => name === "ToTable").flatMap(fluentNames);
  if (fluent.length > 0 || calls.some(({ name }) => /^(ToView|ToSqlQuery|HasNoKey)$/.test(name))) return fluent;
  const schemas = defaultSchemaOf(program, sets.get(entity)?.build ?? buildOf(entity.file));
  const marked = tableMarks(entity).flatMap((site) =>
    inSchema(
      site.optionNames.includes("Schema") ? textsOf(site.option("Schema")) : schemas,
      textsOf(arg(0, "name")(site)),
    ),
  );
  if (marked.length > 0) return marked;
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

const entityTable = (code: Code): Sighting[] =>
  tableNamesOf(code).map((name) => ({ is: "table", name, models: [code], code }));

const onSet = /(DbSet`1|\.Set)\(\)\.\w+$/;
const fromSet = /(DbSet`1|\.Set)\(\)\./;
const CHANGES = withAsync("Add AddRange Update UpdateRange Remove RemoveRange");
const QUERIES = `Where Select SelectMany Include OrderBy OrderByDescending GroupBy Join Skip Take Distinct OfType AsNoTracking AsTracking
  AsNoTrackingWithIdentityResolution AsQueryable AsEnumerable AsAsyncEnumerable AsSplitQuery IgnoreQueryFilters TagWith ProjectTo
  ${withAsync("Find First FirstOrDefault Single SingleOrDefault Last LastOrDefault Any All Count LongCount Min Max Sum Average ToList ToArray ToDictionary ForEach Load Contains")}`;

/** The entity of the set that a chain of calls starts from. */
function entityOf(site: Site): Code[] {
  const chain = chainOf(site);
  const set = chain.find(({ name }) => name === "Set");
  if (set) return codeOf(set.typeArguments[0] ?? []);
  return unique(
    chain.flatMap(({ receiver }) => argumentsOf(receiver.filter(({ paths }) => paths[0]?.endsWith("DbSet`1()")))),
  );
}

const isOnContext = ({ receiver }: Site): boolean =>
  codeOf(receiver).some(isContext) || receiver.some(({ paths }) => paths.includes(`${EF}.DbContext()`));

const PROVIDERS = {
  UseNpgsql: "PostgreSQL",
  UseSqlServer: "SQL Server",
  UseSqlite: "SQLite",
  UseMySql: "MySQL",
  UseMySQL: "MySQL",
  UseOracle: "Oracle",
};
const SERVICES = "Microsoft.Extensions.DependencyInjection";

export const efCore: Framework = {
  id: "ef-core",
  label: "EF Core",
  docs: "https://learn.microsoft.com/ef/core/modeling/entity-types",
  uses: [EF],
  callbacks: "Entity OwnsOne OwnsMany UsingEntity AddDbContext AddDbContextPool AddDbContextFactory",
  rules: [
    {
      id: "model",
      symbol: (code) =>
        code.kind === "class" && (modelOf(code.file.program).entities.has(code) || tableMarks(code).length > 0),
      emit: entityTable,
    },
    {
      id: "model",
      call: "ToTable",
      from: EF,
      where: (site) => !isInMigration(site) && !configuredBy(site),
      emit: (site) => fluentNames(site).map((name) => ({ is: "table", name })),
    },
    { id: "read", call: QUERIES, from, on: onSet, emit: access("reads", entityOf) },
    { id: "write", call: CHANGES, from, on: onSet, emit: access("writes", entityOf) },
    {
      id: "write",
      call: withAsync("ExecuteDelete ExecuteUpdate"),
      from,
      on: fromSet,
      emit: access("writes", entityOf),
    },
    {
      id: "write",
      call: CHANGES,
      from,
      where: isOnContext,
      emit: access("writes", ({ args }) => codeOf(itemsOf(args.flat()))),
    },
    {
      id: "read",
      call: withAsync("Find"),
      from,
      where: isOnContext,
      emit: access("reads", ({ typeArguments }) => codeOf(typeArguments.flat())),
    },
    {
      id: "sql",
      call: `FromSql FromSqlRaw FromSqlInterpolated SqlQuery SqlQueryRaw ${withAsync("ExecuteSql ExecuteSqlRaw ExecuteSqlInterpolated")}`,
      from,
      emit: sql(arg(0, "sql")),
    },
    ...Object.entries(PROVIDERS).map(([call, product]) => ({
      id: "connection",
      call,
      from: [EF, SERVICES],
      emit: store(product),
    })),
  ],
};
